import { SECOND, withDeadline } from "../../support/clock.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import type { Release } from "../../support/slots.ts";
import { withHistory } from "../history.ts";
import type { Answer, Conversation, ExchangeFailure, ExchangeListener, Question } from "../transport.ts";
import type { Account } from "./account.ts";
import { settle, visit } from "./arrive.ts";
import { openChallenge } from "./challenge.ts";
import { follow, isAnswering, isTaken, type Posted, stop, type } from "./exchange.ts";
import { reasonOf } from "./launch.ts";
import { INTERRUPTED, type Setback } from "./setback.ts";
import { type Snapshot, type Tab, unlessAborted } from "./tab.ts";

type Reply = Result<Answer, ExchangeFailure>;
type Arrival = Result<{ tab: Tab; snapshot: Snapshot }, Setback>;
/** `kept` says that the site still has the question that was last posted, so it must not be posted again. */
type Preparation = Result<{ tab: Tab; snapshot: Snapshot; kept: boolean }, Setback>;

/** How many looks to wait for a site to answer, unprompted, a question that a challenge interrupted. */
const REPLAY_LOOKS = 8;

const broken = (error: unknown): Result<never, Setback> => fail({ kind: "unreachable", detail: reasonOf(error) });

/** One conversation on a site, in a tab of its own. */
export class WebConversation implements Conversation {
  readonly #account: Account;
  #path?: string;
  #tab?: Tab;
  #releaseAccount?: Release;
  #preparation?: Preparation;
  /** The latest `ask`. Others wait for it, because after an abort it still needs the tab to stop the site writing. */
  #asking: Promise<unknown> = Promise.resolve();
  /** The question for which send was pressed, until it is answered or given up. */
  #out?: Posted & { id: string };

  constructor(account: Account, resume?: string) {
    this.#account = account;
    this.#path = resume;
  }

  async ready(signal: AbortSignal): Promise<void> {
    await this.#asking;
    const preparation = await unlessAborted(signal, this.#prepare(signal).catch(broken));
    // A failure is kept too, for `ask` to report: finding it again could take longer than sending may.
    this.#preparation = signal.aborted ? undefined : preparation;
    if (signal.aborted) await this.#leave();
  }

  ask(question: Question, listener: ExchangeListener, signal: AbortSignal): Promise<Reply> {
    const asking = this.#asking.then(() => this.#ask(question, listener, signal));
    this.#asking = asking;
    return asking;
  }

  async close(): Promise<void> {
    await this.#asking;
    await this.#leave();
  }

  async #ask(question: Question, listener: ExchangeListener, signal: AbortSignal): Promise<Reply> {
    const outcome = await unlessAborted(signal, this.#exchange(question, listener, signal).catch(broken));
    if (!outcome || signal.aborted) {
      await this.#cancel();
      return fail({ kind: "cancelled", detail: "The question was withdrawn." });
    }
    if (outcome.ok) {
      this.#freeAccount();
      this.#out = undefined;
      return ok({ questionId: question.id, text: outcome.value, resume: this.#path });
    }
    const failure = this.#failureOf(outcome.error);
    // A tab that failed is closed. One that shows a challenge stays open, so that a person can solve it.
    if (outcome.error.kind === "wall") this.#freeAccount();
    else await this.#leave();
    return fail(failure);
  }

  async #leave(): Promise<void> {
    const tab = this.#tab;
    this.#tab = undefined;
    this.#freeAccount();
    await tab?.release();
  }

  #freeAccount(): void {
    if (this.#out && this.#releaseAccount) this.#account.startPause();
    this.#releaseAccount?.();
    this.#releaseAccount = undefined;
    this.#preparation = undefined;
  }

  async #cancel(): Promise<void> {
    const tab = this.#tab;
    if (tab && this.#out) {
      const { clock } = this.#account.options;
      await withDeadline(clock, 15 * SECOND, undefined, (signal) => unlessAborted(signal, stop(tab, signal)));
    }
    await this.#leave();
    // What the site wrote before it was stopped must not pass for the answer to another try.
    this.#out = undefined;
  }

  #failureOf(setback: Setback): ExchangeFailure {
    const account = this.#account;
    if (setback.kind === "wall") {
      const challenge = openChallenge(account, setback.wall, this.#tab);
      return { kind: "needs_human", detail: `The site asks for a person (${setback.wall}).`, challenge };
    }
    if (!account.hasLoginWindow()) return setback;
    return { kind: "needs_human", detail: "A login window is open.", challenge: openChallenge(account, "login") };
  }

  /** Finding out what became of an interrupted question takes seconds, so it is done before a receipt is due. */
  async #prepare(signal: AbortSignal): Promise<Preparation> {
    const arrival = await this.#arrive(signal);
    if (!arrival.ok) return arrival;
    const kept = this.#out ? await this.#wasKept(arrival.value.tab, this.#out, signal) : ok(false);
    return kept.ok ? ok({ ...arrival.value, kept: kept.value }) : kept;
  }

