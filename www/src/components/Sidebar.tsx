// The right side: the step in detail, or the editor.

import type { JSX } from "preact";
import type { Session } from "../state/session";
import { Segments } from "./controls";
import { Inspector } from "./Inspector";
import { SourceEditor } from "./SourceEditor";

export function Sidebar({ session }: { session: Session }): JSX.Element {
  const tab = session.tab.value;
  return (
    <aside class="sidebar">
      <Segments
        label="Sidebar"
        options={[
          ["step", "This step"],
          ["source", "Edit IR"],
        ]}
        value={tab}
        onChange={(tab) => (session.tab.value = tab)}
      />
      {tab === "step" && <Inspector session={session} />}
      <SourceEditor session={session} isVisible={tab === "source"} />
    </aside>
  );
}
