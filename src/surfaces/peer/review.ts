import type { Submission } from "../../advisors/peer/wire.ts";
import type { Advisor, Roster } from "../../advisors/roster.ts";
import { consultationStatusOf } from "../../advisors/status.ts";
import type { Answer, Conversation, ExchangeFailure, ExchangeListener, Question } from "../../advisors/transport.ts";
import { type ReserveContext, withReservation } from "../../assistant/calls/reserve.ts";
import type { HandOff } from "../../hand-off/port.ts";
import type { Spend } from "../../models/model.ts";
import type { PolicyFor } from "../../settings/policy.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Shared } from "../../store/shared.ts";
import { onAbort } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import type { Mode } from "../../vocabulary/reasoning.ts";

export interface ReviewContext extends ReserveContext {
  roster: Roster;
  shared: ReserveContext["shared"] & Pick<Shared, "addSpend" | "noteOutcome">;
  policyFor: PolicyFor;
  redact: Redactor;
  timing: Settings["timing"];
  handOff?: Pick<HandOff, "ask">;
}

export interface Review {
  question: Question;
  /** In order of preference. */
  advisors: Advisor[];
  /** The advisor's conversation to continue. When it is set, `advisors` holds only that advisor. */
  resume?: string;
  onProgress(moreCharacters: number): void;
  /** Only what a transport reported: the asker puts it in a record. */
  onSpend(spend: Spend): void;
}

export type Reviewed = Result<Answer & { advisor: string; provider: string }, ExchangeFailure>;

const HAND_OFFS = 3;
const NO_ROOM = fail<ExchangeFailure>({ kind: "unavailable", detail: "the peer's daily budget has no room for this" });
const CANCELLED = fail<ExchangeFailure>({ kind: "cancelled", detail: "cancelled" });

/**
 * This instance's own advisors that can be asked now. Peers are left out, so a question cannot loop between instances.
 */
export async function ownAdvisors(roster: Roster, mode: Mode, follows?: Submission["follows"]): Promise<Advisor[]> {
  const availability = await roster.ownAvailability(mode);
  const idleFirst = availability.toSorted((a, b) => Number(roster.isBusy(a.id)) - Number(roster.isBusy(b.id)));
  return idleFirst.flatMap(({ id, status }) => {
    // A follow-up still goes to a rate-limited advisor: the asker needs its rate-limit error to know to wait and retry.
    const fits = follows
      ? id === follows.advisor && ["available", "rate_limited"].includes(status)
      : status === "available";
    return (fits && roster.get(id)) || [];
  });
}

/** One exchange, given up after `silenceMs` without new text. */
async function exchange(
  conversation: Conversation,
  review: Review,
  silenceMs: number,
  { shared, clock, log }: ReviewContext,
  signal: AbortSignal,
): Promise<Result<Answer, ExchangeFailure>> {
  const release = await conversation.admit?.(signal);
  const controller = new AbortController();
  const stopListening = onAbort(signal, () => controller.abort());
  let stopTiming = clock.after(silenceMs, () => controller.abort());
  let seen = 0;
  const listener: ExchangeListener = {
    sent() {},
    receipt() {},
    progress(characters) {
      if (characters <= seen) return;
      review.onProgress(characters - seen);
      seen = characters;
      stopTiming();
      stopTiming = clock.after(silenceMs, () => controller.abort());
    },
    spend(spend) {
      if (!spend.estimated) review.onSpend(spend);
      shared
        .addSpend({ ...spend, purpose: "peer" })
        .catch((error: unknown) => log.error({ error: messageOf(error) }, "spend for a peer was not stored"));
    },
  };
  const result = await conversation.ask(review.question, listener, controller.signal);
  release?.();
  stopTiming();
  stopListening();
  const wasSilent = !result.ok && controller.signal.aborted && !signal.aborted;
  return wasSilent ? fail({ kind: "timeout", detail: "no answer in time" }) : result;
}

async function consult(
  advisor: Advisor,
  review: Review,
  silenceMs: number,
  context: ReviewContext,
  signal: AbortSignal,
): Promise<Result<Answer, ExchangeFailure>> {
  const release = await context.roster.acquire(advisor.id, signal);
  if (!release) return CANCELLED;
  const yuan = advisor.connection.quote?.(review.question) ?? 0;
  const claim = { yuan, purpose: "consulting", dailyBudgetYuan: context.policyFor().dailyBudgetYuan } as const;
  const conversation = advisor.connection.open(review.resume);
  try {
    for (let handOffs = 0; ; handOffs++) {
      await conversation.ready?.(signal);
      const paid = await withReservation(context, claim, { signal }, () =>
        exchange(conversation, review, silenceMs, context, signal),
      );
      if (!paid.ok) return NO_ROOM;
      const result = paid.value;
      const challenge = result.ok ? undefined : result.error.challenge;
      if (!challenge) return result;
      if (!context.handOff || handOffs === HAND_OFFS) {
        await challenge.dismiss();
        return result;
      }
      const solved = await context.handOff.ask(
        { advisor: { id: advisor.id, title: advisor.title, translatedTitle: advisor.translatedTitle }, challenge },
        signal,
      );
      if (!solved) return result;
    }
  } finally {
    release();
    await conversation.close?.();
  }
}

/** Asks each advisor in turn until one answers. */
export async function review(request: Review, context: ReviewContext, signal: AbortSignal): Promise<Reviewed> {
  const patienceMs = context.timing.pollMs * context.timing.pollLimit;
  let outcome: Reviewed = fail({ kind: "unavailable", detail: "no advisor is available" });
  for (const advisor of request.advisors) {
    // An advisor may be silent for half of the time that an asker usually waits, leaving the other half for the next.
    const silenceMs = advisor === request.advisors.at(-1) ? LIMITS.exchangeMs : patienceMs / 2;
    const result = await consult(advisor, request, silenceMs, context, signal);
    if (signal.aborted) return CANCELLED;
    // The advisor was not asked, so this does not count against it.
    if (result === NO_ROOM) return NO_ROOM;
    const { id, provider } = advisor;
    if (result.ok) {
      outcome = ok({ ...result.value, advisor: id, provider });
      const answered = result.value.text.trim() !== "";
      await context.shared.noteOutcome({ advisor: id, status: answered ? "completed" : "empty" });
      if (answered) break;
    } else {
      const { kind, detail, retryAfterSeconds } = result.error;
      outcome = fail({ kind, detail: `${id}: ${detail}`, retryAfterSeconds });
      const status = consultationStatusOf(kind);
      const diagnostic = context.redact(detail).text;
      await context.shared.noteOutcome({ advisor: id, status, retryAfterSeconds, failureKind: kind, diagnostic });
    }
  }
  return outcome;
}
