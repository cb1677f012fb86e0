import { render } from "preact";
import { App } from "./components/App";
import { Session } from "./state/session";
import { preferencesInUrl, keepInUrl } from "./state/url";
import "./styles/index.css";

const session = new Session(preferencesInUrl());
keepInUrl(session.preferences);
render(<App session={session} />, document.getElementById("app") ?? document.body);
