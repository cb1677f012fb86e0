// The address bar: what a URL opens, and an entry for Back and Forward for each thing that the user opens.

import { batch, effect, untracked } from "@preact/signals";
import * as v from "valibot";
import { openServed } from "../files";
import { openLessonFrom } from "../lessons/opening";
import { sharedWorkspace } from "../state/capture";
import type { Preferences } from "../state/choices";
import { isSame, newIdentity, type Content } from "../state/content";
import type { Store } from "../state/store";
import type { Target } from "../state/target";
import { translated } from "../state/workspace";
import type { Kept } from "../storage/library";
import type { Recent } from "../storage/recent";
import { fromJson } from "./format";
import { fromFragment, isLink, toFragment } from "./link";
import { Unreadable } from "./schema";

/** What is needed of `window`. */
export interface Browser {
  location: { href: string };
  history: Pick<History, "pushState" | "replaceState"> & { state: unknown };
  addEventListener(type: "popstate", listener: () => void): void;
}

/** By this a tab knows its document, after a reload too. */
const entry = v.object({
  id: v.string(),
  document: v.optional(v.string()),
  function: v.optional(v.string()),
});
type Entry = v.InferOutput<typeof entry>;

/** What the present entry showed last. */
interface Whereabouts {
  serial: number;
  content: Content;
  preferred: string | undefined;
}

export class Address {
  /** Within another page's frame, it leaves history and documents alone. */
  readonly isEmbedded: boolean;
  /** The step of each entry, where one document has several. */
  private readonly targets = new Map<string, Target>();
  private entry: Entry = newEntry();
  /** Absent while an entry is being opened. */
  private known: Whereabouts | undefined;

  constructor(
    private readonly store: Store,
    private readonly recent: Recent,
    private readonly browser: Browser,
  ) {
    this.isEmbedded = this.url().searchParams.has("embed");
    store.choices.prefer(preferencesIn(this.url()));
  }

  /** `ready` is what must happen before the library is read. */
  async start(ready?: Promise<unknown>): Promise<void> {
    this.browser.addEventListener("popstate", () => void this.travel());
    await this.travel(ready);
    if (!this.isEmbedded) effect(() => this.follow());
  }

  /** To the clipboard and the address bar. One that is too long is offered as a file instead. */
  async link(): Promise<string | undefined> {
    const fragment = await toFragment(await sharedWorkspace(this.store));
    if (!fragment) {
      this.store.workbench.openDialog("too-long");
      return undefined;
    }
    const { href } = new URL(this.url().pathname + fragment, this.url());
    if (href !== this.url().href) {
      this.entry = { ...this.entry, ...newEntry() };
      this.browser.history.pushState(this.entry, "", href);
    }
    return href;
  }

  private url(): URL {
    return new URL(this.browser.location.href);
  }

  /** Shows what the present entry stands for, without making a new one. */
  private async travel(ready?: Promise<unknown>): Promise<void> {
    const { state } = this.browser.history;
    const here = (this.entry = v.is(entry, state) ? state : newEntry());
    const [url, isNewest] = [this.url(), this.store.opener.begin()];
    this.known = undefined;
    this.store.choices.prefer(preferencesIn(url));
    await ready;
    await this.store.workbench.attempt("This address cannot be opened", () => this.open(url, here, isNewest));
    if (this.entry !== here) return;
    this.known = untracked(() => this.whereabouts());
    if (!this.isEmbedded) untracked(() => this.follow());
  }

  private async open(url: URL, here: Entry, isNewest: () => boolean): Promise<void> {
    const { store, recent } = this;
    const [lesson, served] = [url.searchParams.get("lesson"), url.searchParams.get("served")];
    if (here.document === store.document.identity.peek().id) {
      this.returnToFunction(here);
      return;
    }
    const kept = here.document === undefined ? undefined : await recent.library.load(here.document);
    if (!isNewest()) return;
    // A lesson or a served file that the user has not changed is read again, since its author may have.
    if (kept && (kept.isOwn || (lesson ?? served) === null)) {
      batch(() => {
        recent.restore(kept);
        this.returnToFunction(here);
      });
      return;
    }
    const serial = store.document.serial.peek();
    if (isLink(url.hash)) await this.openLink(url.hash, isNewest);
    else if (lesson !== null) await openLessonFrom(store, lesson, kept);
    else if (served !== null)
      await openServed(store, served, url.searchParams.get("profile"), url.searchParams.getAll("with"));
    if (store.document.serial.peek() === serial) await this.openUsual();
  }

