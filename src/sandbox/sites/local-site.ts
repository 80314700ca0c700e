import type { Challenge, QuestionAndAnswer } from "../../advisors/transport.ts";
import { type Clock, sleep } from "../../support/clock.ts";
import { REDESIGNS, type Skin } from "./skins.ts";

export type Wall = Challenge["kind"];

/** Rejecting makes the site take the question and then show nothing. */
export type Script = (question: string, history: QuestionAndAnswer[]) => string | Promise<string>;

export interface Exchange extends QuestionAndAnswer {
  /** `held` and `dropped` met a challenge; a dropped question is on screen only until the page is reloaded. */
  state: "held" | "dropped" | "writing" | "done" | "stopped";
}

const CHUNKS = 6;

function randomCode(alphabet: string, length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => alphabet[byte % alphabet.length]).join(
    "",
  );
}

/** One account on one scripted chat site, and the switches that make it misbehave. */
export class LocalSite {
  readonly conversations = new Map<string, Exchange[]>();
  /** Every question that was posted, also those that a challenge turned away. */
  readonly posted: string[] = [];
  url = "";
  skin: Skin;
  /** The challenge in the way, if any. */
  wall?: Wall;
  /** While true, pressing send does nothing. */
  deaf = false;
  #armed?: Wall;
  #code = "";
  #session = crypto.randomUUID();
  /** Which pages get the session: any at first, none after a logout, and only the next one after a login. */
  #admits: "anybody" | "next" | "nobody" = "anybody";
  readonly #options: { clock: Clock; script: Script; chunkMs: number; signal: AbortSignal };

  constructor(skin: Skin, options: { clock: Clock; script: Script; chunkMs: number; signal: AbortSignal }) {
    this.skin = skin;
    this.#options = options;
  }

  /** `qr` and `login` log the account out. The others meet the next question. */
  raise(wall: Wall): void {
    if (wall !== "qr" && wall !== "login") {
      this.#armed = wall;
      return;
    }
    this.#session = crypto.randomUUID();
    this.#admits = "nobody";
    this.#show(wall);
  }

  /** What the picture shows, or the SMS would say. */
  code(): string {
    return this.#code;
  }

  /** What a person does by scanning the QR code or dragging the slider. */
  solve(): void {
    if (this.wall === "qr" || this.wall === "login") this.#admits = "next";
    this.wall = undefined;
    for (const exchanges of this.conversations.values()) {
      if (exchanges.at(-1)?.state === "held") void this.#write(exchanges);
    }
  }

  /** The site is redesigned, so that the catalogue's field of this name matches nothing. */
  change(part: keyof typeof REDESIGNS): void {
    this.skin = { ...this.skin, ...REDESIGNS[part] };
  }

  /** The session that a page holding `token` has from now on. */
  admit(token: string | undefined): string | undefined {
    if (token === this.#session) return token;
    if (this.#admits === "nobody") return undefined;
    if (this.#admits === "next") this.#admits = "nobody";
    return this.#session;
  }

  enter(code: string): boolean {
    const right = this.#code !== "" && code.toUpperCase() === this.#code;
    if (right) this.solve();
    else if (this.wall === "picture") this.#show("picture");
    return right;
  }

  /** Returns the conversation's id, which is new if `id` is unknown. */
  post(id: string, question: string): string {
    this.posted.push(question);
    if (this.#armed) this.#show(this.#armed);
    this.#armed = undefined;
    const known = this.conversations.has(id) ? id : this.skin.newId();
    const exchanges = this.load(known);
    this.conversations.set(known, exchanges);
    exchanges.push({ question, answer: "", state: this.skin.replays ? "held" : "dropped" });
    if (!this.wall) void this.#write(exchanges);
    return known;
  }

  /** A conversation as a reload shows it, without a question that was dropped. */
  load(id: string): Exchange[] {
    const exchanges = this.conversations.get(id) ?? [];
    if (exchanges.at(-1)?.state === "dropped") exchanges.pop();
    return exchanges;
  }

  stop(id: string): void {
    const last = this.conversations.get(id)?.at(-1);
    if (last?.state === "writing") last.state = "stopped";
  }

  #show(wall: Wall): void {
    this.wall = wall;
    this.#code = wall === "picture" ? randomCode("34679ACDEFHKMNPQRTXY", 4) : randomCode("0123456789", 6);
  }

  async #write(exchanges: Exchange[]): Promise<void> {
    const { clock, script, chunkMs, signal } = this.#options;
    const exchange = exchanges.at(-1);
    if (!exchange) return;
    exchange.state = "writing";
    const history = exchanges.slice(0, -1).map(({ question, answer }) => ({ question, answer }));
    const whole = await Promise.resolve()
      .then(() => script(exchange.question, history))
      .catch(() => "");
    for (let chunk = 1; chunk <= CHUNKS; chunk++) {
      if (!(await sleep(clock, chunkMs, signal)) || exchange.state !== "writing") return;
      exchange.answer = whole.slice(0, Math.ceil((whole.length * chunk) / CHUNKS));
    }
    exchange.state = "done";
  }
}