  async #arrive(signal: AbortSignal): Promise<Arrival> {
    const releaseAccount = this.#releaseAccount ?? (await this.#account.reserve(signal));
    if (signal.aborted) releaseAccount?.();
    if (!releaseAccount || signal.aborted) return INTERRUPTED;
    this.#releaseAccount = releaseAccount;
    if (this.#tab && !this.#tab.closed) {
      const snapshot = await this.#tab.look(signal);
      // A wall that was passed in another tab stays on this one until it is loaded again.
      if (snapshot?.signedIn && !snapshot.wall) return this.#settle(this.#tab, signal);
      return this.#load(this.#tab, signal);
    }
    const opened = await this.#account.openTab().then(ok, (error: unknown) => fail(reasonOf(error)));
    if (!opened.ok) return fail({ kind: "unavailable", detail: `The browser did not start: ${opened.error}` });
    if (signal.aborted) return opened.value.release().then(() => INTERRUPTED);
    this.#tab = opened.value;
    return this.#load(opened.value, signal);
  }

  async #load(tab: Tab, signal: AbortSignal): Promise<Arrival> {
    const visited = await visit(tab, this.#path);
    return visited.ok ? this.#settle(tab, signal) : visited;
  }

  async #settle(tab: Tab, signal: AbortSignal): Promise<Arrival> {
    const settled = await settle(tab, this.#path !== undefined, signal);
    if (!settled.ok) return settled;
    // The site is still writing an answer that was asked for before a restart.
    if (settled.value.generating && this.#path && !this.#out) await stop(tab, signal);
    return ok({ tab, snapshot: settled.value });
  }

  /** Whether the site has the question. Its bubble alone proves nothing until the page has been loaded afresh. */
  async #wasKept(tab: Tab, out: Posted, signal: AbortSignal): Promise<Result<boolean, Setback>> {
    for await (const snapshot of tab.looks(signal, REPLAY_LOOKS, out.text))
      if (isAnswering(snapshot, out)) return ok(true);
    const loaded = await this.#load(tab, signal);
    if (!loaded.ok) return loaded;
    const snapshot = await tab.look(signal, out.text);
    return snapshot ? ok(isTaken(snapshot, out)) : INTERRUPTED;
  }

  async #exchange(
    question: Question,
    listener: ExchangeListener,
    signal: AbortSignal,
  ): Promise<Result<string, Setback>> {
    const preparation = this.#preparation ?? (await this.#prepare(signal));
    if (!preparation.ok) return preparation;
    const { tab, snapshot, kept } = preparation.value;
    const earlier = this.#out?.id === question.id ? this.#out : undefined;
    // A rich editor can take seconds over a long question. The receipt is what says that the site has it.
    listener.sent();
    let posted: Posted | undefined = kept ? earlier : undefined;
    if (!posted) {
      const typed = await type(tab, earlier?.text ?? (snapshot.begun ? question.text : withHistory(question)), signal);
      if (!typed.ok) return typed;
      if (signal.aborted) return INTERRUPTED;
      posted = typed.value;
      this.#out = { ...posted, id: question.id };
      if (!(await tab.click("send"))) await tab.use("input", (input) => input.press("Enter"));
    }
    let confirmed = false;
    const taken = ({ path, typed }: Snapshot): void => {
      if (typed !== undefined && path !== new URL(tab.site.url).pathname) this.#path = path;
      if (confirmed) return;
      confirmed = true;
      listener.receipt({ questionId: question.id, receivedAt: this.#account.options.clock.now(), status: "accepted" });
    };
    return follow(tab, posted, { taken, progress: (characters) => listener.progress(characters) }, signal);
  }
}
