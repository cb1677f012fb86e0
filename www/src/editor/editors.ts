// Both editors, as one part of the page to fetch.

export { bringIntoView, showFigures, showLights } from "./annotations";
export { Editor } from "./editor";
export { IR } from "./ir";
export { sourceDialect } from "./source";
