// What a task has made in the workspace. Each step is stored before its call, so that a run goes on after a crash.
import type { WriteFailure } from "../../chat/workspace.ts";
import type { Made } from "../../store/task-state.ts";
import { MINUTE } from "../../support/clock.ts";
import { fail } from "../../support/result.ts";
import { needsSetup, platformFailed, type ToolResult } from "../../tools/define-tool.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { MADE_WORDING } from "./made-wording.ts";

/** Feishu keeps a task's token for five minutes, and does not say how long it keeps a document's. */
const TOKEN_TRUSTED_MS = 4 * MINUTE;

export const madeBy = ({ state }: PhaseWork, run: string): Made | undefined =>
  state.made?.find((one) => one.run === run);

export function store(work: PhaseWork, made: Made): Made {
  const all = work.state.made ?? [];
  const at = all.findIndex(({ run }) => run === made.run);
  work.commit(() => {
    work.patch({ made: at < 0 ? [...all, made] : all.with(at, made) });
    work.progressed();
  });
  return made;
}

export const newCall = ({ services }: PhaseWork): NonNullable<Made["call"]> => ({
  token: crypto.randomUUID(),
  at: services.clock.now(),
});

export const hasLapsed = ({ services }: PhaseWork, call: NonNullable<Made["call"]>): boolean =>
  Math.abs(services.clock.now() - call.at) > TOKEN_TRUSTED_MS;

export const unknownOutcome = (message: string): ToolResult => fail({ kind: "unknown", message });

/** Nothing exists. The card says so whatever the model makes of it. */
export function notMade(
  work: PhaseWork,
  { run, kind, title }: Pick<Made, "run" | "kind" | "title">,
  failure: WriteFailure,
): ToolResult {
  const sentence = work.say(MADE_WORDING).notMade(kind, title, work.say(failure.explanation));
  work.commit(() => {
    work.patch({ made: work.state.made?.filter((one) => one.run !== run) });
    work.warn(sentence);
  });
  return platformFailed({ ...failure, explanation: { zh: sentence, en: sentence } }, work.task.language);
}

/** After one that may exist, or exists in part, a further try could only make a second. */
export function heldBack(work: PhaseWork, kind: Made["kind"], title: string): ToolResult | undefined {
  const isBlocked = work.state.made?.some((one) => one.kind === kind && !one.done);
  return isBlocked ? needsSetup(work.say(MADE_WORDING).heldBack(kind, title)) : undefined;
}
