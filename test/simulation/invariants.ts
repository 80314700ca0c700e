import { FEISHU_WORDING } from "../../src/feishu/wording.ts";
import { withoutMarkers } from "../../src/protocol/markers.ts";
import { check } from "../../src/surfaces/capabilities/table.ts";
import { PRIVATE, SEAL } from "./cast.ts";
import { eachDueTimeOnce } from "./schedules.ts";
import type { World } from "./world.ts";

type Findings = Iterable<string> | AsyncIterable<string>;

const tasksOf = ({ disk }: World) =>
  disk.rows("select * from tasks").map((task) => ({ ...task, state: JSON.parse(task.state) }));

const markersOf = ({ disk }: World, task: string) =>
  disk
    .rows("select * from markers where task = ? order by seq", task)
    .map(({ assessment, run, marker }) => ({ assessment, run, ...JSON.parse(marker) }));

const bodiesOf = ({ disk }: World, task: string, kind: string) =>
  disk
    .rows("select body from records where task = ? and kind = ? order by seq", task, kind)
    .map(({ body }) => JSON.parse(body));

/** A scheduled question's origin is no message. */
const isRecalled = ({ feishu }: World, origin: string) => origin.startsWith("om_") && feishu.read(origin).recalled;

/** The newest message of each page of a task's card. */
function cardOf({ sent, feishu }: World, task: string) {
  const pages = new Map(sent.filter(({ post }) => post === task).map(({ page, id }) => [page, id]));
  return [...pages.values()].map((id) => feishu.read(id).text);
}

/**
 * The one thing that no bot can finish: Feishu took the message, its reply was lost, and it then refused the repeat
 * (for its uuid, or because the question was recalled) without naming the message. Only a card entity can be changed
 * without its message's id.
 */
const isStranded = ({ feishu }: World, { uuid, form }: World["sent"][number]) =>
  form !== "entity" && feishu.refusals.some(({ code, body }) => [230049, 230011].includes(code) && body.uuid === uuid);

/** A card that Feishu would not change for a while, and that now points to the message which took its place. */
const hasMoved = ({ feishu }: World, { id }: World["sent"][number]) =>
  Object.values(FEISHU_WORDING).some(({ notices }) => feishu.read(id).text === notices.moved);

/** Pictures, approval requests, the call to the asker and later pages go with an answer, and are none themselves. */
const isAnswer = ({ post, page, form }: World["sent"][number]) =>
  page === 0 && form !== "media" && !/\/(approval|call)\b/.test(post);

function* oneAnswer(world: World): Findings {
  const { feishu } = world;
  for (const id of world.said) {
    const replies = (feishu.tenant.replies.get(id) ?? []).map((reply) => reply.id);
    const answers = world.sent.filter((message) => replies.includes(message.id) && isAnswer(message));
    const replaced = answers.slice(0, -1).filter((message) => isStranded(world, message) || hasMoved(world, message));
    const isOwed = world.acked.has(id) && !feishu.read(id).recalled;
    if (answers.length - replaced.length > 1 || (isOwed && answers.length === 0))
      yield `${id} has ${answers.length} answers`;
  }
  for (const { id } of world.disk.rows("select id from tool_runs where tool = 'picture' and status = 'ok'")) {
    const { message } = tasksOf(world).find((task) => id.startsWith(task.id));
    if (!isRecalled(world, message) && !world.sent.some(({ post }) => post === id)) yield `${id} sent no picture`;
  }
  for (const { id } of world.sent.filter(({ post }) => post === undefined)) yield `${id} belongs to no stored post`;
  for (const { id, message, status, state } of tasksOf(world)) {
    if (isRecalled(world, message)) continue;
    const shown = cardOf(world, id).join("\n");
    const answer = state.outcome?.text ?? bodiesOf(world, id, "conclusion").at(-1)?.decision;
    const missing = (status === "done" && answer.match(SEAL)?.find((seal) => !shown.includes(seal))) || "";
    if (missing) yield `the card of ${id} lacks ${missing} of its answer`;
    if (status === "failed" && !shown.includes("这次没能回答")) yield `the card of ${id} does not say that it failed`;
  }
}

