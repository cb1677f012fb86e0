// The sidebar's tab for running the program, and for what a profile says.

import { Download, FolderOpen, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { FunctionRow } from "#core";
import { download, openProfile } from "../../files";
import type { Shown } from "../../state/engine";
import { span } from "../../state/outline";
import { USE_PROFILE } from "../../state/pipeline";
import type { Store } from "../../state/store";
import { Prose } from "../Code";
import { counted, IconButton } from "../controls";
import { useAnswer } from "../useAnswer";
import { ProfileTables } from "./ProfileTables";
import { OwnCounts, Recipes } from "./Recipes";
import { RunSection } from "./RunSection";

export function ProfilePanel({ store }: { store: Store }): JSX.Element | null {
  const shown = store.engine.painted.value;
  const report = useAnswer(
    store,
    (api) => (shown && !shown.outline.timeline ? api.functionReport() : undefined),
    [shown?.outline],
  );
  if (!shown) return null;
  return (
    <div class="inspector profile">
      <RunSection store={store} shown={shown} />
      <section aria-label="Profile">
        <ProfileFile store={store} />
        {report && <Outcome store={store} shown={shown} row={report.summary} />}
      </section>
      {report && <ProfileTables store={store} shown={shown} report={report} />}
    </div>
  );
}

function ProfileFile({ store }: { store: Store }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const profile = store.document.profile.value;
  const load = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    if (file) void openProfile(store, file);
    input.value = "";
  };
  return (
    <>
      <h2>
        <span class="grow">Profile {profile && <small>{profile.name}</small>}</span>
        <IconButton icon={FolderOpen} label="Load a profile" onClick={() => picker.current?.click()} />
        {profile && (
          <>
            <IconButton
              icon={Download}
              label="Download the profile"
              onClick={() => download(profile.name, profile.bytes)}
            />
            <IconButton icon={X} label="Remove the profile" onClick={() => store.choices.dropProfile()} />
          </>
        )}
      </h2>
      <input ref={picker} type="file" hidden onChange={load} />
      {!profile && store.document.program.value && (
        <p>Run the program to count its lines. Clang can then optimise it with those counts.</p>
      )}
      {!profile && !store.document.program.value && (
        <>
          {store.profiling.hasOwnCounts.value ? <OwnCounts store={store} /> : <Recipes />}
          <p>
            Or run the program here, or{" "}
            <button class="link" onClick={() => picker.current?.click()}>
              load
            </button>{" "}
            or drop a <code>.profdata</code>, <code>.profraw</code> or text profile, to see how its counters
            become counts. That one must come from this very IR:
          </p>
          <pre>{"clang -O0 -fprofile-generate f.ll -o f\nLLVM_PROFILE_FILE=f.profraw ./f"}</pre>
        </>
      )}
    </>
  );
}

function Outcome({ store, shown, row }: { store: Store; shown: Shown; row: FunctionRow }): JSX.Element {
  const { before, last } = span(shown.outline, USE_PROFILE);
  const recover = (): void => {
    store.view.goTo(before + 1);
    store.workbench.chooseTab("step");
  };
  return (
    <div class={`outcome ${row.fit}`}>
      <p>
        <Prose text={row.sentence} />
      </p>
      {row.fit === "otherFile" && (
        <button onClick={() => store.choices.setFlag("-pgo-match-static-functions", true)}>
          Match it anyway
        </button>
      )}
      {row.fit === "matched" && (
        <>
          <p>
            Its {counted(row.edges, "edge")}, those from and to the caller included, took{" "}
            {counted(row.edgeCounters, "counter")}: <b>the tree saved {row.edges - row.edgeCounters}</b>.{" "}
            {last > before && (
              <button class="link" onClick={recover}>
                Step through the recovery
              </button>
            )}
          </p>
          <p class="key">
            <span class="counter">counter: measured</span> <span class="tree">tree: derived</span>{" "}
            <span class="idle">never ran</span>
          </p>
        </>
      )}
    </div>
  );
}
