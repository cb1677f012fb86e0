import { signal } from "@preact/signals";
import type { FunctionComponent, JSX } from "preact";
import type { Store } from "../state/store";
import { Stalled } from "./notices";

/** A component whose code is fetched when it is first shown. A dialog hides the page's notices, so it has its own. */
export function lazy<Props extends { store: Store }>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return (props): JSX.Element | null => {
    const [Component, { workbench }] = [loaded.value, props.store];
    loading ??= workbench.load(load).then((component) => (loaded.value = component));
    if (Component) return <Component {...props} />;
    return workbench.dialog.value ? <Stalled workbench={workbench} /> : null;
  };
}