  private async openLink(hash: string, isNewest: () => boolean): Promise<void> {
    const { engine, opener, workbench } = this.store;
    try {
      const workspace = await fromJson(await fromFragment(hash), engine);
      if (isNewest()) opener.restore(newIdentity(false), workspace, true);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      workbench.complain(`This link ${error.message}.`);
    }
  }

  /** The user's latest document, or else the first sample. A complaint about the address stays. */
  private async openUsual(): Promise<void> {
    const { document, opener, choices, workbench } = this.store;
    const serial = document.serial.peek();
    const latest = this.isEmbedded ? undefined : await this.recent.latest();
    const [preferences, complaint, { welcome }] = [
      choices.preferences.peek(),
      workbench.complaint.peek(),
      this.recent,
    ];
    // The user, or a script, has opened something in the meantime.
    if (document.serial.peek() !== serial) return;
    const { passes = welcome.passes } = preferences;
    batch(() => {
      if (latest) this.recent.restore(withPreferences(latest, preferences));
      else opener.openSample({ ...welcome, passes, step: passes === welcome.passes ? welcome.step : 1 });
      workbench.complain(complaint);
    });
  }

  private returnToFunction({ id, function: name }: Entry): void {
    const { document, choices } = this.store;
    if (name === document.choice.peek().functionName) return;
    const preferences = choices.preferences.peek();
    batch(() => {
      choices.chooseFunction(name, this.targets.get(id));
      choices.prefer(preferences);
    });
  }

  private whereabouts(): Whereabouts {
    const { document, choices } = this.store;
    return {
      serial: document.serial.value,
      content: document.content.value,
      preferred: choices.preferences.value.function,
    };
  }

  private follow(): void {
    const { document, choices, view } = this.store;
    const [now, { id }, target] = [this.whereabouts(), document.identity.value, view.target.value];
    const [preferences, { known }, url] = [choices.preferences.value, this, this.url()];
    if (!known) return;
    const { lesson, choice } = now.content;
    const isOtherText =
      now.serial !== known.serial && !(lesson && lesson.text === known.content.lesson?.text);
    const isNewPlace = isOtherText || now.preferred !== known.preferred;
    if (isNewPlace || now.content !== known.content) url.hash = "";
    const query = {
      ...preferences,
      lesson: url.hash ? undefined : lesson?.origin,
      ...(isOtherText && { served: undefined, profile: undefined, with: undefined }),
    };
    for (const [key, value] of Object.entries(query)) {
      if (value === (url.searchParams.get(key) ?? undefined)) continue;
      if (value === undefined) url.searchParams.delete(key);
      else url.searchParams.set(key, value);
    }
    const next = {
      id: isNewPlace ? newEntry().id : this.entry.id,
      document: id,
      function: choice.functionName,
    };
    const { history } = this.browser;
    if (isNewPlace) history.pushState(next, "", url);
    else if (url.href !== this.url().href || !isSame(next, history.state))
      history.replaceState(next, "", url);
    [this.entry, this.known] = [next, now];
    this.targets.set(next.id, target);
  }
}

function preferencesIn({ searchParams }: URL): Preferences {
  return {
    passes: searchParams.get("passes") ?? undefined,
    function: searchParams.get("function") ?? undefined,
  };
}

function newEntry(): Entry {
  return { id: Math.random().toString(36) };
}

/** Edits by hand and a profile belong to their passes, so a document that has either opens as it was. */
function withPreferences(kept: Kept, preferences: Preferences): Kept {
  const { choice, profile } = kept.content;
  const { passes = choice.passes, function: functionName = choice.functionName } = preferences;
  const isAsItWas = passes === choice.passes && functionName === choice.functionName;
  if (isAsItWas || choice.edits.length > 0 || profile) return kept;
  return {
    ...kept,
    content: { ...kept.content, choice: { ...choice, passes, functionName } },
    view: translated(kept.view),
  };
}
