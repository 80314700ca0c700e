import type { ElementHandle, Page } from "playwright-core";
import type { Site } from "../../catalogue/site.ts";
import { type Clock, onAbort, sleep } from "../../support/clock.ts";
import { type PageFacts, type Part, survey } from "./survey.ts";

export interface Snapshot extends PageFacts {
  signedIn: boolean;
}

const LOOK_MS = 250;

/** How many looks a page gets to show what is expected. Counting looks, not seconds, allows for a slow machine. */
export const MAX_LOOKS = 60;

export const lettersOf = (text: string): string => text.replace(/\P{L}/gu, "");

/** A page can hang, and Playwright's calls with it. */
export function unlessAborted<Value>(signal: AbortSignal, work: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => resolve(undefined));
    work.then(resolve, reject).finally(stopListening);
  });
}

/** A person could ask a question here. */
export const isUsable = (snapshot: Snapshot): boolean =>
  snapshot.signedIn && !snapshot.wall && snapshot.typed !== undefined;

/** One page of a site, read and worked through the catalogue's selectors. */
export class Tab {
  #holders = 1;

  constructor(
    readonly page: Page,
    readonly site: Site,
    private readonly clock: Clock,
  ) {}

  get closed(): boolean {
    return this.page.isClosed();
  }

  /** Keeps the page open until one more `release`. */
  hold(): void {
    this.#holders++;
  }

  async release(): Promise<void> {
    if (--this.#holders === 0) await this.page.close().catch(() => {});
  }

  /** Ends after `limit` looks, on abort, and when the page is closed. */
  async *looks(signal: AbortSignal, limit = Number.POSITIVE_INFINITY, question = ""): AsyncGenerator<Snapshot> {
    for (let count = 0; count < limit && !this.closed; count++) {
      if (count > 0) await sleep(this.clock, LOOK_MS, signal);
      if (signal.aborted) return;
      // A look fails while the page navigates.
      const snapshot = await unlessAborted(signal, this.#look(question)).catch(() => undefined);
      if (snapshot) yield snapshot;
    }
  }

  async look(signal: AbortSignal, question?: string): Promise<Snapshot | undefined> {
    for await (const snapshot of this.looks(signal, MAX_LOOKS, question)) return snapshot;
    return undefined;
  }

  /** Resolves to undefined if the page has no such part. */
  async use<Value>(part: Part, action: (element: ElementHandle) => Promise<Value>): Promise<Value | undefined> {
    const handle = await this.page.evaluateHandle(`${this.#survey("")}.parts.${part}`);
    try {
      const element = handle.asElement();
      return element ? await action(element) : undefined;
    } finally {
      await handle.dispose().catch(() => {});
    }
  }

  /** False if the page has no such part. */
  async click(part: Part): Promise<boolean> {
    return (await this.use(part, (element) => element.click().then(() => true))) ?? false;
  }

  async #look(question: string): Promise<Snapshot> {
    const facts = await this.page.evaluate<PageFacts>(`${this.#survey(question)}.facts`);
    const { cookies, storage } = this.site.session;
    if (facts.hasStoredSession || cookies.length + storage.length === 0) return { ...facts, signedIn: true };
    const held = await this.page.context().cookies(this.site.url);
    return { ...facts, signedIn: held.some(({ name, value }) => value && cookies.includes(name)) };
  }

  #survey(question: string): string {
    const inputs = JSON.stringify([this.site, [...lettersOf(question.slice(0, 400))].slice(0, 80).join("")]);
    // A compiler that keeps function names wraps inner functions in `__name`, which the page does not have.
    return `((__name) => (${survey})(...${inputs}))((inner) => inner)`;
  }
}
