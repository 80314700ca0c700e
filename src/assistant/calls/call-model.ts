import type { z } from "zod";
import { completeWithin } from "../../models/concurrency.ts";
import { explainFailure } from "../../models/explain.ts";
import type { Completion, ModelFailure, ModelMessage, ModelRequest } from "../../models/model.ts";
import { toolNames } from "../../models/refused-tools.ts";
import { MINUTE } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, type Result } from "../../support/result.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { budgetFor } from "./budget.ts";
import { type Job, JSON_END, readReply } from "./frame.ts";
import { notingTries } from "./note-call.ts";
import { TRAILER_END } from "./self-check.ts";
import { CALL_WORDING } from "./wording.ts";

export interface CallFailure {
  kind: ModelFailure["kind"] | "no_model" | "over_budget";
  /** A clause for the asker. */
  reason: string;
  /** With `over_budget`: which limit, and what to do, in whole sentences. */
  refusal?: string;
}

/** Every call to the assistant's model goes through here, and so past the budget. */
export async function callModel(
  work: PhaseWork,
  purpose: Job | "draft",
  { mayBeEmpty, ...request }: Omit<ModelRequest, "onSpend"> & { mayBeEmpty?: boolean },
): Promise<Result<Completion, CallFailure>> {
  const { clock, log } = work.services;
  const { model } = work.abilities;
  const say = work.say(CALL_WORDING);
  if (!model) return fail({ kind: "no_model", reason: say.noModel });
  if (work.signal.aborted) return fail({ kind: "cancelled", reason: say.tooSlow });
  const onSpend = work.spender(purpose);
  const onQueued = (admission: Promise<unknown>): void => void work.conditions.deadline.excluding(admission);
  const onTried = notingTries(work, "assistant", mayBeEmpty);
  const ending = purpose === "draft" ? TRAILER_END : JSON_END;
  // Grading sits between every two exchanges, and plain rules can do it.
  const ms = purpose === "grade" ? MINUTE : LIMITS.draftMs;
  const { signal } = work;
  const paid = await budgetFor(work, "answering")(model.quote(request), () =>
    completeWithin(model, { ...request, ending, onSpend, onQueued, onTried }, { clock, ms, signal }),
  );
  if (!paid.ok) return fail({ kind: "over_budget", reason: say.noRoom, refusal: paid.error });
  const reply = paid.value;
  if (reply.ok) {
    const { refusedTools } = reply.value;
    if (refusedTools) work.commit(() => work.warn(say.toolsRefused(toolNames(refusedTools))));
    return reply;
  }
  const { kind, detail } = reply.error;
  if (!work.conditions.halt.aborted)
    log.warn({ task: work.task.id, purpose, kind, detail }, "the assistant's model failed");
  return fail({ kind, reason: kind === "cancelled" ? say.tooSlow : work.say(explainFailure(reply.error)) });
}

/** What the model wrote, with secrets taken out of every string but the JSON around them left whole. */
export function redactDeep<Value>(work: PhaseWork, value: Value): Value {
  if (value === undefined) return value;
  const json = JSON.stringify(value, (_, item: unknown) =>
    typeof item === "string" ? work.services.redact(item, "certain").text : item,
  );
  return JSON.parse(json) as Value;
}

export const readJudgement = <Shape>(work: PhaseWork, schema: z.ZodType<Shape>, output: string): Shape | undefined =>
  redactDeep(work, readReply(schema, output));

export async function judge<Shape>(
  work: PhaseWork,
  job: Job,
  messages: ModelMessage[],
  schema: z.ZodType<Shape>,
): Promise<Result<Shape, "down" | "unusable">> {
  const reply = await callModel(work, job, {
    messages,
    json: true,
    thinking: job === "grade" || job === "compare" || job === "asked" ? "off" : "brief",
  });
  if (!reply.ok) return fail("down");
  const value = readJudgement(work, schema, reply.value.message.content);
  return value === undefined ? fail("unusable") : { ok: true, value };
}
