import type { Alerts } from "../../chat/alerts.ts";
import type { LostPost, Outbox, Write } from "../../chat/outbox.ts";
import type { View } from "../../chat/view.ts";
import type { Database } from "../../store/database.ts";
import { OutboxStore, type StoredMessage } from "../../store/outbox.ts";
import { type Clock, onAbort, SECOND } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import { Slots } from "../../support/slots.ts";
import type { FeishuClient } from "../client.ts";
import { CODES } from "../codes.ts";
import { explain } from "../failures.ts";
import { Backlog, type Undelivered } from "./backlog.ts";
import { Pacer } from "./pacer.ts";
import { cardTarget, wasPatched } from "./plan.ts";
import { Recovery } from "./recovery.ts";
import { Writer, type WriterParts } from "./writer.ts";

interface OutboxOptions {
  db: Database;
  clock: Clock;
  client: FeishuClient;
  log: Logger;
  alerts: Alerts;
  viewOfTask(chat: string, task: string): View | undefined;
  isRunning(task: string): boolean;
  giveWay?(): Promise<void>;
  onWrite?(write: Write): void;
  /** After a crash it may be called again for the same post. */
  onLost?(post: LostPost): void;
}

export interface FeishuOutbox extends Outbox {
  /** Resumes what is unsent. Nothing leaves before this, or after `signal` is aborted. */
  start(signal: AbortSignal): void;
  /** When the process should be awake for the outbox, or undefined when nothing is pending. */
  nextDue(): number | undefined;
  undelivered(): Undelivered | undefined;
  /** Resolves when nothing is pending, or when `signal` is aborted; what is left is sent after the next start. */
  flush(signal: AbortSignal): Promise<void>;
  /** Deletes delivered posts that have not changed since `before`. */
  prune(before: number): void;
}

// The time given to a click's answer to reach Feishu. A sooner write to a card entity is refused with 200810 and tried
// again, but one to an ordinary card may be undone without a word, so that waits longer.
const CLICK_ANSWER_MS = { entity: 300, other: SECOND };

export function createOutbox(options: OutboxOptions): FeishuOutbox {
  const { db, clock, client, log, alerts, viewOfTask, isRunning, giveWay, onWrite, onLost } = options;
  const store = new OutboxStore(db);
  const writers = new Map<string, Writer>();
  const backlog = new Backlog(clock, writers);
  const flushes = new Set<() => void>();
  let running = false;

  function endFlushes(): void {
    if (flushes.size > 0 && ![...writers.values()].some((writer) => writer.busy)) for (const end of flushes) end();
  }

  const parts: WriterParts = {
    store,
    client,
    clock,
    log,
    pacer: new Pacer(clock),
    recovery: new Recovery(store, alerts, clock),
    destinationSlots: new Slots(),
    viewOf({ id, chat, task, content }) {
      if (content?.kind === "task") return viewOfTask(chat, task ?? id);
      return content?.kind === "view" ? content.view : undefined;
    },
    isWorking({ id, task, content }) {
      if (content?.kind === "task") return isRunning(task ?? id);
      return content?.kind === "view" && content.view.working === true;
    },
    giveWay,
    onCall(step, failure) {
      const { post, action, message, role } = step;
      backlog.noteCall(step, failure !== undefined);
      if (role === "page")
        onWrite?.({ post: post.id, action, form: message.form, failure: failure && explain(failure) });
    },
    onLost: ({ id, chat, to }, { code }) => onLost?.({ id, chat, to, hasLeft: CODES.notInChat.has(code) }),
    onSettled: endFlushes,
    onGone(id) {
      writers.delete(id);
      endFlushes();
    },
  };

  /** The writer reads the store in a microtask, so only after the caller's transaction has committed or rolled back. */
  function wake(id: string, cause: "stored" | "redrawn" | "resumed"): void {
    if (!running) return;
    const writer = writers.get(id);
    if (!writer) return void writers.set(id, new Writer(id, parts, cause === "resumed"));
    writer.outdate();
    if (cause === "stored") writer.hurry();
  }

  /** The click may have been made before the last patch. Answering it then puts the card back as it was. */
  function patchAgain({ id, post }: StoredMessage): void {
    if (!store.post(post)?.content) return;
    store.unsynced(() => {
      store.markPending(post);
      store.changeMessage(id, { shown: null });
    });
    wake(post, "stored");
  }

  return {
    post(post) {
      if (store.add(post, clock.now())) wake(post.id, "stored");
    },
    revise(id, view) {
      if (view) store.changePost(id, { pending: true, content: { kind: "view", view } });
      else store.markPending(id);
      wake(id, "stored");
    },
    redraw(id, news) {
      wake(id, "redrawn");
      if (news === "first words") writers.get(id)?.showFirstWords();
    },
    clicked(message) {
      const row = store.rowOf(message);
      if (!row) return () => {};
      if (wasPatched(row)) patchAgain(row);
      return parts.pacer.suspend(cardTarget(row.id), CLICK_ANSWER_MS[row.form === "entity" ? "entity" : "other"]);
    },
    postOf: (chat, message) => store.postOf(chat, message),
    forget(chat, task, farewell) {
      for (const id of store.forget(chat, task, farewell)) writers.get(id)?.outdate();
    },
    undelivered: () => backlog.undelivered(),
    prune: (before) => store.prune(before),
    start(signal) {
      running = true;
      onAbort(signal, () => {
        running = false;
        for (const writer of writers.values()) writer.stop();
      });
      for (const id of store.pendingIds()) wake(id, "resumed");
    },
    nextDue() {
      // For work in progress the alarm is only a safety net, so it is set at least a second ahead.
      const soon = clock.now() + SECOND;
      if (!running) return store.pendingIds().length > 0 ? soon : undefined;
      const busy = [...writers.values()].filter((writer) => writer.busy);
      if (busy.length === 0) return undefined;
      const due = busy.reduce((first, writer) => Math.min(first, writer.due ?? first), Number.POSITIVE_INFINITY);
      return Number.isFinite(due) ? Math.max(due, soon) : soon;
    },
    flush(signal) {
      return new Promise((resolve) => {
        if (signal.aborted) return resolve();
        const end = (): void => {
          flushes.delete(end);
          stopListening();
          resolve();
        };
        const stopListening = onAbort(signal, end);
        flushes.add(end);
        endFlushes();
      });
    },
  };
}
