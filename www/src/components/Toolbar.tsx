import { ClipboardPaste, FolderOpen, SunMoon } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openFiles } from "../files";
import logo from "../logo.svg";
import type { Store } from "../state/store";
import { IconButton } from "./controls";
import { FunctionPicker, PipelinePicker, SamplePicker } from "./pickers";
import { RunButton } from "./profile/RunSection";

export function Toolbar({ store }: { store: Store }): JSX.Element {
  const files = useRef<HTMLInputElement>(null);
  const openChosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    void openFiles(store, [...(input.files ?? [])]);
    // So that choosing the same file again, after it has changed, opens it again.
    input.value = "";
  };
  const paste = async (): Promise<void> => {
    try {
      store.openText({ name: "Pasted text", text: await navigator.clipboard.readText() });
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
        title="Open a file of LLVM IR, or drop one on the page"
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
