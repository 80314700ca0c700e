import { missingAmong } from "../../../reasoning/plan.ts";
import type { TaskHandle } from "../../task/handle.ts";
import { MISSING_ADVISORS_WORDING } from "./missing-advisors-wording.ts";

/** Says on the card that an AI which the user named cannot be asked, and who is asked instead. */
export function warnOfMissingAdvisors(handle: TaskHandle): void {
  const { assessment, plans, asked } = handle.round;
  // By the first plan: a named advisor that failed later was asked, and the card shows the switch.
  const missing = missingAmong(assessment.body.prefer ?? [], plans[0]?.body.availability ?? []);
  if (missing.length === 0) return;
  const say = handle.say(MISSING_ADVISORS_WORDING);
  const opening = say.missing(missing);
  const instead = asked
    .filter(({ consultation }) => !consultation || consultation.body.status === "completed")
    .map(({ title }) => title);
  // After a failover, the earlier sentence names an advisor that did not answer.
  handle.patch({ warnings: handle.state.warnings.filter((warning) => !warning.startsWith(opening)) });
  handle.warn(opening + (instead.length > 0 ? say.instead(instead) : say.nobody));
}
