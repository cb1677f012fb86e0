// Light or dark: the system's, until the user chooses.

import * as v from "valibot";
import { loadSetting, saveSetting } from "./storage/settings";

const KEY = "cfgscope-theme";
const stored = v.object({ version: v.literal(1), theme: v.picklist(["light", "dark"]) });

export function loadTheme(): void {
  const saved = loadSetting(KEY, stored);
  if (saved) document.documentElement.dataset.theme = saved.theme;
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  saveSetting(KEY, { version: 1, theme: dataset.theme });
}
