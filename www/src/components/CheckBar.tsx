// A line under a dump's sentence: whether our pass arrives at LLVM's print, and the way into its decisions.
// It is there at every step, so that the pictures hold still.

import { BadgeCheck, CircleHelp, Info, MessageSquareText, Split, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import type { Agreement, DumpNotes, StepCheck } from "#core";
import { isComparison, stepCount } from "../state/outline";
import type { Store } from "../state/store";
import { Prose } from "./Code";
import { counted, figure } from "./controls";

export const VERDICT_ICONS: Record<Agreement, LucideIcon> = {
  checked: BadgeCheck,
  differs: Split,
  unchecked: CircleHelp,
};

interface Line {
  icon: LucideIcon;
  text: string;
  verdict?: Agreement;
  button?: JSX.Element | false;
}

/** `hasDetails` says that the page has the panel which tells the rest. */
export function CheckBar({ store, hasDetails }: { store: Store; hasDetails: boolean }): JSX.Element | null {
  const outline = store.engine.shown.value?.outline;
  if (!outline?.timeline || outline.timeline.isMachineFile || isComparison(outline)) return null;
  const { icon: Icon, text, verdict, button } = lineOf(store, hasDetails);
  return (
    <div class={`check-bar ${verdict ?? ""}`} role="group" aria-label="Check against LLVM">
      <Icon size={16} />
      <span title={text} aria-live={verdict ? "polite" : undefined}>
        <Prose text={text} />
      </span>
      {button}
    </div>
  );
}

function lineOf(store: Store, hasDetails: boolean): Line {
  const { decisions, engine } = store;
  const [painted, notes, step] = [engine.painted.value, decisions.notes.value, decisions.step.value];
  if (painted?.within) {
    const [decision, count] = [painted.frame.step, figure(stepCount(painted.outline))];
    const place = decision > 0 ? `Decision ${figure(decision)} of ${count}` : "The start";
    return {
      icon: BadgeCheck,
      verdict: "checked",
      text: `${place} of ${painted.within.title}, checked against LLVM's print.`,
      button: <Toggle store={store} label="Back to the pass" />,
    };
  }
  if (decisions.check.value) return checkedLine(store, decisions.check.value, hasDetails);
  return notes ? notedLine(notes, step) : { icon: Info, text: "" };
}

function checkedLine(store: Store, { check, titles }: StepCheck, hasDetails: boolean): Line {
  const { verdict, parting, sentence } = check;
  const line = { icon: VERDICT_ICONS[verdict], verdict };
  if (verdict === "checked") {
    const label =
      titles.length === 1 ? "Show its decision" : `Walk through ${figure(titles.length)} decisions`;
    const button = store.decisions.mayEnter && <Toggle store={store} label={label} />;
    return { ...line, text: "Checked: cfgscope's pass arrives at LLVM's print.", button };
  }
  if (!parting) return { ...line, text: sentence };
  const show = (): void => {
    store.navigator.select(undefined);
    if (hasDetails) store.workbench.showTab("step");
    if (parting.block !== undefined) store.navigator.bringIntoView(parting.block);
  };
  return {
    ...line,
    text: `No reasons: cfgscope's pass parts from LLVM's print in ${parting.name}.`,
    button: <button onClick={show}>Show where</button>,
  };
}

function notedLine({ steps, remarks }: DumpNotes, step: number): Line {
  if (steps[step]?.isOurs) return { icon: Info, text: "Checking cfgscope's pass against LLVM's print…" };
  if (step === 0) {
    const ours = steps.filter(({ isOurs }) => isOurs).length;
    const checks = `cfgscope has the pass of ${counted(ours, "step")}, and checks each against LLVM's print. `;
    const remarked = `LLVM makes ${counted(remarks.length, "remark")}.`;
    const text = (ours > 0 ? checks : "") + (remarks.length > 0 ? remarked : "");
    return { icon: Info, text: text || "cfgscope has none of the passes that change this function." };
  }
  const own = remarks.filter((remark) => remark.step === step && remark.own);
  // The last is the outcome, where there are several.
  const remark = own.findLast(({ kind }) => kind === "passed") ?? own.at(-1);
  if (remark) return { icon: MessageSquareText, text: `LLVM: ${remark.text}` };
  return {
    icon: Info,
    text: steps[step]?.purpose ?? "cfgscope does not know this pass, and gives no reasons.",
  };
}

function Toggle({ store, label }: { store: Store; label: string }): JSX.Element {
  return (
    <button aria-label={label} aria-keyshortcuts="Enter" onClick={() => store.decisions.toggle()}>
      {label} <kbd>Enter</kbd>
    </button>
  );
}
