// Version 1 kept one draft, and one changed link beside it. Each becomes a document.

import { fromJson } from "../sharing/format";
import { Unreadable } from "../sharing/schema";
import { newIdentity } from "../state/content";
import type { Engine } from "../state/engine";
import type { Library, Shelf } from "./library";

/** The draft goes last, to be the newest. */
const KEYS = ["cfgscope-visit", "cfgscope-draft"];

export async function adoptDrafts(
  library: Library,
  shelf: Shelf,
  core: Pick<Engine, "askAside">,
): Promise<void> {
  const drafts = await library.read(KEYS);
  for (const [index, key] of KEYS.entries()) {
    const json = drafts[index];
    if (typeof json !== "string") continue;
    try {
      const kept = { ...newIdentity(true), ...(await fromJson(json, core)), changed: Date.now() + index };
      if ((await library.save(kept)) === "saved") await shelf.delMany([key]);
    } catch (error) {
      // A damaged one stays where it is.
      if (!(error instanceof Unreadable)) throw error;
    }
  }
}
