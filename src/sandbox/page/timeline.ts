import { excerpt } from "../../support/text.ts";
import { CardView } from "./card-view.ts";
import { button, div, h, picture, resourceUrl, setChildren, span } from "./dom.ts";
import { post } from "./server-calls.ts";
import { COLLEAGUE, type Entry, type PageMessage, type Welcome } from "./wire.ts";
import { language, say } from "./wording.ts";

const NEAR_END_PX = 80;

export const avatar = (kind: "bot" | "you" | "colleague" | "group", name: string): HTMLElement =>
  Object.assign(span(`avatar ${kind}`, [...name][0]), { ariaHidden: "true" });

export const gistOf = ({ recalled, type, text, fileNames }: PageMessage): string => {
  if (recalled) return say.recalled;
  return type === "audio" ? say.voice : excerpt(text || Object.values(fileNames).join(" "), 60) || say.picture;
};

/** The messages of one chat. It follows the newest unless the reader has scrolled away. */
export class Timeline {
  readonly #list = div("entries");
  readonly element = Object.assign(div("timeline", this.#list), { role: "log" });
  readonly #rows = new Map<string, { entry: Entry; content: HTMLElement; card?: CardView }>();
  readonly #welcome: Welcome;
  readonly #quote: (message: PageMessage) => void;
  #following = true;
  /** The card whose button has been promised a reply. */
  #pressed?: string;

  constructor(welcome: Welcome, quote: (message: PageMessage) => void, intro: HTMLElement) {
    this.#welcome = welcome;
    this.#quote = quote;
    this.#list.append(intro);
    let lastTop = 0;
    this.element.onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) this.#following = true;
      else if (scrollTop < lastTop) this.#following = false;
      lastTop = scrollTop;
    };
    // Opening a fold must not scroll its start out of sight.
    this.element.onclick = ({ target }) => {
      if ((target as Element).closest("summary")) this.#following = false;
    };
    const resizes = new ResizeObserver(() => this.#following && this.follow());
    for (const box of [this.#list, this.element]) resizes.observe(box);
  }

  follow(): void {
    this.#following = true;
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** Returns whether the entry is new. */
  show(entry: Entry): boolean {
    const known = this.#rows.get(entry.id);
    const row = known ?? { entry, content: div("content") };
    this.#rows.set(entry.id, Object.assign(row, { entry }));
    if ("note" in entry) {
      if (!known) this.#list.append(div("note", entry.note[language]));
      return !known;
    }
    if (!known) this.#list.append(this.#frame(entry, row.content));
    row.content.classList.toggle("recalled", entry.recalled);
    if (entry.card) {
      row.card ??= new CardView(
        entry.id,
        (openId) => this.#nameOf(openId),
        () => this.#showReplyTo(entry.id),
      );
      row.card.show(entry.card, entry.streaming);
    }
    setChildren(row.content, [entry.card && row.card ? row.card.element : this.#bubble(entry)]);
    if (!known && entry.fromBot && entry.parentId && entry.parentId === this.#pressed) {
      this.#pressed = undefined;
      this.#reveal(entry.id);
    }
    return !known;
  }

  /** The reply may be there already, from this press or an earlier one, or still on its way. */
  #showReplyTo(card: string): void {
    this.#pressed = card;
    const isReply = (id: string): boolean =>
      this.#message(id)?.parentId === card && this.#message(id)?.fromBot === true;
    const reply = [...this.#rows.keys()].findLast(isReply);
    if (reply) this.#reveal(reply);
  }

  /** From its start, since a reply can be taller than the window. */
  #reveal(id: string): void {
    this.#following = false;
    document.getElementById(id)?.scrollIntoView({ block: "start" });
  }

  #nameOf(openId: string): string {
    if (openId === "all") return say.everyone;
    if (openId === COLLEAGUE.id) return COLLEAGUE.name;
    return openId === this.#welcome.you ? say.you : this.#welcome.botName;
  }

  #message(id: string | undefined): PageMessage | undefined {
    const entry = this.#rows.get(id ?? "")?.entry;
    return entry && "sender" in entry ? entry : undefined;
  }

  #bubble({ recalled, type, text, resourceKeys, fileNames }: PageMessage): HTMLElement {
    if (recalled) return div("bubble", say.recalled);
    if (type === "audio") return div("bubble", say.voice);
    const attached = resourceKeys.map((key) => {
      const name = fileNames[key];
      return name
        ? h("a", { href: resourceUrl(key), download: name, className: "file" }, name)
        : picture(key, say.picture);
    });
    if (type === "file") return div("bubble", ...attached);
    const mention = `@${this.#welcome.botName}`;
    const words = text.startsWith(mention) ? [span("mention", mention), text.slice(mention.length)] : [text];
    return div(text ? "bubble" : "", ...words, ...attached);
  }

  #frame(message: PageMessage, content: HTMLElement): HTMLElement {
    const { id, fromBot } = message;
    const name = this.#nameOf(message.sender);
    const who = fromBot ? "bot" : message.sender === COLLEAGUE.id ? "colleague" : "you";
    const parent = this.#message(message.parentId);
    const time = new Date(message.at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hour12: false });
    const actions = span(
      "actions",
      button("", () => this.#quote(this.#message(id) ?? message), say.reply),
      !fromBot && button("", () => post("recall", { id }), say.recall),
    );
    return h(
      "article",
      { id, className: `from-${who}` },
      avatar(who, name),
      div(
        "message",
        div("byline", name, fromBot && span("badge", say.bot), h("time", {}, time), actions),
        parent && div("quote", `${this.#nameOf(parent.sender)}: ${gistOf(parent)}`),
        content,
      ),
    );
  }
}
