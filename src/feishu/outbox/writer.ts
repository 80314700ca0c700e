import type { View } from "../../chat/view.ts";
import type { StoredMessage, StoredPost } from "../../store/outbox.ts";
import { ENDED, MINUTE, SECOND, sleep } from "../../support/clock.ts";
import { forOneSlice, type Gradual } from "../../support/gradual.ts";
import type { Logger } from "../../support/log.ts";
import { messageOf } from "../../support/result.ts";
import type { Release, Slots } from "../../support/slots.ts";
import type { CallFailure } from "../codes.ts";
import { CODES } from "../codes.ts";
import { FIRST_WORDS_MS, gapBefore, WRITE_EVERY_MS } from "./cadence.ts";
import { fallbackOf } from "./fallback.ts";
import type { Pacer } from "./pacer.ts";
import { type Rendering, render } from "./pages.ts";
import { type CallParts, perform } from "./perform.ts";
import { claimOf, nextStep, type Step, wasPatched } from "./plan.ts";
import type { Recovery } from "./recovery.ts";
import { PERSIST_MS, remedyFor } from "./remedy.ts";

export interface WriterParts extends CallParts {
  log: Logger;
  pacer: Pacer;
  recovery: Recovery;
  /** One slot for each destination, so that its messages are sent in order. */
  destinationSlots: Slots;
  viewOf(post: StoredPost): View | undefined;
  /** Whether its view is a working one, without the cost of building it. */
  isWorking(post: StoredPost): boolean;
  giveWay?(): Promise<void>;
  onCall(step: Step, failure?: CallFailure): void;
  onLost(post: StoredPost, failure: CallFailure): void;
  onSettled(): void;
  onGone(id: string): void;
}

const backOff = (failures: number, first = SECOND, longest = 30 * SECOND): number =>
  Math.min(first * 2 ** (failures - 1), longest);

/** The one writer of a post. It compares the newest state with what the chat shows, makes one call, and looks again. */
export class Writer {
  /** When the writer next needs the process awake; undefined if it has nothing to do or waits for another writer. */
  due?: number;
  /** True while the chat may not yet show the post's newest state. */
  busy = true;
  readonly #id: string;
  readonly #parts: WriterParts;
  readonly #stop = new AbortController();
  #interruption = new AbortController();
  #rendering?: Rendering;
  /** The rendering of a very long post, which takes several slices of time. */
  #unfinished?: Gradual<Rendering>;
  #place?: { slot: Promise<Release | undefined>; leave?: AbortController };
  #failures = 0;
  #repeats = { code: undefined as number | undefined, count: 0 };
  #persistedMs = 0;
  /** Not stored: a later writer of the post learns each again from one refused call. */
  #hidesNumbers = false;
  #hidesCharts = false;
  #held: boolean;
  #willLook = false;
  /** A draft has begun, and no call has carried its first words yet. */
  #owesFirstWords = false;
  /** By the monotonic clock: no progress is written before then, so there is no use in rendering it. */
  #progressDueAt = 0;

