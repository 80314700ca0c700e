import type { Roster } from "../../advisors/roster.ts";
import { apiAdvisors } from "../../assistant/phases/second-model.ts";
import { faultIn } from "../../models/fault.ts";
import type { Model, ModelOutcome } from "../../models/model.ts";
import { createSecondModels, type SecondModelChoice } from "../../models/models.ts";
import type { NodeHost } from "../../runtime/node/host.ts";
import { ok } from "../../support/result.ts";
import { off } from "./abilities.ts";
import type { Finding } from "./finding.ts";
import { type Probe, probe } from "./probe.ts";
import { QUESTION } from "./trial.ts";

const CHECK: Probe = {
  subject: "second opinion",
  without: "An answer that the assistant is sure of is checked by no other model.",
  remedy: "Add the key of another vendor with `xiaren setup`.",
};

/** Asks the model that would check a draft by `drafter`, since only its answer shows which one that is. */
export async function trySecondOpinion(
  host: NodeHost,
  roster: Roster,
  drafter: SecondModelChoice["drafter"],
  parent: AbortSignal,
): Promise<Finding> {
  const { mode, secondOpinion } = host.settings;
  const { subject, without, remedy } = CHECK;
  if (!secondOpinion) return off(subject, without, "XIAREN_SECOND_OPINION is off.");
  if (mode === "fast" || mode === "ci") return off(subject, without, `XIAREN_MODE is ${mode}.`);
  const providers = apiAdvisors(await roster.availability("en", mode)).map(({ provider }) => provider);
  const choice = { drafter, providers };
  if (!createSecondModels({ ...host, mode })(choice)) return off(subject, without, remedy);
  return probe({ host, signal: parent }, CHECK, async ({ alerts, spend, tried, signal }) => {
    const onTried = (name: string, outcome: ModelOutcome): void =>
      tried({ role: "second_model", name }, faultIn(outcome));
    const second = createSecondModels({ ...host, mode, alerts })(choice) as Model;
    const reply = await second.complete(
      { messages: [{ role: "user", content: QUESTION }], thinking: "off", onSpend: spend, onTried },
      signal,
    );
    if (!reply.ok) return reply;
    const { model, provider } = reply.value;
    const caveat = provider === drafter.provider ? ` That vendor also drafts, so the check is weaker. ${remedy}` : "";
    return ok({ works: `${model} of ${provider} gives them.${caveat}` });
  });
}
