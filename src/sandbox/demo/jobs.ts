// The scripted assistant's part in each of the jobs that follow a draft.

import type { Job } from "../../assistant/calls/frame.ts";
import type { ConcludeInput } from "../../assistant/phases/conclude/prompt.ts";
import type { GradeInput } from "../../assistant/phases/consult/prompt.ts";
import type { DisputeInput } from "../../assistant/phases/experiment/prompt.ts";
import type { ModelCall, Performance } from "../models/script.ts";
import { type ToolUse, unknowing } from "./scenario.ts";
import type { Cue } from "./scenarios.ts";

export const signed = (text: string, { t }: Cue): string =>
  `${text}\n\n${t("（脚本模型的回答）", "(Answered by a scripted model.)")}`;

export const using = (tool: ToolUse): Performance => ({ toolCalls: [tool] });

interface Run {
  id: string;
  ok: boolean;
  output: string;
}

/** How the tools that were called really ended. */
export const runsIn = ({ messages }: ModelCall): Run[] =>
  messages.flatMap(({ role, text }) => {
    const [, id, status, output = ""] = /^Run (\S+): (\w+)\n(.*)/s.exec(text) ?? [];
    return role === "tool" && id ? { id, ok: status === "ok", output } : [];
  });

export const lastRun = (call: ModelCall): Run | undefined => runsIn(call).at(-1);

const json = (reply: object): Performance => ({ text: JSON.stringify(reply) });

function grade({ conversation }: GradeInput, { scenario, t }: Cue): Performance {
  const answer = conversation[0]?.answer ?? "";
  const followUps = [
    t("这样做可行吗？有什么前提？", "Is that feasible, and what does it assume?"),
    t("还有什么要注意的？", "Is there anything else to mind?"),
  ];
  const agrees = scenario.dispute
    ? answer.includes(scenario.dispute.positions[0] ?? "")
    : scenario.conclusion.verdict === "keep";
  return json({
    grade: answer.includes(unknowing(t)) ? "unknown" : "valid",
    follow_up: followUps[conversation.length - 1],
    summary: answer,
    for_user: answer,
    stance: agrees ? "supports" : "alternative",
  });
}

function verdictOn({ doubted_answer: doubted }: ConcludeInput, cue: Cue): object {
  const { verdict, answer, ...fields } = cue.scenario.conclusion;
  const stands = verdict === "correct" && doubted?.includes(answer);
  return { ...fields, verdict: stands ? "keep" : verdict, answer: signed(answer, cue) };
}

function conclude(input: ConcludeInput, cue: Cue): Performance {
  const { dispute, execution } = cue.scenario;
  const positions = input.advice.map(({ source, conversation }) => ({ source, position: conversation[0]?.answer }));
  const disputed = dispute && !input.settled && new Set(positions.map(({ position }) => position)).size > 1;
  if (disputed) return json({ disagreement: { positions, question: dispute.question } });
  return json({ ...verdictOn(input, cue), request_met: execution === undefined, execute: execution !== undefined });
}

function review(input: ConcludeInput, cue: Cue): Performance {
  const { t, scenario } = cue;
  return json({
    hypothesis: scenario.draft,
    experiment: t("脚本没有做任何实验。", "The script ran no experiment."),
    ...verdictOn(input, cue),
  });
}

function experiment({ positions }: DisputeInput, { scenario: { dispute } }: Cue, call: ModelCall): Performance {
  const run = lastRun(call);
  if (dispute && !run) return using({ name: "run_js", arguments: { code: dispute.code } });
  const printed = run?.ok && dispute?.positions.find((position) => run.output.includes(position));
  const favours = positions.find(({ position }) => printed && position.includes(printed))?.source ?? null;
  return json({ experiment: dispute?.code, outcome: run?.output, favours, shown_by: run?.id });
}

function execute(_: unknown, { scenario: { execution }, t }: Cue, call: ModelCall): Performance {
  const run = lastRun(call);
  if (execution && !run) return using(execution.tool);
  if (!run?.ok)
    return json({ outcome: "not_run", report: t("我试了，但没能完成。", "I tried, and could not finish.") });
  return json({ outcome: "worked", shown_by: run.id, report: execution?.report(run.output) });
}

/** Each takes the JSON that its prompt holds. */
export const JOBS: Record<Job, (input: never, cue: Cue, call: ModelCall) => Performance> = {
  compare: (_, { scenario: { second } }) => json({ agree: second?.agree ?? null, reason: second?.reason }),
  grade,
  conclude,
  review,
  experiment,
  execute,
  asked: (_, { scenario }) => json({ asked: scenario.work !== undefined }),
  weigh: () => json({ favours: null }),
};
