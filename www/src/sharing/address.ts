// The address bar: what a URL opens, and an entry for Back and Forward for each thing that the user opens.

import { batch, effect, untracked } from "@preact/signals";
import { openFiles, openLesson } from "../files";
import type { Preferences, Store } from "../state/store";
import type { Workspace } from "../state/workspace";
import { Drafts } from "./drafts";
import { Unreadable } from "./format";
import { fromFragment, isLink, toFragment } from "./link";

/** Entries further back open from their addresses. */
const REMEMBERED = 30;

interface Entry {
  id: string;
  /** It began as a link, and has been changed while a draft was waiting. */
  isVisit?: boolean;
}

export function preferencesInUrl(): Preferences {
  const query = new URLSearchParams(location.search);
  return { passes: query.get("passes") ?? undefined, function: query.get("function") ?? undefined };
}

export class Address {
  readonly drafts: Drafts;
  /** Within another page's frame, it leaves history and draft alone. */
  readonly isEmbedded = new URLSearchParams(location.search).has("embed");
  private readonly memory = new Map<string, { workspace: Workspace; waiting: Workspace | undefined }>();
  private entry: Entry = (history.state as Entry | null) ?? newEntry();
  /** What the present entry showed last. */
  private known = { place: "", content: [] as unknown[] };

  constructor(private readonly store: Store) {
    this.drafts = new Drafts(store);
  }

  async start(): Promise<void> {
    await this.openUrl();
    this.store.start();
    addEventListener("popstate", ({ state }) => void this.travel((state as Entry | null) ?? newEntry()));
    if (this.isEmbedded) return;
    effect(() => this.follow());
    this.drafts.keep(() => isLink(location.hash));
  }

  /** To the clipboard and the address bar. Nothing if it is too long. */
  async link(): Promise<string | undefined> {
    const fragment = await toFragment(sharedWorkspace(this.store));
    if (!fragment) return undefined;
    const url = new URL(location.pathname + fragment, location.href).href;
    if (url !== location.href) history.pushState((this.entry = newEntry()), "", url);
    return url;
  }

  resumeDraft(): void {
    const draft = this.drafts.waiting.value;
    batch(() => {
      this.drafts.waiting.value = this.store.lesson.value = undefined;
      if (draft) this.store.restore(draft);
    });
  }

  private async travel(entry: Entry): Promise<void> {
    this.entry = entry;
    const remembered = this.memory.get(entry.id);
    if (!remembered || new URLSearchParams(location.search).has("lesson")) return this.openUrl();
    this.adopt(() => {
      [this.drafts.waiting.value, this.store.lesson.value] = [remembered.waiting, undefined];
      this.store.restore(remembered.workspace);
    });
  }

  /** Shows something as the present entry, without making a new one. */
  private adopt(show: () => void): void {
    batch(() => {
      this.store.preferences.value = preferencesInUrl();
      show();
      this.known = this.whereabouts();
    });
  }

  private async openUrl(): Promise<void> {
    const [{ store, drafts }, query, { document }] = [
      this,
      new URLSearchParams(location.search),
      this.store.wish.peek(),
    ];
    const draft = this.isEmbedded ? undefined : await drafts.load("draft");
    let [workspace, complaint]: [Workspace | undefined, string | undefined] = [undefined, undefined];
    try {
      if (isLink(location.hash)) workspace = await fromFragment(location.hash);
      else if (this.entry.isVisit) workspace = await drafts.load("visit");
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      complaint = `This link ${error.message}.`;
    }
    // The user, or a script, has opened something in the meantime.
    if (store.wish.peek().document !== document) return;
    const [lesson, served] = [query.get("lesson"), query.get("served")];
    this.adopt(() => {
      drafts.waiting.value =
        (workspace ?? served ?? lesson) && draft?.text !== workspace?.text ? draft : undefined;
      store.lesson.value = undefined;
      if (workspace) store.restore(workspace);
      else if (draft) store.restore(withPreferences(draft, store.preferences.value));
      store.complaint.value = complaint;
    });
    if (workspace) return;
    if (lesson !== null) await openLesson(store, lesson);
    else if (served !== null) await openFiles(store, await servedFiles(served, query.get("profile")));
    this.known = this.whereabouts();
  }

