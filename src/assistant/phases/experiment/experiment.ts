import type { Evidence } from "../../../reasoning/records.ts";
import type { TaskState } from "../../../store/task-state.ts";
import type { ToolRun } from "../../../store/tool-runs.ts";
import { judge, readJudgement } from "../../calls/call-model.ts";
import { contextOf } from "../../context/conversation.ts";
import { briefOf, forPrompt } from "../../context/job-input.ts";
import { citeRun, recordFailedRuns, runLoop } from "../../loop/tool-loop.ts";
import { callAsker } from "../../rounds/finish.ts";
import { recordable } from "../../rounds/rounds.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { type Dispute, experimentMessages, findingReply, weighMessages } from "./prompt.ts";

interface Finding {
  experiment: string;
  outcome: string;
  favours: string;
  evidence: Evidence[];
}

const NOT_DECISIVE = {
  zh: "刚才的回复还分不出哪一方对，请再补充。",
  en: "That reply does not tell the positions apart; please add more.",
};

const NOT_WEIGHED = {
  zh: "我的模型暂时没法判断这条回复，请稍后再回复一次。",
  en: "My model could not weigh that reply just now; please send it again shortly.",
};

const isSide = (dispute: Dispute, favours: string | null | undefined): favours is string =>
  favours === "neither" || dispute.positions.some(({ source }) => source === favours);

function resolve(work: PhaseWork, { experiment, outcome, favours, evidence }: Finding): void {
  const disagreement = work.round.disagreement ?? "";
  const texts = { experiment: recordable(experiment), outcome: recordable(outcome) };
  work.patchRound({ resolution: work.record({ kind: "resolution", disagreement, favours, evidence, ...texts }).id });
  work.goTo("conclude");
}

async function weighTestimony(
  work: PhaseWork,
  dispute: Dispute,
  testimony: NonNullable<TaskState["testimony"]>,
): Promise<void> {
  const { tasks, reader } = work.services;
  const { message: id, attachments } = testimony;
  const shown = await reader.read({ asker: work.asker, attachments, spend: work.spender("reading") }, work.signal);
  const pieces = [
    tasks.statement(work.task.id, id)?.text ?? "",
    ...contextOf(shown).map(({ label, text }) => `${label}\n${text}`),
  ];
  const said = pieces.map(forPrompt).join("\n\n");
  const judged = await judge(
    work,
    "weigh",
    weighMessages({ ...dispute, user_reply: said }, work.task.language),
    findingReply,
  );
  const favours = judged.ok ? judged.value.favours : undefined;
  work.commit(() => {
    if (!judged.ok || !isSide(dispute, favours)) {
      work.note(work.say(judged.ok ? NOT_DECISIVE : NOT_WEIGHED));
      work.patch({ testimony: undefined });
      return work.rest("waiting_user");
    }
    work.patch({ notes: [] });
    resolve(work, {
      experiment: work.say({ zh: `请用户回答：${dispute.question}`, en: `Asked the user: ${dispute.question}` }),
      outcome: judged.value.outcome || said,
      favours,
      evidence: [{ kind: "message", reference: id }],
    });
  });
}

/** The model's word is not enough: it has to point at a run of this experiment that gave a result. */
function findingOf(work: PhaseWork, dispute: Dispute, output: string, runs: ToolRun[]): Finding | undefined {
  const reply = readJudgement(work, findingReply, output);
  const results = runs.filter(({ status }) => status === "ok");
  const shown = reply?.shown_by
    ? results.find(({ id }) => reply.shown_by.split(/[\s,]+/).includes(id))
    : results.at(-1);
  if (!reply || !shown || !isSide(dispute, reply.favours)) return undefined;
  return {
    experiment: reply.experiment || `${shown.tool} ${shown.input}`,
    outcome: reply.outcome || shown.output,
    favours: reply.favours,
    evidence: [citeRun(shown)],
  };
}

/** Settles the round's disagreement by a tool's result or the user's reply, or waits for that reply. */
export async function experiment(work: PhaseWork): Promise<void> {
  const { positions = [], discriminating_question: question = "" } =
    work.read("disagreement", work.round.disagreement)?.body ?? {};
  const dispute = { request: briefOf(work).request, positions, question };
  if (work.state.testimony) return weighTestimony(work, dispute, work.state.testimony);
  const tools = (await work.services.toolbox(work.signal)).filter((tool) => !tool.returnsOpinions);
  const end = await runLoop(work, {
    job: "experiment",
    messages: experimentMessages(dispute, work.task.language),
    tools,
  });
  if (!end) return;
  const finding = end.reply.ok ? findingOf(work, dispute, end.reply.value.text, end.runs) : undefined;
  work.commit(() => {
    recordFailedRuns(work, end.runs);
    if (finding) return resolve(work, finding);
    work.rest("waiting_user");
    callAsker(work);
  });
}