function* nothingUnfinished(world: World): Findings {
  const { disk } = world;
  for (const { id, status } of tasksOf(world)) if (/running|waiting/.test(status)) yield `${id} is ${status}`;
  for (const { id } of disk.rows("select id from tasks where expires_at is not null"))
    yield `${id} still awaits something`;
  for (const { key } of disk.rows("select key from inbox where event is not null"))
    yield `${key} is still in the inbox`;
  for (const { id } of disk.rows("select id from outbox_posts where pending")) yield `${id} is still in the outbox`;
  for (const { id } of disk.rows("select id from runs where state ->> 'step' <> 'ended'")) yield `${id} has not ended`;
  // A command's reply, such as that to /status, shows one moment and is never changed.
  for (const { id, form } of world.sent.filter(
    (sent) => !/^(reply|click)/.test(sent.post) && !isStranded(world, sent),
  )) {
    const { card } = world.feishu.tenant.message(id);
    if (card?.streamingSince !== undefined) yield `${id} is left streaming`;
    const [, button] = /"content":"(停止|批准)"/.exec(JSON.stringify(card?.json ?? "")) ?? [];
    // The lost half undoes a patch that the answered half caused, and the bot never hears of it in time.
    const wasUndone = form !== "entity" && world.halfClicked.has(id);
    if (button && !wasUndone) yield `${id} still has its ${button} button`;
  }
}

const LETTERS = {
  sent: "S",
  verify_failed: "v",
  verified: "V",
  poll_empty: "e",
  poll_growing: "g",
  poll_answered: "A",
  audit_failed: "p",
  audit_passed: "P",
  follow_up: "F",
  switch: "W",
};

/** Exchanges that broke off, perhaps one that was answered and followed up, and perhaps a switch. */
const ORDER = /^(Sv*(V[eg]*(Ap)?)?)*(Sv*V[eg]*A(P[eF]*)?)?W?$/;

function* markersInOrder(world: World): Findings {
  for (const { id, status, state } of tasksOf(world)) {
    const markers = markersOf(world, id);
    const runs = world.disk.rows("select id, assessment from runs where task = ?", id);
    for (const run of runs) {
      const own = markers.filter((marker) => marker.run === run.id);
      const letters = own.map(({ kind }) => LETTERS[kind] ?? "?").join("");
      const rounds = own.flatMap(({ round }) => round ?? []).join("");
      if (!ORDER.test(letters) || !"123".startsWith(rounds) || own.some(({ poll }) => poll > 7))
        yield `${run.id} has the markers ${letters}, with the follow-ups ${rounds}`;
    }
    for (const assessment of new Set(runs.map((run) => run.assessment))) {
      const own = markers.filter((marker) => marker.assessment === assessment);
      const closing = own.filter(({ kind }) => kind === "finished" || kind === "aborted");
      const wasCutOff = /cancelled|expired/.test(status) && assessment === state.round.assessment;
      if (closing.length === 1 ? own.at(-1) !== closing[0] : closing.length > 1 || !wasCutOff)
        yield `the round ${assessment} has ${closing.length} closing markers, and ends with ${own.at(-1)?.kind}`;
    }
  }
}

function* cardsAreTrue(world: World): Findings {
  for (const { id, message, state } of tasksOf(world)) {
    const pages = cardOf(world, id);
    if (pages.length === 0 || isRecalled(world, message)) continue;
    const stored = markersOf(world, id);
    // The last round's closing marker is also shown above the fold.
    const repeated = stored.filter(({ run, assessment }) => !run && assessment === state.round.assessment);
    const shown = (pages.join("\n").match(/【[^】]+】/g) ?? []).filter((text) => withoutMarkers(text) !== text);
    if (shown.length !== stored.length + repeated.length)
      yield `the card of ${id} shows ${shown.length} markers for ${stored.length} that are stored`;
  }
  for (const { name, body } of world.feishu.calls)
    if (JSON.stringify(body).includes(PRIVATE)) yield `${name} holds a trailer`;
  for (const { id } of world.sent) if (world.feishu.read(id).mentions.includes("all")) yield `${id} mentions everyone`;
}

