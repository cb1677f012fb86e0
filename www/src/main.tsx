import { render } from "preact";
import { App } from "./components/App";
import { Store } from "./state/store";
import { preferencesInUrl, keepInUrl } from "./state/url";
import "./styles/index.css";

const store = new Store(preferencesInUrl());
keepInUrl(store.preferences);
render(<App store={store} />, document.getElementById("app") ?? document.body);
