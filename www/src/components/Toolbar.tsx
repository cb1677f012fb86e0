import {
  ClipboardPaste,
  Copy,
  Download,
  Ellipsis,
  FolderOpen,
  GraduationCap,
  History,
  Keyboard,
  Link,
  PencilLine,
  Play,
  SunMoon,
} from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { irOnShow } from "../exports";
import { openFiles, openPasted } from "../files";
import logo from "../logo.svg";
import type { Address } from "../sharing/address";
import type { Store } from "../state/store";
import { switchTheme } from "../theme";
import { CopyButton } from "./CopyButton";
import { Menu, MenuAction } from "./Menu";
import { SamplePicker } from "./pickers";

export function Toolbar({ store, address }: { store: Store; address: Address }): JSX.Element {
  const files = useRef<HTMLInputElement>(null);
  const openChosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    void openFiles(store, [...(input.files ?? [])]);
    // So that choosing the same file again, after it has changed, opens it again.
    input.value = "";
  };
  const paste = async (): Promise<void> => {
    try {
      await openPasted(store, { name: "Pasted text", text: await navigator.clipboard.readText() });
    } catch {
      // The browser keeps the clipboard to itself, so the user pastes over the editor's text.
      store.workbench.focusEditor();
    }
  };
  const writeC = async (): Promise<void> => {
    const [first] = (await store.workbench.load(() => import("../samples/programs"))).PROGRAMS;
    if (first) store.opener.openSample(first);
    store.workbench.panels.summon();
  };
  return (
    <header class="toolbar">
      <h1>
        <img src={logo} alt="" width={24} height={24} />
        cfgscope
      </h1>
      <p class="purpose">See why LLVM changes your control flow, step by step.</p>
      <div class="ways-in" role="group" aria-label="Ways in">
        <input ref={files} type="file" multiple hidden onChange={openChosen} />
        <button
          class="primary"
          aria-label="Open your code"
          title="Open C or C++, IR, bitcode, a pass dump, a profile or a workspace, or two files to compare"
          onClick={() => files.current?.click()}
        >
          <FolderOpen size={15} />{" "}
          <span>
            Open<span class="spare"> your code</span>
          </span>
        </button>
        <button
          title="Start from a small program, which clang compiles in this tab"
          onClick={() => void writeC()}
        >
          <PencilLine size={15} /> Write C
        </button>
        <button title="Open the C or the IR on the clipboard (Ctrl+V)" onClick={() => void paste()}>
          <ClipboardPaste size={15} /> Paste
        </button>
        <button
          title="What you have opened or edited in this browser"
          onClick={() => store.workbench.openDialog("recent")}
        >
          <History size={15} /> Recent
        </button>
        <SamplePicker store={store} />
        <button onClick={() => store.workbench.openDialog("lessons")}>
          <GraduationCap size={15} /> Lessons
        </button>
      </div>
      <CopyButton
        workbench={store.workbench}
        icon={Copy}
        label="Copy IR"
        title="Copy the module, with this function as it is after this step, and your edits in the others"
        text={() => irOnShow(store)}
      />
      <CopyButton
        workbench={store.workbench}
        icon={Link}
        label="Copy link"
        title="A link that holds the source or the IR, the profile, the passes, your edits and this view"
        text={() => address.link()}
      />
      <Menu icon={Ellipsis} label="More">
        <MenuAction icon={Download} label="Export" onClick={() => store.workbench.openDialog("export")} />
        <MenuAction
          icon={Play}
          label="Play through the steps"
          shortcut="Space"
          onClick={() => void store.presenter.togglePlaying()}
        />
        <MenuAction icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
        <MenuAction
          icon={Keyboard}
          label="Keys"
          shortcut="?"
          onClick={() => store.workbench.openDialog("keys")}
        />
      </Menu>
    </header>
  );
}
