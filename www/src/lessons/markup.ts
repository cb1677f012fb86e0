// CommonMark with tables, as tokens.

import MarkdownIt, { type Token } from "markdown-it";

export type { Token };

// HTML is recognised only so that comments can be told from the rest.
const markdown = new MarkdownIt({ html: true, linkify: true });

export function blockTokens(text: string): Token[] {
  return markdown.parse(text, {});
}

export function inlineTokens(text: string): Token[] {
  return markdown.parseInline(text, {});
}

export function withoutComments(html: string): string {
  return html.replace(/<!--(?:-?>|[^]*?(?:-->|$))/g, "");
}

export function plainText(tokens: Token[]): string {
  const textOf = ({ type, children, content }: Token): string => {
    if (children) return plainText(children);
    if (type === "softbreak") return " ";
    return type === "html_inline" ? withoutComments(content) : content;
  };
  return tokens.map(textOf).join("");
}
