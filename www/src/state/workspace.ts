// All that is needed to show something again.

import type { Choice, Lens, Panes } from "#core";
import type { Viewpoint } from "../graph/camera";
import type { ProfileFile } from "./engine";

export interface Workspace {
  name: string;
  text: string;
  profile: ProfileFile | undefined;
  choice: Choice;
  step: number;
  view: Panes;
  lens: Lens;
  /** Only if the user has chosen one. */
  viewpoint?: Viewpoint;
}
