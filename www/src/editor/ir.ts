// The editor of IR.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { EditorView, highlightActiveLine, lineNumbers } from "@codemirror/view";
import { Tag } from "@lezer/highlight";
import { TOKEN_KINDS, tokenAt } from "../syntax";
import type { Dialect } from "./editor";

const tags = Object.fromEntries(TOKEN_KINDS.map((kind) => [`ir_${kind}`, Tag.define()]));
const language = StreamLanguage.define({
  tokenTable: tags,
  languageData: { commentTokens: { line: ";" } },
  token(stream) {
    const { text, kind } = tokenAt(stream.string, stream.pos);
    stream.pos += text.length;
    return kind ? `ir_${kind}` : null;
  },
});
const colours = HighlightStyle.define(
  Object.entries(tags).map(([name, tag]) => ({ tag, class: name.replace("_", "-") })),
);

export const IR: Dialect = {
  label: "LLVM IR",
  extensions: [
    lineNumbers(),
    lintGutter(),
    highlightActiveLine(),
    language,
    syntaxHighlighting(colours),
    EditorView.lineWrapping,
  ],
  pause: 150,
  tokenLength: (line, offset) => tokenAt(line, offset).text.length,
};
