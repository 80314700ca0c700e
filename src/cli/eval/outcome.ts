import type { TaskHandle } from "../../assistant/task/handle.ts";

/** What the bot made of one question, before any marking. */
export interface Outcome {
  /** `undecided`: it left the choice to the asker. `failed`: it came to no answer. */
  ending: "answered" | "undecided" | "failed";
  /** Absent when the model gave none, or only a part. */
  draft?: string;
  draftedBy?: string;
  confidence?: number;
  /** Present when `ending` is `answered`. */
  final?: string;
  /** `unchecked`: one was sought, and failed or could not be compared. */
  secondOpinion?: "agreed" | "disagreed" | "unchecked";
  triggers: string[];
  /** The advisors that were asked, and those among them that gave no confirmed answer. */
  asked: string[];
  advisorsFailed: string[];
  /** What went wrong on the way. */
  problems: string[];
}

function endingOf({ task, answer }: TaskHandle): Outcome["ending"] {
  if (task.status === "waiting_user" || task.status === "expired") return "undecided";
  if (task.status !== "done" || !answer) return "failed";
  return answer.verdict === "undecided" ? "undecided" : "answered";
}

function secondOpinionOf({ rounds }: TaskHandle): Outcome["secondOpinion"] {
  const agree = rounds[0]?.decision?.secondOpinion?.agree;
  if (agree === undefined) return undefined;
  if (agree === null) return "unchecked";
  return agree ? "agreed" : "disagreed";
}

export function outcomeOf(handle: TaskHandle): Outcome {
  const { state, rounds, answer } = handle;
  const { draft } = state;
  const ending = endingOf(handle);
  const asked = rounds.flatMap((round) => round.asked);
  return {
    ending,
    draft: draft?.failure ? undefined : draft?.text,
    draftedBy: draft?.provider,
    confidence: draft?.confidence,
    final: ending === "answered" ? [answer?.report, answer?.text].filter(Boolean).join("\n\n") : undefined,
    secondOpinion: secondOpinionOf(handle),
    triggers: [...new Set(rounds.flatMap(({ triggers }) => triggers.map(({ trigger }) => trigger)))],
    asked: asked.map(({ advisor }) => advisor),
    advisorsFailed: asked.flatMap(({ advisor, consultation }) =>
      consultation?.body.status === "completed" ? [] : advisor,
    ),
    problems: [...(draft?.failure ? [draft.failure] : []), ...state.warnings],
  };
}

/** No model was reached, so there is nothing to measure, and asking again buys nothing twice. */
export const cameToNothing = ({ ending, draft }: Outcome): boolean => ending === "failed" && draft === undefined;
