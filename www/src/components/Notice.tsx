import { Info } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

interface Props {
  children: ComponentChildren;
  /** By their labels. */
  actions: Record<string, () => unknown>;
}

export function Notice({ children, actions }: Props): JSX.Element {
  return (
    <div class="notice">
      <Info size={18} />
      <div>{children}</div>
      {Object.entries(actions).map(([label, act]) => (
        <button onClick={act}>{label}</button>
      ))}
    </div>
  );
}
