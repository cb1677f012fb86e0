import { ClipboardPaste, FolderOpen, GraduationCap, Link, SunMoon } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openFiles, openText } from "../files";
import logo from "../logo.svg";
import type { Address } from "../sharing/address";
import type { Store } from "../state/store";
import { IconButton } from "./controls";
import { CopyButton } from "./CopyButton";
import { FunctionPicker, PipelinePicker, SamplePicker } from "./pickers";
import { RunButton } from "./profile/RunSection";

export function Toolbar({ store, address }: { store: Store; address: Address }): JSX.Element {
  const files = useRef<HTMLInputElement>(null);
  const openChosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    void openFiles(store, [...(input.files ?? [])]);
    // So that choosing the same file again, after it has changed, opens it again.
    input.value = "";
  };
  const paste = async (): Promise<void> => {
    try {
      openText(store, { name: "Pasted text", text: await navigator.clipboard.readText() });
    } catch {
      // The browser keeps the clipboard to itself, so the user pastes over the editor's text.
      store.focusEditor();
    }
  };
  return (
    <header class="toolbar">
      <h1>
        <img src={logo} alt="" width={24} height={24} />
        cfgscope
      </h1>
      <input ref={files} type="file" multiple hidden onChange={openChosen} />
      <button
        class="primary"
        title="Open IR, a pass dump, a profile or a workspace, or two files to compare"
        onClick={() => files.current?.click()}
      >
        <FolderOpen size={15} /> Open
      </button>
      <button title="Open the IR on the clipboard (Ctrl+V)" onClick={() => void paste()}>
        <ClipboardPaste size={15} /> Paste
      </button>
      <RunButton store={store} />
      <FunctionPicker store={store} />
      <PipelinePicker store={store} />
      <SamplePicker store={store} />
      <button onClick={() => (store.dialog.value = "lessons")}>
        <GraduationCap size={15} /> Lessons
      </button>
      <CopyButton
        icon={Link}
        label="Copy link"
        title="A link that holds the IR, the profile, the passes, your edits and this view"
        text={async () => {
          const link = await address.link();
          if (!link) store.dialog.value = "too-long";
          return link;
        }}
      />
      <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}
