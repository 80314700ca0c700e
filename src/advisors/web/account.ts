import type { BrowserContext } from "playwright-core";
import type { Site } from "../../catalogue/site.ts";
import { MINUTE, SECOND, sleep } from "../../support/clock.ts";
import { type Release, Slots } from "../../support/slots.ts";
import { launch, type WebOptions } from "./launch.ts";
import { Profile } from "./profile.ts";
import { Tab } from "./tab.ts";

const IDLE_MS = 5 * MINUTE;
const WATCH_MS = SECOND / 2;

/** The owner's account on one site: its browser, started on demand, and the line of questions that wait for it. */
export class Account {
  readonly profile: Profile;
  readonly #line = new Slots();
  readonly #closing = new AbortController();
  #nextQuestionAt = 0;
  #browser?: Promise<BrowserContext>;
  /** Settles once the last browser has ended and let go of the profile. */
  #ended: Promise<void> = Promise.resolve();

  constructor(
    readonly site: Site,
    readonly options: WebOptions,
  ) {
    this.profile = new Profile(options.settings.home, site.id);
  }

  /** Waits until no other question is out and the pause after the last has passed. Undefined if aborted first. */
  async reserve(signal: AbortSignal): Promise<Release | undefined> {
    const { clock } = this.options;
    const release = await this.#line.acquire(this.site.id, 1, signal);
    const pause = this.#nextQuestionAt - clock.monotonic();
    if (!release || pause <= 0 || (await sleep(clock, pause, signal))) return release;
    release();
    return undefined;
  }

  startPause(): void {
    this.#nextQuestionAt = this.options.clock.monotonic() + this.site.pace * SECOND;
  }

  /** A `xiaren login` window has the profile. */
  hasLoginWindow(): boolean {
    try {
      return this.profile.isWanted();
    } catch {
      // The profile's folder is unusable. Starting the browser will report that.
      return false;
    }
  }

  async openTab(): Promise<Tab> {
    this.#browser ??= this.#start().catch((error: unknown) => {
      this.#browser = undefined;
      throw error;
    });
    return new Tab(await (await this.#browser).newPage(), this.site, this.options.clock);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#browser?.catch(() => {});
    await this.#ended;
  }

  async #start(): Promise<BrowserContext> {
    await this.#ended;
    if (this.#closing.signal.aborted) throw new Error("the program is stopping");
    const unlock = this.hasLoginWindow() ? undefined : this.profile.lock("browser");
    if (!unlock) throw new Error("another xiaren process is using its profile");
    try {
      const browser = await launch(this.options, this.profile, false);
      this.#ended = this.#watch(browser).finally(unlock);
      return browser;
    } catch (error) {
      unlock();
      throw error;
    }
  }

  /** Closes the browser once it is idle, a person wants the profile, or the program stops. */
  async #watch(browser: BrowserContext): Promise<void> {
    const { clock } = this.options;
    const died = new AbortController();
    browser.on("close", () => died.abort());
    const signal = AbortSignal.any([died.signal, this.#closing.signal]);
    let usedAt = clock.monotonic();
    while ((await sleep(clock, WATCH_MS, signal)) && !this.hasLoginWindow()) {
      // The blank page that the browser starts with keeps it alive between conversations.
      if (browser.pages().length > 1) usedAt = clock.monotonic();
      else if (clock.monotonic() - usedAt >= IDLE_MS) break;
    }
    this.#browser = undefined;
    await browser.close().catch(() => {});
  }
}