  /** `resumed`: the post is left over from an earlier process, which may have put it on hold and raised an incident. */
  constructor(id: string, parts: WriterParts, resumed: boolean) {
    this.#id = id;
    this.#parts = parts;
    this.#held = resumed;
    this.due = parts.clock.now();
    queueMicrotask(() => void this.#writeUntilCurrent());
  }

  /** Marks the rendering as stale, because the post's content may have changed. */
  outdate(): void {
    this.#rendering = undefined;
    this.#unfinished = undefined;
    if (!this.busy) this.due = this.#parts.clock.now() + WRITE_EVERY_MS;
    this.busy = true;
  }

  /** If the post has reached a final state, cuts short the waits that only pace progress updates. */
  hurry(): void {
    // It looks once, after the caller's transaction has ended, however often that changed the post.
    if (!this.#willLook) queueMicrotask(() => this.#hurryIfFinal());
    this.#willLook = true;
  }

  #hurryIfFinal(): void {
    this.#willLook = false;
    try {
      const post = this.#parts.store.post(this.#id);
      if (!post || this.#parts.isWorking(post)) return;
      this.#queue(post);
    } catch {
      // The write loop will meet the same error, and log it.
    }
    this.#interruption.abort(ENDED);
  }

  showFirstWords(): void {
    this.#owesFirstWords = true;
    this.#interruption.abort(ENDED);
  }

  stop(): void {
    this.#stop.abort(ENDED);
    this.#interruption.abort(ENDED);
    this.#leave();
  }

  async #writeUntilCurrent(): Promise<void> {
    while (this.busy && !this.#stop.signal.aborted) {
      if (this.#interruption.signal.aborted) this.#interruption = new AbortController();
      try {
        await this.#advance();
      } catch (error) {
        this.#parts.log.error({ post: this.#id, error: messageOf(error) }, "a post could not be read or stored");
        this.busy = true;
        await this.#pause(backOff(++this.#failures), this.#stop.signal);
      }
    }
    this.#leave();
    this.#parts.onGone(this.#id);
  }

  async #advance(): Promise<void> {
    const { clock, pacer, giveWay } = this.#parts;
    if (!this.#rendering && (await this.#waitedToRender())) return;
    // Otherwise a card is rendered in the same pass as the commit that changed it.
    if (!this.#rendering) await giveWay?.();
    if (this.#stop.signal.aborted) return;
    const planned = this.#plan();
    if (this.#unfinished) return void (await this.#pause(0, this.#stop.signal));
    if (!planned) return this.#settle(WRITE_EVERY_MS);
    const claim = claimOf(planned);
    if (claim.urgent) {
      this.due = undefined;
      await this.#queue(planned.post);
    } else {
      this.#leave();
      if (!(await this.#waitOutGap(planned))) return;
    }
    this.due = clock.now();
    await giveWay?.();
    if (!(await pacer.admit(claim, claim.urgent ? this.#stop.signal : this.#interruption.signal))) return;
    const admittedAt = clock.monotonic();
    let step: Step | undefined;
    let failure: CallFailure | undefined;
    try {
      // The post may have changed during the wait. If so, the step is planned again.
      step = this.#rendering ? planned : this.#plan();
      if (!step || JSON.stringify(claimOf(step)) !== JSON.stringify(claim)) return;
      // Sending an entity shows what it was created with.
      if (step.action !== "send" || step.message.form !== "entity") this.#owesFirstWords = false;
      failure = await perform(step, this.#parts, this.#stop.signal);
      // Feishu accepts a patch that crosses a click, and then undoes it.
      if (step.action === "patch" && pacer.wasSuspendedSince(claim.target, admittedAt))
        this.#parts.store.changeMessage(step.message.id, { shown: null });
    } finally {
      pacer.finish(claim);
    }
    if (this.#stop.signal.aborted) return;
    this.#parts.onCall(step, failure);
    if (failure) return this.#recover(step, failure);
    this.#parts.recovery.succeeded(step, this.#held);
    this.#held = false;
    // Creating an entity or renewing a stream delivers nothing, so it does not reset the failure counts.
    if (step.action === "create" || step.action === "renew") return;
    this.#failures = 0;
    this.#repeats.count = 0;
    this.#persistedMs = 0;
    if (step.role === "page" && step.page.kind === "card" && step.page.working)
      this.#progressDueAt = admittedAt + WRITE_EVERY_MS;
  }

  async #waitedToRender(): Promise<boolean> {
    const { clock, store, isWorking } = this.#parts;
    const leftMs = this.#progressDueAt - clock.monotonic();
    const post = leftMs > 0 && !this.#owesFirstWords ? store.post(this.#id) : undefined;
    if (!post || !isWorking(post)) return false;
    this.#leave();
    await this.#pause(leftMs, this.#interruption.signal);
    return true;
  }

  /** False if the step is to be planned again: a long gap is waited out in pieces, as other news may end it sooner. */
  async #waitOutGap(step: Step): Promise<boolean> {
    const { signal } = this.#interruption;
    if (this.#owesFirstWords) return this.#pause(FIRST_WORDS_MS, signal);
    const sinceMs = this.#parts.clock.now() - step.message.writtenAt;
    // After the clock was set back, the stored time says nothing.
    const leftMs = sinceMs < 0 ? WRITE_EVERY_MS : gapBefore(step) - sinceMs;
    if (leftMs <= 0) return true;
    return (await this.#pause(Math.min(leftMs, WRITE_EVERY_MS), signal)) && leftMs <= WRITE_EVERY_MS;
  }

  /** Undefined if there is nothing to do, and while the rendering is unfinished. */
  #plan(): Step | undefined {
    const { store, clock, viewOf } = this.#parts;
    const post = store.post(this.#id);
    const begun = this.#unfinished;
    this.#unfinished = undefined;
    if (!post) return undefined;
    if (!this.#rendering) {
      const work = begun ?? render(post, viewOf(post), this.#hidesNumbers, this.#hidesCharts);
      this.#rendering = forOneSlice(work, clock);
      if (!this.#rendering) {
        this.#unfinished = work;
        return undefined;
      }
    }
    const messages = store.messages(post.id);
    for (;;) {
      const step = nextStep(post, messages, this.#rendering, clock.now());
      if (step === undefined && post.pending) this.#markDone(post);
      if (typeof step !== "number") return step;
      messages.push(
        store.unsynced(() => store.addMessage({ post: post.id, page: step, form: this.#formOf(post, step) })),
      );
    }
  }

  /** A card entity costs an extra call, so it is used only for a working card or a task's card, which may stream. */
  #formOf({ content }: StoredPost, page: number): StoredMessage["form"] {
    if (content && "key" in content) return "media";
    const mayStream = page === 0 && (content?.kind === "task" || this.#rendering?.working);
    return mayStream && this.#parts.recovery.hasCardKit ? "entity" : "inline";
  }

  async #recover(step: Step, failure: CallFailure): Promise<void> {
    const { clock, log, pacer, recovery, store } = this.#parts;
    const { code, retryAfterMs } = failure;
    const failures = ++this.#failures;
    this.#repeats = { code, count: this.#repeats.code === code ? this.#repeats.count + 1 : 1 };
    const remedy = remedyFor(step, failure, {
      now: clock.now(),
      failures: this.#repeats.count,
      persistedMs: this.#persistedMs,
      hidesNumbers: this.#hidesNumbers,
      hasFallback: fallbackOf(store, step.post) !== undefined,
    });
    const fields = { post: this.#id, task: step.post.task, call: step.action, code, reason: failure.message, remedy };
    log[["hold", "notice", "give_up"].includes(remedy) ? "error" : "warn"](fields, "Feishu did not take a message");
    recovery.apply(remedy, step, failure);
    if (remedy === "give_up") this.#parts.onLost(step.post, failure);
    const claim = claimOf(step);
    if (retryAfterMs) pacer.block(claim.api, retryAfterMs);
    else if (CODES.rate.has(code)) pacer.block(claim.target, SECOND);
    if (remedy === "mask_numbers") this.#hidesNumbers = true;
    if (remedy === "without_charts") this.#hidesCharts = true;
    if (["mask_contacts", "mask_numbers", "without_charts"].includes(remedy)) this.#rendering = undefined;
    const untilOutdated = claim.urgent ? this.#stop.signal : this.#interruption.signal;
    if (remedy === "hold") {
      this.#held = true;
      await this.#pause(backOff(this.#repeats.count, MINUTE, 15 * MINUTE), this.#stop.signal);
    } else if (remedy === "retry") {
      await this.#pause(retryAfterMs ?? backOff(failures), untilOutdated);
    } else if (remedy === "persist") {
      await this.#persist(step, failure, untilOutdated);
    } else if (remedy === "drop" || remedy === "give_up") {
      const hasChangedMeanwhile = !this.#rendering;
      if (hasChangedMeanwhile) return void (await this.#pause(backOff(failures), this.#interruption.signal));
      this.#markDone(step.post);
      await this.#settle(backOff(failures));
    }
  }

  /** Failed calls may be metered too, so the wait grows with the time that has been waited. */
  async #persist(step: Step, failure: CallFailure, signal: AbortSignal): Promise<void> {
    const waitMs = Math.max(failure.retryAfterMs ?? backOff(this.#failures), Math.round(this.#persistedMs / 10));
    if (this.#persistedMs >= PERSIST_MS.alert) this.#parts.recovery.reportDelay(step, failure);
    // The fault may lie in this post alone, so it does not keep later ones waiting for long.
    if (step.role === "leftover" || this.#persistedMs >= PERSIST_MS.asInline) this.#leave();
    if (await this.#pause(waitMs, signal)) this.#persistedMs += waitMs;
  }

  #markDone({ id, content }: StoredPost): void {
    const { store, clock } = this.#parts;
    // A click can undo a patch, and the card then has to be drawn again.
    const isSpent = content?.kind === "view" && !store.messages(id).some(wasPatched);
    const done = { pending: false, updatedAt: clock.now(), ...(isSpent && { content: null }) };
    store.unsynced(() => store.changePost(id, done));
  }

  /** The writer of a working card stays for `lingerMs`, so that all the redraws in that time cost one rendering. */
  async #settle(lingerMs: number): Promise<void> {
    this.busy = false;
    this.due = undefined;
    this.#leave();
    this.#parts.onSettled();
    if (this.#rendering?.working) await sleep(this.#parts.clock, lingerMs, this.#interruption.signal);
  }

  #pause(ms: number, signal: AbortSignal): Promise<boolean> {
    this.due = this.#parts.clock.now() + ms;
    return sleep(this.#parts.clock, ms, signal);
  }

  #queue({ to }: StoredPost): Promise<unknown> {
    if (!this.#place) {
      const { destinationSlots } = this.#parts;
      const key = JSON.stringify(to);
      const leave = destinationSlots.demand(key) > 0 ? new AbortController() : undefined;
      this.#place = { leave, slot: destinationSlots.acquire(key, 1, leave?.signal) };
    }
    return this.#place.slot;
  }

  #leave(): void {
    this.#place?.leave?.abort(ENDED);
    void this.#place?.slot.then((release) => release?.());
    this.#place = undefined;
  }
}
