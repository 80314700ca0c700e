// What a card that has stopped working may claim. Who reviewed comes from the records, and from nowhere else.

import type { View } from "../../chat/view.ts";
import { looksAgain } from "../../reasoning/projection.ts";
import { SECOND } from "../../support/clock.ts";
import { yuan } from "../../support/text.ts";
import { localDay } from "../../support/time-zone.ts";
import { awaitsEvidence } from "../actions/waiting.ts";
import type { TaskHandle } from "../task/handle.ts";
import { CARD_WORDING } from "./wording.ts";

type Header = NonNullable<View["header"]>;

const green = (title: string): Header => ({ tone: "green", title });
const orange = (title: string): Header => ({ tone: "orange", title });

const reviewerNames = (handle: TaskHandle): string =>
  handle.say(CARD_WORDING).list(handle.answer?.reviewers.map(({ title }) => title) ?? []);

export function headerOf(handle: TaskHandle): Header {
  const say = handle.say(CARD_WORDING).header;
  const { task, answer } = handle;
  if (task.status === "cancelled") return { tone: "grey", title: say.stopped };
  if (task.status === "expired") return { tone: "grey", title: say.expired };
  if (task.status === "waiting_user") return orange(awaitsEvidence(handle) ? say.awaitsEvidence : say.awaitsApproval);
  if (task.status === "done" && handle.round.standing === "disputed") return orange(say.endedUndecided);
  if (task.status === "failed" || !answer) return orange(say.failed);
  if (answer.validation?.passed === false) return orange(say.notSolved);
  if (answer.basis === "reused") return answer.blocked ? orange(say.notDone) : green(say.reused);
  if (answer.basis === "opinion") return orange(say.opinion);
  const names = reviewerNames(handle);
  if (!names) return orange(say.unreviewed);
  if (answer.validation?.passed) return green(say.solved(names));
  if (answer.blocked || answer.unmet) return orange(say.planReviewed(names));
  // Plain rules give no verdict at all, which leaves something undecided only where an answer was disputed.
  const undecided = answer.verdict === "undecided" && (Boolean(answer.reason) || looksAgain(answer.round));
  if (undecided) return orange(say.undecided(names));
  return green(answer.verdict === "correct" && looksAgain(answer.round) ? say.corrects(names) : say.reviewed(names));
}

function reviewLine(handle: TaskHandle): string | undefined {
  const say = handle.say(CARD_WORDING).footer;
  const { answer } = handle;
  const names = reviewerNames(handle);
  // The label of an earlier round's answer says who reviewed that.
  if (answer && !handle.round.decision && names) return undefined;
  if (names) return answer?.independentReviews ? say.reviewedBy(names) : say.sameVendor(names);
  const heard = handle.rounds.at(-1)?.asked.filter(({ consultation }) => consultation?.body.status === "completed");
  if (heard?.length) return say.unconcluded(handle.say(CARD_WORDING).list(heard.map(({ title }) => title)));
  const prior = handle.read("conclusion", answer?.reuses);
  return prior
    ? say.reuses(localDay(Date.parse(prior.recorded_at), handle.services.settings.timeZone))
    : say.unreviewed;
}

export function footerOf(handle: TaskHandle): string {
  const { id, tokens, state } = handle.task;
  const seconds = handle.say(CARD_WORDING).footer.seconds(Math.max(1, Math.round(state.workedMs / SECOND)));
  const cost = handle.task.yuan > 0 ? yuan(handle.task.yuan) : tokens > 0 && `${tokens} tokens`;
  return [reviewLine(handle), seconds, cost, id].filter(Boolean).join(" · ");
}
