// Markdown as elements. HTML in it stays text and an image is only its description, so nothing runs or loads.

import type { MarkedToken, Token } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { Code } from "../components/Code";
import { withTerms } from "../components/terms";

export function Markdown({ tokens }: { tokens: Token[] }): JSX.Element {
  const seen = new Set<string>();
  const all = (tokens: Token[] = []): ComponentChildren[] => (tokens as MarkedToken[]).map(one);
  const one = (token: MarkedToken): ComponentChildren => {
    switch (token.type) {
      case "paragraph":
        return <p>{all(token.tokens)}</p>;
      case "heading":
        return <h4>{all(token.tokens)}</h4>;
      case "blockquote":
        return <blockquote>{all(token.tokens)}</blockquote>;
      case "strong":
        return <b>{all(token.tokens)}</b>;
      case "em":
        return <i>{all(token.tokens)}</i>;
      case "codespan":
        return <code>{token.text}</code>;
      case "code":
        return (
          <pre>
            {token.text.split("\n").map((line) => (
              <div>
                <Code text={line || " "} />
              </div>
            ))}
          </pre>
        );
      case "list": {
        const items = token.items.map((item) => <li>{all(item.tokens)}</li>);
        return token.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
      }
      case "link":
        return /^https?:\/\//.test(token.href) ? (
          <a href={token.href} target="_blank" rel="noreferrer">
            {all(token.tokens)}
          </a>
        ) : (
          all(token.tokens)
        );
      case "text":
        return token.tokens ? all(token.tokens) : withTerms(token.text, seen);
      case "escape":
      case "image":
        return token.text;
      case "br":
        return <br />;
      case "hr":
        return <hr />;
      case "space":
      case "def":
        return null;
      default:
        return token.raw;
    }
  };
  return <>{all(tokens)}</>;
}
