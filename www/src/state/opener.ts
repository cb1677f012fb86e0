// Opening texts, samples and workspaces, and typing in them.

import { batch } from "@preact/signals";
import type { Lens } from "#core";
import type { Program } from "../compiler/program";
import { contentOf, newIdentity, type Content, type Identity } from "./content";
import { AT_THE_CHANGE, UNFOLDED } from "./lens";
import { runComments } from "./pipeline";
import { programOfSample, type Sample } from "./samples";
import type { Store } from "./store";
import { positionOf, type Position } from "./view";
import type { Workspace } from "./workspace";

export interface NamedText {
  name: string;
  text: string;
}

export class Opener {
  private openings = 0;

  constructor(private readonly store: Store) {}

  /** For an opening that takes a while. Returns whether it is still the newest, since a slow one must not replace that. */
  begin(): () => boolean {
    const opening = ++this.openings;
    return () => opening === this.openings;
  }

  /** With the passes that the user has chosen, or else those of its best RUN line, or else none. */
  async openText({ name, text }: NamedText, step = 0, isOwn = true): Promise<void> {
    const [isNewest, preferences] = [this.begin(), this.store.choices.preferences.value];
    const comments = preferences.passes === undefined ? runComments(text) : "";
    const [line] = comments ? await this.store.engine.askAside((api) => api.runLines(comments)) : [];
    const choice = {
      functionName: preferences.function,
      passes: preferences.passes ?? line?.passes ?? "",
      flags: line?.flags ?? [],
    };
    if (isNewest()) this.open(newIdentity(isOwn), contentOf(name, text, choice), this.positionAt(step));
  }

  openProgram(program: Program, isOwn = true): void {
    const { passes = "", function: functionName } = this.store.choices.preferences.value;
    this.open(
      newIdentity(isOwn),
      contentOf(program.file, program, { functionName, passes }),
      this.positionAt(0),
    );
    this.store.compilation.allow();
  }

  openSample(sample: Sample): void {
    const { title, text, passes, flags, step, input } = sample;
    const functionName = sample.functionName ?? this.store.choices.preferences.value.function;
    const content = contentOf(title, programOfSample(sample) ?? text, { functionName, passes, flags });
    const position = this.positionAt(step);
    const lens: Lens = sample.showsLayout ? { ...position.lens, style: "layout" } : position.lens;
    this.open(newIdentity(false), { ...content, input }, { ...position, lens });
  }

  /** One that comes from someone else says so if its step is no longer what it was. */
  restore(identity: Identity, { content, view }: Workspace, isShared = false): void {
    this.open(identity, content, positionOf(view, isShared));
  }

  open(identity: Identity, content: Content, position: Position): void {
    const { document, workbench } = this.store;
    // What the page starts with must not take the place of a file that is on its way.
    if (document.serial.peek() > 0) this.begin();
    batch(() => {
      workbench.complain(undefined);
      workbench.notify("place", undefined);
      workbench.notify("files", undefined);
      document.open(identity, content, position);
    });
  }

  /** The editor's text, which may be that of a `header`. Edits by hand stay, since they may still fit. */
  type(text: string, header?: string): void {
    const { document, engine, view, workbench } = this.store;
    const { source, choice } = document.content.value;
    // The function on show stays, even if typing makes another one the largest.
    const isShown = !engine.sourceError.value && this.store.current.value !== undefined;
    const functionName = isShown ? view.functionName.value : choice.functionName;
    const files = source.files?.map((file) => (file.name === header ? { ...file, text } : file));
    const typed = header === undefined ? { ...source, text } : { ...source, files };
    batch(() => {
      // It would hide the errors of the new text.
      workbench.complain(undefined);
      document.edit({ source: typed, ...document.choosing({ functionName }) }, "typing");
      view.moveTo(view.target.value);
    });
  }

  /** The style and the overlays go on to the next text. */
  private positionAt(target: number): Position {
    const { document, view } = this.store;
    const { lens, panes } = view.position();
    return {
      target,
      lens: { ...lens, folds: UNFOLDED, scope: "auto", place: AT_THE_CHANGE },
      panes: document.profile.peek() ? "both" : panes,
    };
  }
}
