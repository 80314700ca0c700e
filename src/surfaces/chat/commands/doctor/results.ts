import type { FeishuSettings } from "../../../../settings/settings.ts";
import type { Checkup, Probe, Request } from "./checkup.ts";
import { consoleOf, grantLink } from "./grants.ts";
import { CALLBACKS } from "./permissions.ts";
import { DOCTOR_WORDING } from "./wording.ts";

/** One line of the report. For `failed` and `unproved`, `text` ends with the remedy. */
export interface CheckResult {
  subject: Probe | Request | "events";
  verdict: "works" | "failed" | "unproved" | "waiting";
  text: string;
}

function ofProbe(checkup: Checkup, subject: Probe): CheckResult {
  const { outcomes, stage, wasRestarted, language } = checkup;
  const say = DOCTOR_WORDING[language];
  const outcome = outcomes[subject];
  if (outcome?.ok) return { subject, verdict: "works", text: say.works };
  if (outcome) return { subject, verdict: "failed", text: say.failed(say.without[subject], outcome.cause) };
  const unproved = (text: string): CheckResult => ({ subject, verdict: "unproved", text });
  const needsEntity = subject === "stream" || subject === "update";
  if (needsEntity && outcomes.create?.ok === false) return unproved(say.needsCreate);
  // The card is in the chat and was not created: the outbox leaves CardKit alone for a while after a refusal.
  if (!outcomes.create && outcomes.card && !wasRestarted && (needsEntity || subject === "create"))
    return needsEntity ? unproved(say.needsCreate) : { subject, verdict: "failed", text: say.cardKitPaused };
  if (stage === "asking" && (subject === "update" || subject === "card" || (subject === "file" && outcomes.picture)))
    return { subject, verdict: "waiting", text: say.underWay };
  return unproved(wasRestarted ? say.restarted : say.notTried);
}

function ofScopes(checkup: Checkup, feishu: FeishuSettings): CheckResult {
  const { lackingScopes, language } = checkup;
  if (lackingScopes.length === 0) return ofProbe(checkup, "scopes");
  const text = DOCTOR_WORDING[language].lacking(lackingScopes, grantLink(feishu, lackingScopes));
  return { subject: "scopes", verdict: "failed", text };
}

function ofRequest(checkup: Checkup, subject: Request, feishu: FeishuSettings): CheckResult {
  const { answers, stage, outcomes, language, wasReplaced } = checkup;
  const say = DOCTOR_WORDING[language];
  const remedy = Object.values(answers).includes("callback")
    ? say.callbacksDoArrive
    : say.subscribe(CALLBACKS.join(", "), say.transport[feishu.transport], consoleOf(feishu));
  if (answers[subject] === "callback") return { subject, verdict: "works", text: say.works };
  if (outcomes.card?.ok === false) return { subject, verdict: "unproved", text: say.needsCard };
  if (answers[subject] === "typed") return { subject, verdict: "unproved", text: say.failed(say.onlyTyped, remedy) };
  if (stage !== "ended") return { subject, verdict: "waiting", text: say.awaited };
  if (wasReplaced) return { subject, verdict: "unproved", text: say.replaced };
  return { subject, verdict: "failed", text: say.failed(say.neverCame, remedy) };
}

export function resultsOf(checkup: Checkup, feishu: FeishuSettings): CheckResult[] {
  const probes: Probe[] = ["card", "create", "stream", "update", "picture", "file"];
  return [
    { subject: "events", verdict: "works", text: DOCTOR_WORDING[checkup.language].eventArrived },
    ofRequest(checkup, "click", feishu),
    ofRequest(checkup, "entry", feishu),
    ...probes.map((probe) => ofProbe(checkup, probe)),
    ofScopes(checkup, feishu),
  ];
}
