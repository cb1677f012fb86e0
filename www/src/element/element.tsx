// <cfg-scope>: one function's steps, inside any page.

import mono from "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url";
import { render } from "preact";
import { Player } from "../components/Player";
import { PLAIN } from "../state/lens";
import { DEFAULT_PASSES } from "../state/samples";
import { Store } from "../state/store";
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
    this.store = new Store(() => new CoreWorker());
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
      this.store.goTo(this.step());
    else void this.load();
  }

  private step(): number {
    const step = Math.trunc(Number(this.getAttribute("step")));
    return step > 0 ? Math.min(step, 2 ** 31) : 0;
  }

  private async load(): Promise<void> {
    const [{ store }, load] = [this, ++this.loads];
    if (!store) return;
    const text = await this.text().catch((error: unknown) => (error instanceof Error ? error : new Error()));
    if (load !== this.loads) return;
    if (text instanceof Error)
      return void (store.complaint.value = `The IR cannot be loaded: ${text.message}.`);
    const [functionName, passes] = [
      this.getAttribute("function") ?? undefined,
      this.getAttribute("passes") ?? DEFAULT_PASSES,
    ];
    store.restore({
      ...{ name: "embedded", text, profile: undefined, step: this.step(), view: "both" },
      choice: { functionName, passes, flags: [], edits: [], ignoreOptnone: false, from: undefined },
      lens: PLAIN,
    });
    store.start();
  }

  /** `source` is the IR, or its address: IR has spaces, and an address has none. */
  private async text(): Promise<string> {
    const source = this.getAttribute("src") ?? this.getAttribute("source");
    if (source === null || /\s/.test(source)) return source ?? this.textContent;
    const response = await fetch(source);
    if (!response.ok) throw new Error(`${source} gives status ${response.status}`);
    return response.text();
  }
}

if (!customElements.get("cfg-scope")) {
  document.fonts.add(new FontFace("JetBrains Mono", `url(${mono})`, { weight: "100 800" }));
  customElements.define("cfg-scope", CfgScope);
}
