import type { Signal, Site } from "../../catalogue/site.ts";
import type { Challenge } from "../transport.ts";

/** What a page shows at one instant. */
export interface PageFacts {
  path: string;
  /** A selector that the browser cannot parse. */
  invalid?: string;
  /** What the input box holds; undefined if there is none. */
  typed?: string;
  generating: boolean;
  /** The user's bubbles that hold the question, and whether the page shows any exchange at all. */
  echoes: number;
  begun: boolean;
  /** The length of the site's newest reply, thinking included; undefined if there is none. */
  replyLength?: number;
  /** The newest answer, and whether it comes after the question's bubble. */
  answer?: { html: string; text: string; follows: boolean };
  wall?: { kind: Challenge["kind"]; picture?: string };
  hasStoredSession: boolean;
}

export type Part = "input" | "send" | "stop" | "signin" | "challenge" | "codeField" | "confirm";

/**
 * Runs inside the page, so it can use nothing from outside its own body. It reads everything in one go: between two
 * separate reads an answer could end, and its unfinished text would pass for the whole. `opening` is the question's
 * first letters.
 */
export function survey(site: Site, opening: string): { facts: PageFacts; parts: Partial<Record<Part, Element>> } {
  let invalid: string | undefined;
  const query = (css: string, root: ParentNode = document): Element[] => {
    try {
      return [...root.querySelectorAll(css)];
    } catch {
      invalid = css;
      return [];
    }
  };
  const first = (list: string[], keep: (element: Element) => boolean, root?: ParentNode): Element[] =>
    list.map((css) => query(css, root).filter(keep)).find((found) => found.length > 0) ?? [];
  const outside = (containers: Element[], element: Element): boolean => !containers.some((c) => c.contains(element));
  const outermost = (list: Element[]): Element[] =>
    list.filter((element) => !list.some((other) => other !== element && other.contains(element)));
  const area = (element: Element): number => {
    const { width, height } = element.getBoundingClientRect();
    return element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ? width * height : 0;
  };
  const textOf = (element: Element): string =>
    // biome-ignore lint/performance/useDomNodeTextContent: the words on a dialog's hidden tabs must not count
    element instanceof HTMLTextAreaElement ? element.value : ((element as HTMLElement).innerText ?? "");

  const bubbles = outermost(first(site.question, () => true));
  const echoes = bubbles.filter((bubble) => opening && textOf(bubble).replace(/\P{L}/gu, "").includes(opening));
  const replies = outermost(first(site.turn, (reply) => outside(bubbles, reply)));
  const skipped = site.skip.flatMap((css) => query(css));
  const answers = replies.map((reply) => outermost(first(site.answer, (element) => outside(skipped, element), reply)));
  const newest = answers.findLast((found) => found.length > 0) ?? [];
  const copies = newest.map((element) => {
    const copy = element.cloneNode(true) as Element;
    for (const css of site.skip) for (const unwanted of query(css, copy)) unwanted.remove();
    return copy;
  });

  // What a user or the site's model wrote must never pass for a control or a challenge.
  const written = [...bubbles, ...answers.flat(), ...skipped];
  const isControl = (element: Element): boolean => area(element) > 0 && outside(written, element);
  const signalled = (signals: Signal[], root?: ParentNode): Element | undefined =>
    signals
      .filter(({ path }) => !path || (location.pathname + location.search).includes(path))
      .flatMap(({ css, words }) =>
        query(css, root)
          .filter(isControl)
          .filter((element) => words.length === 0 || words.some((word) => textOf(element).includes(word))),
      )[0];

  // Logins are checked first: a picture goes to the chat that asked, where a login QR code must never appear.
  const [wall] = (["qr", "sms", "login", "picture", "puzzle"] as const).flatMap((kind) => {
    const element = signalled(site.challenges[kind]);
    if (!element) return [];
    const [image] = query("img, canvas, iframe", element).sort((a, b) => area(b) - area(a));
    return [{ kind, element, image }];
  });

  const isSession = (stored: string | null): boolean => {
    if (!stored?.startsWith("{")) return Boolean(stored);
    try {
      // A guest has the key too, holding `{"value":null}`.
      return JSON.parse(stored).value !== null;
    } catch {
      return true;
    }
  };

  const input = first(site.input, isControl).at(-1);
  const stop = first(site.generating, isControl).at(-1);
  const [answer] = newest;
  const order = answer ? (echoes.at(-1)?.compareDocumentPosition(answer) ?? 0) : 0;
  const parts = {
    input,
    stop,
    send: first(site.send, isControl).at(-1),
    signin: signalled(site.signin),
    challenge: wall && (wall.kind === "sms" ? wall.element : (wall.image ?? wall.element)),
    codeField: wall && query('input:not([type="checkbox"])', wall.element).filter(isControl).at(-1),
    confirm: wall && signalled(site.confirm, wall.element),
  };
  const facts: PageFacts = {
    path: location.pathname,
    invalid,
    typed: input && textOf(input),
    generating: stop !== undefined,
    echoes: echoes.length,
    begun: bubbles.length + replies.length > 0,
    replyLength: replies.at(-1)?.textContent?.length,
    answer: answer && {
      html: copies.map((copy) => `<div>${copy.innerHTML}</div>`).join(""),
      text: copies.map((copy) => copy.textContent).join("\n"),
      follows: (order & Node.DOCUMENT_POSITION_FOLLOWING) !== 0,
    },
    wall: wall && { kind: wall.kind, picture: wall.image?.getAttribute("src") ?? undefined },
    hasStoredSession: site.session.storage.some((key) => isSession(localStorage.getItem(key))),
  };
  return { facts, parts };
}