  private whereabouts(): typeof this.known {
    const [{ document, text, choice, profile }, lesson] = [this.store.wish.value, this.store.lesson.value];
    const place = lesson ? `lesson ${lesson.number}` : `${document} ${this.store.preferences.value.function}`;
    return { place, content: [text, choice, profile] };
  }

  private follow(): void {
    const [now, workspace, waiting] = [this.whereabouts(), this.store.workspace(), this.drafts.waiting.value];
    const [url, lesson] = [new URL(location.href), this.store.lesson.value?.number];
    const isNewPlace =
      now.place !== this.known.place &&
      this.memory.size > 0 &&
      !(lesson && url.searchParams.get("lesson") === String(lesson));
    const isChanged = now.content.some((part, index) => part !== this.known.content[index]);
    if (isChanged || isNewPlace) url.hash = "";
    if (isNewPlace && now.content[0] !== this.known.content[0]) {
      for (const key of ["served", "profile"]) url.searchParams.delete(key);
    }
    for (const [key, value] of Object.entries(this.store.preferences.value) as [
      string,
      string | undefined,
    ][]) {
      if (value !== undefined && value !== url.searchParams.get(key)) url.searchParams.set(key, value);
    }
    if (lesson) url.searchParams.set("lesson", String(lesson));
    else if (url.searchParams.has("lesson")) url.searchParams.delete("lesson");

    const entry = {
      ...(isNewPlace ? newEntry() : this.entry),
      isVisit: Boolean(waiting) && !lesson && !url.searchParams.has("served"),
    };
    if (isNewPlace) history.pushState(entry, "", url);
    else if (url.href !== location.href || JSON.stringify(entry) !== JSON.stringify(history.state))
      history.replaceState(entry, "", url);
    [this.entry, this.known] = [entry, now];
    this.memory.set(entry.id, { workspace, waiting });
    for (const id of [...this.memory.keys()].slice(0, -REMEMBERED)) this.memory.delete(id);
  }
}

/** With the function that is on show by name, and the camera if the user has moved it. */
export function sharedWorkspace(store: Store): Workspace {
  const workspace = untracked(() => store.workspace());
  const choice = { ...workspace.choice, functionName: store.functionName() ?? workspace.choice.functionName };
  return {
    ...workspace,
    choice,
    viewpoint: store.camera.isZoomedByHand ? store.camera.viewpoint() : undefined,
  };
}

function newEntry(): Entry {
  return { id: Math.random().toString(36) };
}

/** Hand edits belong to their function and passes, so a draft that has some opens as it was. */
function withPreferences(
  draft: Workspace,
  { passes = draft.choice.passes, function: functionName = draft.choice.functionName }: Preferences,
): Workspace {
  const isSame = passes === draft.choice.passes && functionName === draft.choice.functionName;
  return isSame || draft.choice.edits.length > 0 || draft.profile
    ? draft
    : { ...draft, choice: { ...draft.choice, passes, functionName }, step: 0 };
}

/** What `cfgscope view` serves beside the page. */
async function servedFiles(name: string, profile: string | null): Promise<File[]> {
  const wanted: [string, string][] = [
    ["ir", name],
    ...(profile === null ? [] : [["profile", profile] as [string, string]]),
  ];
  const fetched = async ([path, name]: [string, string]): Promise<File[]> => {
    const response = await fetch(`served/${path}`).catch(() => undefined);
    return response?.ok ? [new File([await response.blob()], name)] : [];
  };
  return (await Promise.all(wanted.map(fetched))).flat();
}
