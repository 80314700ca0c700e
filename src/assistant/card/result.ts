// The card of a task that has ended, or waits for a person.

import type { Block, Button, View } from "../../chat/view.ts";
import { planExchangeOf } from "../../protocol/state.ts";
import { missingAmong } from "../../reasoning/plan.ts";
import { looksAgain } from "../../reasoning/projection.ts";
import { mayAskOthers, mayValidate } from "../actions/reconsider.ts";
import { awaitsEvidence } from "../actions/waiting.ts";
import { tidied } from "../rounds/advice.ts";
import type { Answer } from "../task/answer.ts";
import { correctionOf } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { button, buttons, list, markdown, note } from "./blocks.ts";
import { charts } from "./charts.ts";
import { dispute } from "./dispute.ts";
import { footerOf, headerOf } from "./header.ts";
import { inert } from "./inert.ts";
import { notices, toolsRun } from "./notices.ts";
import { advised, confidenceOf, earlierAnswer, type Tentative } from "./tentative.ts";
import { markerBlock, trail } from "./trail.ts";
import { why } from "./why.ts";
import { CARD_WORDING } from "./wording.ts";

/** Agreement is no proof, so it gets one quiet line. A check that failed gets none. */
function agreement(handle: TaskHandle): string | undefined {
  const second = handle.answer?.secondOpinion;
  if (!second?.agree || !second.by) return undefined;
  const say = handle.say(CARD_WORDING).footer;
  return (second.sameProvider ? say.sameVendorAgrees : say.agrees)(second.by.title);
}

export function plainView(handle: TaskHandle): View {
  const blocks = [
    ...markdown(handle.answer?.text),
    ...charts(handle),
    ...notices(handle),
    ...note(agreement(handle)),
    ...buttons(correctionOf(handle) ? [] : [button(handle, "askOthers", "small")]),
  ];
  return { blocks: blocks.map(inert) };
}

function concluded(handle: TaskHandle, answer: Answer): Block[] {
  const say = handle.say(CARD_WORDING);
  const verdict = answer.verdict && looksAgain(answer.round) ? say.verdict[answer.verdict] : undefined;
  const unsaid = (items: string[] | undefined): string[] | undefined =>
    items?.filter((item) => !answer.text.includes(item));
  const opening = verdict && answer.reason ? say.labelled(verdict, answer.reason) : verdict;
  return [
    ...(opening ? [{ kind: "text", style: "strong", text: opening } as const] : []),
    ...markdown(answer.report),
    ...markdown(answer.text),
    ...charts(handle),
    ...list(say.risks, unsaid(answer.conclusion.body.risks)),
    ...list(say.leftToUser, unsaid(answer.leftToUser)),
    ...list(say.unverified, answer.validation?.passed ? undefined : unsaid(answer.unverified)),
  ];
}

/** What to show where the last round came to no conclusion. An open disagreement shows its positions instead. */
function unconcluded(handle: TaskHandle): Tentative | undefined {
  if (handle.rounds.at(-1)?.disputes.length) return undefined;
  const draft = { label: handle.say(CARD_WORDING).unreviewedDraft, text: handle.state.draft?.text };
  return advised(handle) ?? earlierAnswer(handle) ?? draft;
}

/** Why no advisor's answer is here, and what the user can do. */
function whyUnreviewed(handle: TaskHandle): string | undefined {
  const { state, task, round } = handle;
  if (state.phase !== "review" || (task.status !== "done" && task.status !== "failed")) return undefined;
  const say = handle.say(CARD_WORDING);
  if (round.asked.length > 0) return say.tryAgain;
  const { plan, availability = [] } = round.plans.at(-1)?.body ?? {};
  if (plan?.suppressed) return plan.reason;
  const warnsOfObstacle = availability.some(({ reason }) => reason && state.warnings.includes(reason));
  const warnsOfNamedAdvisors = missingAmong(round.assessment.body.prefer ?? [], availability).length > 0;
  return warnsOfObstacle || warnsOfNamedAdvisors ? undefined : say.nobodyToAsk;
}

/** Without the model to merge them into the answer, the follow-ups' replies would otherwise go unseen. */
function unmergedReplies(handle: TaskHandle, answer: Answer): string[] {
  const replies = handle.consultations().flatMap((consultation) => {
    const from = planExchangeOf(consultation.state);
    if (from === undefined || consultation.notes.opinion?.forUser) return [];
    const exchanges = handle.services.consultations.exchangesOf(consultation.id).slice(from);
    return exchanges.map((exchange) => tidied(handle, consultation, exchange.answer));
  });
  return [...new Set(replies)].filter((reply) => !answer.text.includes(reply));
}

function folds(handle: TaskHandle, answer: Answer | undefined, shown: string | undefined): Block[] {
  const { draft } = handle.state;
  if (!draft) return [];
  const say = handle.say(CARD_WORDING).fold;
  const fold = (title: string, blocks: Extract<Block, { kind: "fold" }>["blocks"]): Block[] =>
    blocks.length > 0 ? [{ kind: "fold", title, blocks }] : [];
  const additions = answer?.byRules && answer.basis === "reviewed" ? unmergedReplies(handle, answer) : [];
  const workings = answer?.basis === "local_review" && !answer.byRules ? answer.conclusion.body.rationale : undefined;
  const showsDraft = shown === draft.text && handle.round.disputes.length === 0;
  return [
    ...fold(say.additions, additions.flatMap(markdown)),
    ...fold(say.localReview, workings ? [{ kind: "text", text: workings }] : []),
    ...fold(say.firstDraft(confidenceOf(handle)), showsDraft ? [] : markdown(draft.text)),
  ];
}

function actions(handle: TaskHandle): Button[] {
  const judging = [
    button(handle, "solved", handle.answer?.validation ? undefined : "primary"),
    button(handle, "unsolved"),
  ];
  return [
    ...(mayValidate(handle) ? judging : []),
    ...(mayAskOthers(handle) ? [button(handle, "askAfresh")] : []),
    ...(handle.task.status === "waiting_user" ? [button(handle, "stop")] : []),
    ...(handle.state.round ? [button(handle, "explain")] : []),
  ];
}

export function resultView(handle: TaskHandle): View {
  const say = handle.say(CARD_WORDING);
  const round = handle.rounds.at(-1);
  const answer = round?.decision && handle.answer;
  const tentative = answer ? undefined : unconcluded(handle);
  const markers = handle.services.consultations.markersOf(handle.task.id);
  const closing = markers.find(({ assessment, consultation }) => assessment === round?.assessment.id && !consultation);
  const body: Block[] = [
    ...(answer ? concluded(handle, answer) : []),
    ...(tentative?.text ? [...note(tentative.label), ...markdown(tentative.text)] : []),
    ...(answer ? [] : charts(handle)),
    ...dispute(handle),
    ...(awaitsEvidence(handle) ? [{ kind: "text", text: say.replyWithEvidence } as const] : []),
    ...notices(handle),
    ...toolsRun(handle),
    ...note(answer?.validation?.by === "tool" && answer.validation.passed ? say.validatedByTool : undefined),
  ];
  const grounds = [...(round ? [why(handle), whyUnreviewed(handle)] : []), footerOf(handle)];
  return {
    header: headerOf(handle),
    blocks: [
      ...body.map(inert),
      ...(body.length > 0 ? [{ kind: "divider" } as const] : []),
      ...markerBlock(handle, closing),
      ...note(grounds.filter(Boolean).join("\n")).map(inert),
      ...trail(handle, markers),
      ...folds(handle, answer, (answer ?? tentative)?.text).map(inert),
      ...buttons(actions(handle)),
    ],
  };
}
