import { useSignal, useSignalEffect } from "@preact/signals";
import { Check, X, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { causeOf, type Workbench } from "../state/workbench";

interface Props {
  workbench: Workbench;
  icon: LucideIcon;
  label: string;
  title?: string;
  /** Nothing if there is nothing to copy, which it has said itself. */
  text: () => Promise<string | undefined>;
}

/** Milliseconds. */
const FEEDBACK = 1800;
const TYPE = "text/plain";
const NO_CLIPBOARD = "the browser keeps this page from the clipboard. Export a file instead";

export function CopyButton({ workbench, icon, label, title, text }: Props): JSX.Element {
  const state = useSignal<"Copied" | "Failed" | undefined>(undefined);
  useSignalEffect(() => {
    const timer = state.value && setTimeout(() => (state.value = undefined), FEEDBACK);
    return () => clearTimeout(timer);
  });
  const copy = async (): Promise<void> => {
    state.value = undefined;
    const coming = text();
    try {
      const blob = coming.then((text) =>
        text === undefined ? Promise.reject(new Error()) : new Blob([text], { type: TYPE }),
      );
      // If the browser refuses at once, nothing else looks at it.
      blob.catch(() => undefined);
      // The write must start within the click, before the text is there.
      await navigator.clipboard.write([new ClipboardItem({ [TYPE]: blob })]);
      state.value = "Copied";
    } catch {
      const cause = await coming.then((text) => text && NO_CLIPBOARD, causeOf);
      if (!cause) return;
      state.value = "Failed";
      workbench.complain(`Nothing was copied: ${cause}.`);
    }
  };
  const Icon = state.value === undefined ? icon : state.value === "Copied" ? Check : X;
  return (
    <button class="copy" title={title} aria-label={label} onClick={() => void copy()}>
      <Icon size={15} />{" "}
      <span aria-live="polite" data-widest={label}>
        {state.value ?? label}
      </span>
    </button>
  );
}
