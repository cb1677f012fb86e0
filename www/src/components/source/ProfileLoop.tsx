// Leads from a program's run to its build with the profile, and to that beside the build without.

import type { JSX } from "preact";
import type { Store } from "../../state/store";
import { LAST_STEP } from "../../state/target";
import { Notice } from "../Notice";

/** Whether it has something to say, which then stands in for the notice of our own passes. */
export function isInProfileLoop({ programs, document }: Store): boolean {
  return Boolean(programs.runProfile.value ?? document.program.value?.build.profile);
}

export function ProfileLoop({ store }: { store: Store }): JSX.Element | null {
  const { programs, document, choices, runner } = store;
  const [build, { from }] = [document.program.value?.build, document.choice.value];
  if (!build || runner.isRunning.value || store.errors.value.length > 0) return null;
  const back: Record<string, () => void> =
    from && build.level !== "O0" ? { "Back to the timeline": (): void => choices.returnToTimeline() } : {};
  if (programs.runProfile.value)
    return (
      <Notice actions={{ "Optimise with this profile": () => programs.optimise(), ...back }}>
        {build.level === "O0" ? "To be optimised, it runs again at -O2." : "The run has its counts."}
      </Notice>
    );
  if (!build.profile || build.level === "O0") return null;
  const remove = { "Remove the profile": (): void => programs.dropProfile() };
  if (from)
    return (
      <Notice actions={back}>These are cfgscope's own passes, within the build with the profile.</Notice>
    );
  if (build.profile.isStale)
    return (
      <Notice actions={{ "Run again": () => programs.optimise(), ...remove }}>
        The program has changed since the run, so the profile may not fit.
      </Notice>
    );
  const { isCompared = false } = build.profile;
  const toggle = {
    [isCompared ? "Back to the timeline" : "Compare with and without"]: (): void =>
      programs.compare(!isCompared),
  };
  const entry = runner.entry.value;
  if (hasNoRuns(store) && entry !== store.view.functionName.value)
    return (
      <Notice actions={{ [`Show ${entry}`]: () => choices.chooseFunction(entry, LAST_STEP), ...toggle }}>
        No runs are left here: its calls were inlined, or there were none.
      </Notice>
    );
  return isCompared ? (
    <Notice actions={toggle}>Before is the result without the profile, and After the one with it.</Notice>
  ) : (
    <Notice actions={{ ...toggle, ...remove }}>Built with the profile.</Notice>
  );
}

function hasNoRuns({ engine }: Store): boolean {
  const blocks = engine.painted.value?.frame.scene.after.blocks;
  return blocks !== undefined && blocks.where(({ fold, count }) => !fold && count !== 0).length === 0;
}
