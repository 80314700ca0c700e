import { subjectKey } from "../../../reasoning/history.ts";
import type { StoredRecord } from "../../../reasoning/records.ts";
import { pagesBehind, reportsKnowledge } from "../../context/knowledge.ts";
import { readingsOf, wholeQuestion } from "../../context/said.ts";
import { withSourcesAdopted } from "../../context/sources.ts";
import { loopKey } from "../../loop/tool-loop.ts";
import { concludeRound } from "../../rounds/close.ts";
import { finish } from "../../rounds/finish.ts";
import type { PhaseWork } from "../../task/phase-work.ts";

/** Models give different questions the same subject line, so the words that were asked have to match too. */
export function asksTheSame(work: PhaseWork, task: string): boolean {
  const earlier = work.other(task);
  // The same words are put again on a schedule because their answer changes.
  if (work.task.request.scheduled) return false;
  if (!earlier || readingsOf(earlier.task).length > 0) return false;
  const other = earlier.task;
  // The wiki may have changed since, or have been attached.
  if (pagesBehind(work, work.draft.text).length > 0 || reportsKnowledge(earlier)) return false;
  // That answer was given without the newer note.
  if (work.services.notes.ofChat(other.chat).some(({ at }) => at > other.createdAt)) return false;
  return subjectKey(wholeQuestion(other)) === subjectKey(wholeQuestion(work.task));
}

export function reuse(work: PhaseWork, prior: StoredRecord<"conclusion">, rationale: string): void {
  // A record's decision is capped; the task holds the whole answer.
  const answer = work.other(prior.task)?.answer;
  const given = answer?.conclusion.id === prior.id ? answer.text : prior.body.decision;
  const text = withSourcesAdopted(work, work.other(prior.task), given);
  concludeRound(work, { text, rationale, evidence: [{ kind: "record", reference: prior.id }] });
  // Whoever asks for a picture again wants the picture, not to read how the last one was made.
  const execution = loopKey("execute", prior.body.assessment);
  if (work.services.toolRuns.ofTask(prior.task).some(({ loop }) => loop === execution)) work.goTo("execute");
  else finish(work);
}
