// The right side: any source, and below it the step in detail, what a profile says, or the editor of IR.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Store } from "../state/store";
import type { Tab } from "../state/workbench";
import { Segments } from "./controls";
import { Inspector } from "./inspector/Inspector";
import { IrEditor } from "./IrEditor";
import { lazy } from "./lazy";
import { ProfilePanel } from "./profile/ProfilePanel";
import { SourcePane } from "./source/SourcePane";

const HotPanel = lazy(async () => (await import("./profile/HotPanel")).HotPanel);
const AuditPanel = lazy(async () => (await import("./profile/AuditPanel")).AuditPanel);

const PROFILING_TABS: [Tab, string, string][] = [
  ["hot", "Hot", "Hot spots"],
  ["audit", "Audit", "Audit of the profile"],
];

export function Sidebar({ store }: { store: Store }): JSX.Element {
  const [tab, isProgram] = [store.workbench.tab.value, store.document.program.value !== undefined];
  const [aside, summons] = [useRef<HTMLElement>(null), store.workbench.panels.summons.value];
  // On a narrow screen it lies below the graph.
  useEffect(() => (summons > 0 ? aside.current?.scrollIntoView({ block: "nearest" }) : undefined), [summons]);
  return (
    <aside class="sidebar" aria-label="Details" ref={aside}>
      <SourcePane store={store} />
      <Segments
        label="Sidebar"
        options={[
          ["step", "This step"],
          ...(store.profiling.offersTabs.value ? PROFILING_TABS : []),
          ["profile", "Profile", "Run and profile"],
          ["source", isProgram ? "Source only" : "Edit IR"],
        ]}
        value={tab}
        onChange={(tab) => store.workbench.chooseTab(tab)}
      />
      {tab === "step" && <Inspector store={store} />}
      {tab === "hot" && <HotPanel store={store} />}
      {tab === "audit" && <AuditPanel store={store} />}
      {tab === "profile" && <ProfilePanel store={store} />}
      {!isProgram && <IrEditor store={store} isVisible={tab === "source"} />}
    </aside>
  );
}
