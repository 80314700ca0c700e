import type { z } from "zod";
import type { Evidence } from "../../../reasoning/records.ts";
import type { TaskState } from "../../../store/task-state.ts";
import type { ToolRun } from "../../../store/tool-runs.ts";
import { overBudget } from "../../calls/budget.ts";
import { judge, readJudgement } from "../../calls/call-model.ts";
import { readAttachments } from "../../calls/read.ts";
import { toolsFor } from "../../chat-tools/offered.ts";
import { readingItems } from "../../context/gather.ts";
import { forPrompt, jobInputOf, requestOf } from "../../context/job-input.ts";
import { citeSources } from "../../context/sources.ts";
import { citeRun, recordFailedRuns } from "../../loop/run-evidence.ts";
import { toolLoop } from "../../loop/tool-loop.ts";
import { callAsker } from "../../rounds/call-asker.ts";
import { recordable } from "../../rounds/recordable.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { PHASE_WORDING } from "../wording.ts";
import { type DisputeInput, experimentMessages, findingReply, weighMessages } from "./prompt.ts";

interface Finding {
  experiment: string;
  outcome: string;
  favours: string;
  evidence: Evidence[];
}

const isSide = (dispute: DisputeInput, favours: string | null | undefined): favours is string =>
  favours === "neither" || dispute.positions.some(({ source }) => source === favours);

function resolve(work: PhaseWork, { experiment, outcome, favours, evidence }: Finding): void {
  const disagreement = work.round.disputes.at(-1)?.disagreement.id ?? "";
  const texts = { experiment: recordable(experiment), outcome: recordable(outcome) };
  work.record({ kind: "resolution", disagreement, favours, evidence, ...texts });
  work.goTo("conclude");
}

function keepWaiting(work: PhaseWork, why: string): void {
  work.warn(why);
  work.patch({ testimony: undefined });
  work.waitForPerson();
}

const DOES_NOT_KNOW =
  /^(?:(?:这个?|這個?)?我?也?(?:不太?(?:知道|清楚|[确確]定|懂))[啊呀呢诶]?|(?:i )?(?:don'?t|do not) know(?: either)?|no idea)[。.！!\s]*$/i;

/** Nobody can settle it, so the card keeps the positions and the leaning, and stops waiting. */
function endUndecided(work: PhaseWork): void {
  work.patch({ testimony: undefined, warnings: [] });
  work.end("done");
}

async function weighTestimony(
  work: PhaseWork,
  dispute: DisputeInput,
  testimony: NonNullable<TaskState["testimony"]>,
): Promise<void> {
  const { tasks } = work.services;
  const say = work.say(PHASE_WORDING).experiment;
  const words = tasks.statement(work.task.id, testimony.message)?.text ?? "";
  if (testimony.attachments.length === 0 && DOES_NOT_KNOW.test(words)) return work.commit(() => endUndecided(work));
  const refusal = await overBudget(work, "answering");
  if (refusal) return work.commit(() => keepWaiting(work, refusal));
  const { message: id, attachments } = testimony;
  const shown = await readAttachments(work, attachments);
  const pieces = [words, ...readingItems(shown).map(({ label, text }) => `${label}\n${text}`)];
  const said = pieces.map(forPrompt).join("\n\n");
  const judged = await judge(
    work,
    "weigh",
    weighMessages({ ...dispute, user_reply: said }, work.task.language),
    findingReply,
  );
  const favours = judged.ok ? judged.value.favours : undefined;
  work.commit(() => {
    if (judged.ok && judged.value.cannot_tell && !favours) return endUndecided(work);
    if (!judged.ok || !isSide(dispute, favours)) return keepWaiting(work, judged.ok ? say.notDecisive : say.notWeighed);
    work.patch({ warnings: [] });
    resolve(work, {
      experiment: say.askedUser(dispute.question),
      outcome: judged.value.outcome || said,
      favours,
      evidence: [{ kind: "message", reference: id }],
    });
  });
}

/** The model's word is not enough: it has to point at a run of this experiment that gave a result. */
function findingOf(
  work: PhaseWork,
  dispute: DisputeInput,
  reply: z.infer<typeof findingReply> | undefined,
  runs: ToolRun[],
): Finding | undefined {
  const results = runs.filter(({ status }) => status === "ok");
  const shown = reply?.shown_by
    ? results.find(({ id }) => reply.shown_by.split(/[\s,]+/).includes(id))
    : results.at(-1);
  if (!reply || !shown || !isSide(dispute, reply.favours)) return undefined;
  return {
    experiment: reply.experiment || `${shown.tool} ${shown.input}`,
    outcome: reply.outcome || shown.output,
    favours: reply.favours,
    evidence: [citeRun(shown), ...citeSources(work, reply.outcome)],
  };
}

/** Settles the round's disagreement by a tool's result or the user's reply, or waits for that reply. */
export async function experiment(work: PhaseWork): Promise<void> {
  const { positions = [], discriminating_question: question = "" } =
    work.round.disputes.at(-1)?.disagreement.body ?? {};
  const dispute = { request: requestOf(work), positions, question };
  if (work.state.testimony) return weighTestimony(work, dispute, work.state.testimony);
  const tools = (await toolsFor(work)).filter((tool) => !tool.returnsOpinions);
  const end = await toolLoop(work, {
    job: "experiment",
    messages: experimentMessages({ ...dispute, material: jobInputOf(work).material }, work.task.language),
    tools,
  });
  if (!end) return;
  const reply = end.reply.ok ? readJudgement(work, findingReply, end.reply.value.text) : undefined;
  const finding = findingOf(work, dispute, reply, end.runs);
  work.commit(() => {
    recordFailedRuns(work, end.runs);
    if (finding) return resolve(work, finding);
    if (reply?.leaning && isSide(dispute, reply.leaning.source)) work.patch({ leaning: reply.leaning });
    work.waitForPerson();
    callAsker(work, "evidence");
  });
}
