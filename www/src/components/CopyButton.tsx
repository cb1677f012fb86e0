import { useSignal, useSignalEffect } from "@preact/signals";
import { Check, X, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  icon: LucideIcon;
  label: string;
  title?: string;
  /** Nothing if there is nothing to copy, which it has said itself. */
  text: () => Promise<string | undefined>;
}

/** Milliseconds. */
const FEEDBACK = 1800;

export function CopyButton({ icon, label, title, text }: Props): JSX.Element {
  const state = useSignal<"Copied" | "No clipboard" | undefined>(undefined);
  useSignalEffect(() => {
    const timer = state.value && setTimeout(() => (state.value = undefined), FEEDBACK);
    return () => clearTimeout(timer);
  });
  const copy = async (): Promise<void> => {
    state.value = undefined;
    const coming = text();
    try {
      // The write must start within the click, before the text is there.
      await navigator.clipboard.write([
        new ClipboardItem({ "text/plain": coming.then((text) => text ?? Promise.reject(new Error())) }),
      ]);
      state.value = "Copied";
    } catch {
      if (await coming) state.value = "No clipboard";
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
