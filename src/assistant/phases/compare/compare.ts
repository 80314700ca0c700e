import { completeWithin } from "../../../models/concurrency.ts";
import { explainFailure } from "../../../models/explain.ts";
import type { Model, Spend } from "../../../models/model.ts";
import type { Availability } from "../../../reasoning/availability.ts";
import type { Body } from "../../../reasoning/records.ts";
import type { TaskState } from "../../../store/task-state.ts";
import { abridge } from "../../../support/abridge.ts";
import { MINUTE } from "../../../support/clock.ts";
import { fail, ok, type Result } from "../../../support/result.ts";
import { excerpt } from "../../../support/text.ts";
import { budgetFor, overBudget } from "../../calls/budget.ts";
import { judge } from "../../calls/call-model.ts";
import { framed } from "../../calls/frame.ts";
import { notingTries } from "../../calls/note-call.ts";
import { anonymous } from "../../context/anonymous.ts";
import { gatherContext } from "../../context/gather.ts";
import { requestOf } from "../../context/job-input.ts";
import { nowItem } from "../../context/now.ts";
import { picturesOf } from "../../context/read.ts";
import { reopen } from "../../rounds/open.ts";
import { type ReportedUsage, withReported } from "../../rounds/reported-usage.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { apiAdvisors, secondModelOf } from "../second-model.ts";
import { PHASE_WORDING } from "../wording.ts";
import { blindMessages, compareMessages, compareReply } from "./prompt.ts";

type SecondAnswer = NonNullable<TaskState["secondAnswer"]>;

// Leaves a minute of the phase for the comparison.
const ANSWER_MS = 2 * MINUTE;
const COMPARED_CHARACTERS = 4000;

/** The conversation, the material and the sources, but nothing that shows how the draft answered. */
function blindQuestion(work: PhaseWork): string {
  const told = gatherContext(work).filter(({ mayLeave, source }) => mayLeave && source !== "workings");
  return anonymous(work, framed([...told, nowItem(work)], requestOf(work)));
}

async function askBlind(
  work: PhaseWork,
  model: Model,
  availability: Availability[],
): Promise<Result<SecondAnswer, string>> {
  const { clock, redact } = work.services;
  let usage: ReportedUsage;
  const onSpend = (spend: Spend): void => {
    usage = withReported(usage, spend);
    work.spender("second_opinion")(spend);
  };
  const messages = blindMessages(blindQuestion(work), model.sees ? await picturesOf(work) : []);
  const onTried = notingTries(work, "second_model");
  const paid = await budgetFor(work, "consulting")(model.quote({ messages }), () =>
    completeWithin(
      model,
      { messages, thinking: "brief", onSpend, onTried },
      { clock, ms: ANSWER_MS, signal: work.signal },
    ),
  );
  if (!paid.ok) return paid;
  const reply = paid.value;
  if (!reply.ok) return fail(work.say(explainFailure(reply.error)));
  const { provider, message } = reply.value;
  const answer = redact(abridge(message.content, COMPARED_CHARACTERS), "certain").text.trim();
  if (!/[\p{L}\p{N}]/u.test(answer)) return fail(work.say(PHASE_WORDING).compare.empty);
  const { id = provider, title = provider } = apiAdvisors(availability).find((one) => one.provider === provider) ?? {};
  return ok({ by: { advisor: id, title, provider, model: reply.value.model }, answer, usage });
}

function settle(work: PhaseWork, finding: Omit<Body<"second_opinion">, "kind" | "conclusion">): void {
  const conclusion = work.answer?.conclusion.id ?? "";
  const { id } = work.record({ kind: "second_opinion", conclusion, ...finding });
  if (finding.agree === false) {
    const words = excerpt(finding.reason ?? "", 200);
    reopen(work, { trigger: "second_opinion", by: "model", words }, [{ kind: "record", reference: id }]);
    return;
  }
  work.dropSecondOpinion();
  work.patch({ secondAnswer: undefined });
}

async function weighAgainstDraft(work: PhaseWork, second: SecondAnswer): Promise<void> {
  const { claim = "", text } = work.draft;
  const input = {
    request: abridge(requestOf(work), COMPARED_CHARACTERS),
    claim,
    answer: abridge(text, COMPARED_CHARACTERS),
    other_answer: second.answer ?? "",
  };
  const judged = await judge(work, "compare", compareMessages(input, work.task.language), compareReply);
  const comparison = judged.ok ? judged.value : { agree: null, reason: work.say(PHASE_WORDING).compare.unusable };
  work.commit(() => settle(work, { ...second, ...comparison }));
}

/** The second opinion. The answer is already shown, and whatever fails here leaves it as it was. */
export async function compare(work: PhaseWork): Promise<void> {
  const { roster, clock } = work.services;
  if (work.state.secondAnswer) return weighAgainstDraft(work, work.state.secondAnswer);
  const availability = await roster.availability(work.task.language, work.policy.mode);
  const model = secondModelOf(work, availability);
  const isStale = (work.task.expiresAt ?? 0) < clock.now();
  if (!model || isStale || (await overBudget(work, "consulting"))) return work.commit(() => work.dropSecondOpinion());
  const second = await askBlind(work, model, availability);
  if (!second.ok) return work.commit(() => settle(work, { agree: null, reason: second.error }));
  work.commit(() => {
    work.patch({ secondAnswer: second.value });
    work.progressed();
  });
  return weighAgainstDraft(work, second.value);
}