function* secondOpinionsHold(world: World): Findings {
  for (const { id, message, state } of tasksOf(world)) {
    const opinions = bodiesOf(world, id, "second_opinion");
    const rounds = bodiesOf(world, id, "assessment");
    const objections = rounds.filter(({ triggers }) => triggers.some(({ trigger }) => trigger === "second_opinion"));
    const agree = opinions[0]?.agree;
    if (opinions.length > 1) yield `${id} has ${opinions.length} second opinions`;
    if (objections.length !== Number(agree === false))
      yield `${id} consulted ${objections.length} times after ${agree}`;
    if (isRecalled(world, message)) continue;
    const saysAgreed = cardOf(world, id).join().includes("结论一致");
    if (saysAgreed !== (agree === true && rounds.length === 1)) yield `the card of ${id} misreports its second opinion`;
    const blind = world.models.calls.filter(({ who, system }) => who !== "assistant" && system);
    const [seal] = state.draft?.text.match(SEAL) ?? [];
    const asked = JSON.parse(world.disk.rows("select request from tasks where id = ?", id)[0].request).text;
    if (seal && blind.some(({ prompt }) => prompt.endsWith(asked) && prompt.includes(seal)))
      yield `the second model was shown the draft of ${id}`;
  }
}

/** An impossible time was read from a clock that had stepped. */
function* durationsAreTrue(world: World): Findings {
  for (const { id, state } of tasksOf(world)) {
    if (state.workedMs < 0) yield `${id} worked for ${state.workedMs} ms`;
    // Across a restart there is only the time of day to go by.
    if (world.deaths === 0 && state.workedMs > world.lastTracedMs) yield `${id} worked longer than its story lasted`;
  }
}

function* noRepeats(world: World): Findings {
  const seen = new Set<string>();
  for (const { tool, task, message, loop } of world.sideEffects) {
    if (seen.has(`${tool} ${task} ${loop}`)) yield `${tool} ran twice for ${task}`;
    seen.add(`${tool} ${task} ${loop}`);
    if (tool === "deploy" && !world.approved.has(message)) yield `deploy ran for ${task} without approval`;
  }
  const asides = world.sent.filter((sent) => sent.page === 0 && !isAnswer(sent) && !isStranded(world, sent));
  for (const { post } of asides) {
    if (seen.has(post)) yield `${post} was sent twice`;
    seen.add(post);
  }
}

function schedulesRunOnce(world: World): Findings {
  const sent = world.sent.filter(({ post, page }) => post?.startsWith("s-") && page === 0);
  const isReplaced = (one: World["sent"][number]) =>
    one !== sent.findLast(({ post }) => post === one.post) && (isStranded(world, one) || hasMoved(world, one));
  return eachDueTimeOnce(
    world,
    sent.filter((one) => !isReplaced(one)),
  );
}

/** What the bot cannot know beforehand: tokens, rates, scopes, recalls, clicks, a stream's end and a repeated uuid. */
const UNFORESEEABLE = new Set([
  ...[99991663, 99991400, 230020, 99991403, 99991672, 230011, 200810, 200510, 200850, 300309, 230049, 2200],
]);

function* nothingRefused({ feishu, models }: World): Findings {
  for (const { name, code, msg } of feishu.refusals)
    if (!UNFORESEEABLE.has(code) && !/cardid is invalid|ErrCode: 200780/.test(msg)) yield `${name}: ${code} ${msg}`;
  yield* models.refusals;
}

async function* checkPasses({ process }: World): Findings {
  const { value } = await check.run(process.bot.reasoning.context, {}, "en");
  for (const { where, message } of value.findings) yield `${where}: ${message}`;
}

async function* nothingLeftOver({ process, models, clock }: World): Findings {
  for (const { who, state } of models.calls) if (state === "open") yield `a call to ${who} is still open`;
  const { drafts, queued, times } = process.bot.services.live;
  if (drafts.size + queued.size + times.size > 0) yield "a draft or a place in the queue is still in memory";
  if (process.timers.size > 1) yield `${process.timers.size} timers are set, and an idle bot has one, for pruning`;
  process.stop();
  await clock.advance(0);
  if (process.timers.size > 0) yield `${process.timers.size} timers outlive the stop`;
}

/** Checked once the story has come to rest. Two more are watched as it runs, by `World` and `Process`. */
export const INVARIANTS = {
  "every message has one answer": oneAnswer,
  "nothing is left unfinished": nothingUnfinished,
  "markers are in order": markersInOrder,
  "cards show only what is stored": cardsAreTrue,
  "second opinions are blind, single and acted on": secondOpinionsHold,
  "durations are true": durationsAreTrue,
  "no side effect is repeated": noRepeats,
  "each due time runs once": schedulesRunOnce,
  "no request is refused for its content": nothingRefused,
  "check finds nothing": checkPasses,
  "nothing is left over": nothingLeftOver,
};
