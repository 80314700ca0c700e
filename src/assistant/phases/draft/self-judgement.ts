// What follows from the assistant's judgement of its own draft, apart from the triggers that it flags.
import type { FiredTrigger } from "../../../reasoning/records.ts";
import type { Draft } from "../../../store/task-state.ts";
import type { ToolRun } from "../../../store/tool-runs.ts";
import { switchedOff } from "../../../tools/switched-off.ts";
import type { Tool } from "../../../tools/tool.ts";
import type { Trigger } from "../../../vocabulary/reasoning.ts";
import type { SelfCheck } from "../../calls/self-check.ts";
import { pagesBehind } from "../../context/knowledge.ts";
import { sourcesOf } from "../../context/sources.ts";
import { needsPerson, neverMade } from "../../loop/run-evidence.ts";
import type { TaskHandle } from "../../task/handle.ts";
import { PHASE_WORDING } from "../wording.ts";

export const highStakes = ({ claim, materiality }: Draft): FiredTrigger[] =>
  claim && (materiality === "high" || materiality === "critical")
    ? [{ trigger: "high_stakes", by: "model", words: claim }]
    : [];

interface Obstacle {
  /** How to add what is missing. */
  remedy?: string;
  /** Why nobody was consulted, where the usual reason does not fit. */
  rationale?: string;
  /** The triggers that fire all the same. */
  yieldsTo: Trigger[];
}

/** A document or a task exists, or a schedule was made or cancelled. */
export const hasDoneJob = ({ state }: TaskHandle): boolean =>
  Boolean(state.made?.some(({ done }) => done) || state.schedules?.length);

/**
 * Another model has none of the chat's tools, so it could only say that it cannot set reminders. A document's text is
 * still worth a doubt, and so is a question that came with the job.
 */
function jobDone(handle: TaskHandle, draft: Draft): Obstacle | undefined {
  if (draft.asksFact || !hasDoneJob(handle)) return undefined;
  const { made = [] } = handle.state;
  const doubts: Trigger[] = made.some(({ kind }) => kind === "document") ? ["low_confidence", "user_challenge"] : [];
  const rationale = handle.say(PHASE_WORDING).draft.jobDone;
  return {
    yieldsTo: draft.failure ? ["explicit_request"] : ["explicit_request", "cannot_solve", ...doubts],
    rationale,
  };
}

/** The model says whether only the team can know the answer. If it does not say, its citations do. */
function teamOnly(handle: TaskHandle, draft: Draft): Obstacle | undefined {
  const hasPages = pagesBehind(handle, draft.text).length > 0;
  if (!(draft.teamOnly ?? hasPages)) return undefined;
  // An outsider cannot know the team's rules, but can tell whether a passage was misread.
  const canBeReread = sourcesOf(handle).some(({ isKnowledge }) => isKnowledge);
  return {
    yieldsTo: canBeReread ? ["explicit_request", "user_challenge"] : ["explicit_request"],
    rationale: handle.say(PHASE_WORDING).draft.onlyTheTeam,
  };
}

/** What the draft lacks, if no advisor could supply it. A failed tool or reading states its remedy itself. */
export function beyondAdvice(
  handle: TaskHandle,
  { draft, selfCheck, tools, runs }: { draft: Draft; selfCheck?: SelfCheck; tools: Tool[]; runs: ToolRun[] },
): Obstacle | undefined {
  if (draft.failure) return jobDone(handle, draft);
  // The asker confirmed one call and nothing else.
  if (handle.task.request.confirms) return { yieldsTo: [] };
  const lacks = selfCheck?.lacks;
  // A model that overlooked a tool which it has is just what an advisor can help with.
  if (lacks && !tools.some(({ name }) => name === lacks)) {
    const say = handle.say(PHASE_WORDING).draft;
    const off = switchedOff(tools).find((name) => lacks.includes(name));
    // That no tool at all can do the job is only the model's belief, which the user may challenge.
    const yieldsTo: Trigger[] = off ? ["explicit_request"] : ["explicit_request", "user_challenge"];
    return { remedy: off && handle.policy.mode === "offline" ? say.offline : say.toEnable[off ?? "other"], yieldsTo };
  }
  const isRefused = Boolean(handle.state.refusals?.length) || neverMade(runs).length > 0;
  const needsSetup = isRefused || runs.some(needsPerson) || handle.state.readings.some((reading) => reading.needsSetup);
  if (needsSetup || selfCheck?.flags.needs_input) return { yieldsTo: ["explicit_request"] };
  return teamOnly(handle, draft) ?? jobDone(handle, draft);
}
