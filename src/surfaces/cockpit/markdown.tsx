// Only elements made here reach the page, and every piece of the text goes through JSX's escaping.
import type { Child } from "hono/jsx";
import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import type { Element } from "./layout.tsx";

// The lexer's time grows with the square of some texts' length, and it holds up every chat meanwhile.
const LONGEST_PARSED = 20_000;
const DEEPEST = 20;

const markdown = new Marked({ gfm: true, breaks: true });

/** Anything but a web address stays text. */
export const outsideLink = (href: string, label: Child): Child =>
  /^https?:\/\//i.test(href) ? (
    <a href={href} rel="noreferrer nofollow">
      {label}
    </a>
  ) : (
    label
  );

function table({ header, rows }: Tokens.Table, depth: number): Child {
  const row = (Cell: "th" | "td", cells: Tokens.TableCell[]): Child => (
    <tr>
      {cells.map(({ align, tokens }) => (
        <Cell class={align ?? undefined}>{render(tokens, depth)}</Cell>
      ))}
    </tr>
  );
  return (
    <div class="scrolls">
      <table>{[row("th", header), ...rows.map((cells) => row("td", cells))]}</table>
    </div>
  );
}

function nodeOf(token: MarkedToken, depth: number): Child {
  if (depth > DEEPEST) return token.raw;
  const inner = "tokens" in token && token.tokens ? render(token.tokens, depth) : undefined;
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return <p>{inner}</p>;
    case "heading":
      return <h4>{inner}</h4>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return <token.type>{inner}</token.type>;
    case "hr":
    case "br":
      return <token.type />;
    case "code":
      return (
        <pre>
          <code>{token.text}</code>
        </pre>
      );
    case "codespan":
      return <code>{token.text}</code>;
    case "list": {
      const items = token.items.map(({ tokens }) => <li>{render(tokens, depth)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return table(token, depth);
    case "link":
      return outsideLink(token.href, inner);
    // Loading a picture would tell its host who reads the answer, and when.
    case "image":
      return outsideLink(token.href, `[${token.text || token.href}]`);
    case "escape":
      return token.text;
    case "html":
      return /^<br\s*\/?>$/i.test(token.raw) ? <br /> : <span class="verbatim">{token.raw}</span>;
    default:
      return inner ?? token.raw;
  }
}

const render = (tokens: Token[], depth: number): Child[] =>
  tokens.map((token) => nodeOf(token as MarkedToken, depth + 1));

function tokensOf(text: string): Token[] | undefined {
  try {
    return text.length > LONGEST_PARSED ? undefined : markdown.lexer(text);
  } catch {
    // Thousands of nested quotes overflow the lexer's stack.
    return undefined;
  }
}

export function Markdown({ text }: { text: string }): Element {
  const tokens = tokensOf(text);
  return tokens ? <div class="markdown">{render(tokens, 0)}</div> : <div class="verbatim">{text}</div>;
}
