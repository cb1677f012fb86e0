// The user's documents.

import { useSignal } from "@preact/signals";
import { Pencil, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Store } from "../../state/store";
import type { Entry } from "../../storage/library";
import type { Recent } from "../../storage/recent";
import { counted, IconButton } from "../controls";
import { Notice } from "../Notice";

export function RecentList({ store, recent }: { store: Store; recent: Recent }): JSX.Element | null {
  const entries = useSignal<Entry[] | undefined>(undefined);
  const renaming = useSignal<string | undefined>(undefined);
  const deleted = useSignal<{ name: string; undo: () => Promise<unknown> } | undefined>(undefined);
  const refresh = async (): Promise<void> => void (entries.value = await recent.list());
  useEffect(() => void refresh(), []);

  const open = (id: string): void => {
    store.workbench.closeDialog();
    void recent.open(id);
  };
  const rename = async ({ id, name }: Entry, newName: string): Promise<void> => {
    if (newName && newName !== name) await recent.rename(id, newName);
    await refresh();
    renaming.value = undefined;
  };
  const remove = async ({ id, name }: Entry): Promise<void> => {
    deleted.value = { name, undo: await recent.remove(id) };
    await refresh();
  };
  const bringBack = async (): Promise<void> => {
    await deleted.value?.undo();
    deleted.value = undefined;
    await refresh();
  };
  if (!entries.value) return null;
  return (
    <>
      <p class="note">
        {entries.value.length === 0
          ? "What you open, paste or edit will be listed here. It stays in this browser."
          : "These stay in this browser, and nowhere else. Export a workspace file to take one with you."}
      </p>
      <ul class="recent">
        {entries.value.map((entry) => (
          <li key={entry.id}>
            {renaming.value === entry.id ? (
              <NameField name={entry.name} onDone={(name) => void rename(entry, name)} />
            ) : (
              <button
                class="document"
                aria-current={entry.id === store.document.identity.value.id}
                onClick={() => open(entry.id)}
              >
                <b>{entry.name}</b> <small>{details(entry)}</small>
              </button>
            )}
            <IconButton
              icon={Pencil}
              label={`Rename ${entry.name}`}
              onClick={() => (renaming.value = entry.id)}
            />
            <IconButton icon={Trash2} label={`Delete ${entry.name}`} onClick={() => void remove(entry)} />
          </li>
        ))}
      </ul>
      {deleted.value && (
        <Notice actions={{ "Bring it back": bringBack }}>
          <b>{deleted.value.name}</b> is deleted.
        </Notice>
      )}
    </>
  );
}

function NameField({ name, onDone }: { name: string; onDone: (name: string) => void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    if (event.key === "Escape") event.currentTarget.value = name;
    else if (event.key !== "Enter") return;
    // Escape would close the dialog too.
    event.preventDefault();
    event.currentTarget.blur();
  };
  return (
    <input
      ref={field}
      type="text"
      aria-label="Name"
      defaultValue={name}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => onDone(currentTarget.value.trim())}
    />
  );
}

function details({ changed, size, edits, isLesson, isSaved }: Entry): string {
  const parts = [
    new Date(changed).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    size.toLocaleString("en", { notation: "compact", style: "unit", unit: "byte", unitDisplay: "narrow" }),
    edits > 0 && counted(edits, "hand edit"),
    isLesson && "lesson",
    !isSaved && "only in this tab",
  ];
  return parts.filter(Boolean).join(" · ");
}
