import { render } from "preact";
import { App } from "./components/App";
import { Player } from "./components/Player";
import { keepForOffline } from "./offline";
import { Address, preferencesInUrl } from "./sharing/address";
import { Store } from "./state/store";
import "./styles/fonts.css";
import "./styles/index.css";

const store = new Store(
  () => new Worker(new URL("./core/worker.ts", import.meta.url), { type: "module" }),
  preferencesInUrl(),
);
const address = new Address(store);
if (!address.isEmbedded) store.panels.load();
const fullPage = location.pathname + location.hash;
render(
  address.isEmbedded ? (
    <Player store={store} keysOn={document} fullPage={fullPage} />
  ) : (
    <App store={store} address={address} />
  ),
  document.getElementById("app") ?? document.body,
);
void address.start();
keepForOffline(store);
