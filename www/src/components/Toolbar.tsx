import { ClipboardPaste, FolderOpen, SunMoon } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import logo from "../logo.svg";
import type { Session } from "../state/session";
import { IconButton } from "./controls";
import { FunctionPicker, PipelinePicker, SamplePicker } from "./pickers";

export function Toolbar({ session }: { session: Session }): JSX.Element {
  const files = useRef<HTMLInputElement>(null);
  const openChosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.[0]) session.openFile(input.files[0]);
    // So that choosing the same file again, after it has changed, opens it again.
    input.value = "";
  };
  const paste = async (): Promise<void> => {
    try {
      session.openText({ name: "Pasted text", text: await navigator.clipboard.readText() });
    } catch {
      // The browser keeps the clipboard to itself, so the user pastes over the editor's text.
      session.focusEditor();
    }
  };
  return (
    <header class="toolbar">
      <h1>
        <img src={logo} alt="" width={24} height={24} />
        cfgscope
      </h1>
      <input ref={files} type="file" hidden onChange={openChosen} />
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
      <FunctionPicker session={session} />
      <PipelinePicker session={session} />
      <SamplePicker session={session} />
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
