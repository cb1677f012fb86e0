import * as shelf from "idb-keyval";
import { render } from "preact";
import welcome from "../samples/speculate.ll?raw";
import { App } from "./components/App";
import { Player } from "./components/Player";
import { siteToolchain } from "./compiler/toolchain";
import { connectingTo } from "./core/client";
import { keepForOffline } from "./offline";
import { Address } from "./sharing/address";
import { readSample } from "./state/samples";
import { Store } from "./state/store";
import { adoptDrafts } from "./storage/drafts";
import { Keeper } from "./storage/keeper";
import { Library } from "./storage/library";
import { lockInBrowser } from "./storage/lock";
import { Recent } from "./storage/recent";
import "./styles/fonts.css";
import "./styles/index.css";
import { loadTheme } from "./theme";

const store = new Store(
  connectingTo(() => new Worker(new URL("./core/worker.ts", import.meta.url), { type: "module" })),
  siteToolchain(),
);
const library = new Library(shelf);
const recent = new Recent(store, library, readSample(welcome));
const address = new Address(store, recent, window);
const root = document.getElementById("app") ?? document.body;

if (address.isEmbedded) {
  render(<Player store={store} keysOn={document} fullPage={location.pathname + location.hash} />, root);
  void address.start();
} else {
  loadTheme();
  store.workbench.panels.load();
  render(<App store={store} address={address} recent={recent} />, root);
  new Keeper(store, library, lockInBrowser).start();
  const adopted = store.workbench.attempt("Your draft cannot be opened", () =>
    adoptDrafts(library, shelf, store.engine),
  );
  void address.start(adopted).then(() => library.forgetOldVisits());
}
keepForOffline(store);
