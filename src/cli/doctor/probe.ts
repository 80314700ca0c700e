import type { Alerts } from "../../chat/alerts.ts";
import { explainFailure } from "../../models/explain.ts";
import type { Model, ModelFailure } from "../../models/model.ts";
import type { NodeHost } from "../../runtime/node/host.ts";
import { secretsOf } from "../../settings/settings.ts";
import { createRedactor } from "../../support/redact/redactor.ts";
import { ok, type Result } from "../../support/result.ts";
import { type Finding, finding } from "./finding.ts";
import { trial, type Witness } from "./trial.ts";

export interface Examination {
  host: NodeHost;
  signal: AbortSignal;
  /** The model under test, made anew so that its alerts are printed beside the probe that raised them. */
  modelFor(alerts: Alerts): Model;
}

/** One ability that the bot can live without. */
export interface Probe {
  subject: string;
  /** What the bot does without it. */
  without: string;
  remedy: string;
}

/** These sentences never quote the model, so that a report holds no message text. */
export type Observation = { works: string } | { fault: string };

/** Tries the ability, counts the spend, and words the finding. */
export async function probe(
  { host, signal }: Pick<Examination, "host" | "signal">,
  { subject, without, remedy }: Probe,
  observe: (witness: Witness) => Promise<Result<Observation, ModelFailure>>,
): Promise<Finding> {
  let observed: Result<Observation, ModelFailure> | undefined;
  const tried = await trial(host, { subject, transport: "api" }, signal, async (witness) => {
    observed = await observe(witness);
    const isRefusal = !observed.ok && (observed.error.kind === "bad_request" || observed.error.kind === "too_large");
    // A refusal of the request is about this ability. Any other failure is not, and has the trial's remedy.
    if (!observed.ok && isRefusal) {
      observed = ok({ fault: `No answer: ${explainFailure(observed.error).en} (${observed.error.detail}).` });
    }
    return observed;
  });
  if (!observed?.ok) return finding("warn", subject, `Not proved. ${tried.text}`);
  const redact = createRedactor(secretsOf(host.settings));
  const { value } = observed;
  if ("works" in value && tried.verdict === "ok") return finding("ok", subject, value.works);
  const seen = redact("works" in value ? value.works : value.fault).text;
  // The model client may have worked around a refusal, which only its alert tells of.
  const alerted = tried.alerted && !seen.includes(tried.alerted) ? [tried.alerted] : [];
  return finding("warn", subject, [seen, ...alerted, ...("fault" in value ? [without, remedy] : [])].join(" "));
}
