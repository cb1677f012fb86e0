// The right side: the step in detail, the run and its profile, or the editor.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Store } from "../state/store";
import { Segments } from "./controls";
import { Inspector } from "./inspector/Inspector";
import { ProfilePanel } from "./profile/ProfilePanel";
import { SourceEditor } from "./SourceEditor";

export function Sidebar({ store }: { store: Store }): JSX.Element {
  const tab = store.workbench.tab.value;
  const [aside, summons] = [useRef<HTMLElement>(null), store.workbench.panels.summons.value];
  // On a narrow screen it lies below the graph.
  useEffect(() => (summons > 0 ? aside.current?.scrollIntoView({ block: "nearest" }) : undefined), [summons]);
  return (
    <aside class="sidebar" aria-label="Details" ref={aside}>
      <Segments
        label="Sidebar"
        options={[
          ["step", "This step"],
          ["profile", "Run and profile"],
          ["source", "Edit IR"],
        ]}
        value={tab}
        onChange={(tab) => store.workbench.chooseTab(tab)}
      />
      {tab === "step" && <Inspector store={store} />}
      {tab === "profile" && <ProfilePanel store={store} />}
      <SourceEditor store={store} isVisible={tab === "source"} />
    </aside>
  );
}
