// Markdown as elements. HTML in it stays text and an image is only its description, so nothing runs or loads.

import { h, type ComponentChildren, type JSX } from "preact";
import { Code } from "../components/Code";
import { withTerms } from "../components/terms";
import { plainText, withoutComments, type Token } from "./markup";

/** In a title, terms are not explained. */
export function Markdown({ tokens, isTitle = false }: { tokens: Token[]; isTitle?: boolean }): JSX.Element {
  const seen = new Set<string>();
  return <>{nested(tokens, (text) => (isTitle ? text : withTerms(text, seen)))}</>;
}

type Wording = (text: string) => ComponentChildren;

/** The parser gives a flat list, in which tokens open and close. */
function nested(tokens: Token[], wording: Wording): ComponentChildren[] {
  const open: { token: Token; siblings: ComponentChildren[] }[] = [];
  let children: ComponentChildren[] = [];
  for (const token of tokens) {
    const parent = token.nesting < 0 ? open.pop() : undefined;
    if (token.nesting > 0) {
      open.push({ token, siblings: children });
      children = [];
    } else if (parent) {
      parent.siblings.push(container(parent.token, children));
      children = parent.siblings;
    } else {
      children.push(leaf(token, wording));
    }
  }
  return children;
}

function container(token: Token, children: ComponentChildren[]): ComponentChildren {
  const attribute = (name: string): string | undefined => token.attrGet(name)?.toString();
  // The paragraphs of a tight list.
  if (token.hidden) return children;
  switch (token.type) {
    case "heading_open":
      return <h4>{children}</h4>;
    case "ordered_list_open":
      return <ol start={Number(attribute("start") ?? 1)}>{children}</ol>;
    case "link_open": {
      const href = attribute("href") ?? "";
      // A scheme that is not listed here might run something.
      if (href.match(/^[^/?#]*:/) && !/^(https?|mailto):/i.test(href)) return children;
      return (
        <a href={href} title={attribute("title")} target="_blank" rel="noreferrer">
          {children}
        </a>
      );
    }
    default:
      // A cell's style is its alignment, which the parser writes.
      return h(token.tag, { style: attribute("style") }, children);
  }
}

function leaf(token: Token, wording: Wording): ComponentChildren {
  switch (token.type) {
    case "inline":
      return nested(token.children ?? [], wording);
    case "text":
      return wording(token.content);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <Listing text={token.content} />;
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "html_block": {
      const text = withoutComments(token.content).trim();
      return text && <p>{text}</p>;
    }
    default:
      return plainText([token]);
  }
}

function Listing({ text }: { text: string }): JSX.Element {
  const lines = text.replace(/\n$/, "").split("\n");
  return (
    <pre>
      {lines.map((line) => (
        <div>
          <Code text={line || " "} />
        </div>
      ))}
    </pre>
  );
}
