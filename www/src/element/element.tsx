// <cfg-scope>: one function's steps, inside any page.

import mono from "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url";
import { render } from "preact";
import { Player } from "../components/Player";
import { connectingTo } from "../core/client";
import { contentOf, newIdentity } from "../state/content";
import { PLAIN } from "../state/lens";
import { DEFAULT_PASSES } from "../state/samples";
import { Store } from "../state/store";
import { LAST_STEP } from "../state/target";
import styles from "../styles/index.css?inline";
import CoreWorker from "./worker?worker&inline";

class CfgScope extends HTMLElement {
  static readonly observedAttributes = ["source", "src", "passes", "function", "step"];
  private readonly root = this.attachShadow({ mode: "open" });
  private readonly childChanges = new MutationObserver(() => void this.load());
  private store: Store | undefined;
  /** Grows with each load, so that a slow file never replaces a newer one. */
  private loads = 0;

  connectedCallback(): void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.root.adoptedStyleSheets = [sheet];
    this.store = new Store(connectingTo(() => new CoreWorker()));
    this.loads = 0;
    render(<Player store={this.store} keysOn={this} />, this.root);
    // While a page is being parsed, an element is connected before its text is there.
    this.childChanges.observe(this, { childList: true, characterData: true, subtree: true });
    void this.load();
  }

  disconnectedCallback(): void {
    this.childChanges.disconnect();
    render(null, this.root);
    this.store?.engine.stop();
    this.store = undefined;
  }

  attributeChangedCallback(name: string): void {
    if (name === "step" && this.store?.engine.shown.peek() && !this.store.engine.isBusy.peek())
      this.store.view.goTo(this.step());
    else void this.load();
  }

  private step(): number {
    const step = Math.trunc(Number(this.getAttribute("step")));
    return step > 0 ? Math.min(step, LAST_STEP) : 0;
  }

  private async load(): Promise<void> {
    const [{ store }, load] = [this, ++this.loads];
    if (!store) return;
    const text = await this.text().catch((error: unknown) => (error instanceof Error ? error : new Error()));
    if (load !== this.loads) return;
    if (text instanceof Error) {
      store.workbench.complain(`The IR cannot be loaded: ${text.message}.`);
      return;
    }
    const [functionName, passes] = [
      this.getAttribute("function") ?? undefined,
      this.getAttribute("passes") ?? DEFAULT_PASSES,
    ];
    const content = contentOf("embedded", text, { functionName, passes });
    store.opener.open(newIdentity(false), content, { target: this.step(), lens: PLAIN, panes: "both" });
  }

  /** `src` is an address, unless it defines a function. `source` is the IR, unless it has no space. */
  private async text(): Promise<string> {
    const [address, given] = [this.getAttribute("src"), this.getAttribute("source")];
    const source = address ?? given;
    if (source === null) return this.textContent;
    if (address === null ? /\s/.test(source) : /\bdefine\b.*@/.test(source)) return source;
    const response = await fetch(source);
    if (!response.ok) throw new Error(`${source} gives status ${response.status}`);
    return response.text();
  }
}

if (!customElements.get("cfg-scope")) {
  document.fonts.add(new FontFace("JetBrains Mono", `url(${mono})`, { weight: "100 800" }));
  customElements.define("cfg-scope", CfgScope);
}
