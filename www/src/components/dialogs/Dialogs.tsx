import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { saveWorkspace } from "../../exports";
import { LINK_LENGTH } from "../../limits";
import type { Address } from "../../sharing/address";
import type { Store } from "../../state/store";
import type { Recent } from "../../storage/recent";
import { figure, IconButton } from "../controls";
import { lazy } from "../lazy";
import { Export } from "./Export";
import { Functions } from "./Functions";
import { Keys } from "./Keys";
import { RecentList } from "./Recent";
import { Search } from "./Search";

const LessonList = lazy(async () => (await import("../../lessons/reader")).LessonList);
const SampleList = lazy(async () => (await import("../../samples/SampleList")).SampleList);

interface Props {
  store: Store;
  address: Address;
  recent: Recent;
}

export function Dialogs({ store, address, recent }: Props): JSX.Element | null {
  const kind = store.workbench.dialog.value;
  if (!kind) return null;
  const [title, content] = (
    {
      functions: ["Functions", <Functions store={store} />],
      search: ["Search this function", <Search store={store} />],
      keys: ["Keys", <Keys />],
      export: ["Export", <Export store={store} address={address} />],
      samples: ["Samples", <SampleList store={store} />],
      lessons: ["Lessons", <LessonList store={store} />],
      recent: ["Recent", <RecentList store={store} recent={recent} />],
      "too-long": ["Too long for a link", <TooLong store={store} />],
    } as const
  )[kind];
  return (
    <Modal key={kind} title={title} onClose={() => store.workbench.closeDialog()}>
      {content}
    </Modal>
  );
}

function Modal({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    element?.querySelector<HTMLElement>('[role="combobox"]')?.focus();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onCancel={onClose}
      onClick={({ target }) => target === dialog.current && onClose()}
    >
      <div>
        <h2>
          {title} <IconButton icon={X} label="Close" shortcut="Esc" onClick={onClose} />
        </h2>
        {children}
      </div>
    </dialog>
  );
}

function TooLong({ store }: { store: Store }): JSX.Element {
  return (
    <>
      <p>
        Even compressed, this is too long for a link: mail and chat programs cut addresses of more than{" "}
        {figure(LINK_LENGTH)} characters. A workspace file holds all the same, and opens like any other file.
      </p>
      <button
        class="primary"
        onClick={() => {
          void saveWorkspace(store);
          store.workbench.closeDialog();
        }}
      >
        Save a workspace file
      </button>
    </>
  );
}
