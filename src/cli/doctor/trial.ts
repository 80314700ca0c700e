// One small real completion, whose cost is recorded and whose failure is reported with a remedy.
import { createRoster } from "../../advisors/roster.ts";
import type { Answer, Conversation, ExchangeFailure } from "../../advisors/transport.ts";
import type { Alerts } from "../../chat/alerts.ts";
import { explainFailure } from "../../models/explain.ts";
import type { Model, Spend } from "../../models/model.ts";
import { createAssistantModel } from "../../models/models.ts";
import type { NodeHost } from "../../runtime/node/host.ts";
import { secretsOf } from "../../settings/settings.ts";
import { SECOND, withDeadline } from "../../support/clock.ts";
import { newId } from "../../support/ids.ts";
import { LIMITS } from "../../support/limits.ts";
import { createRedactor } from "../../support/redact/redactor.ts";
import { fail, type Result } from "../../support/result.ts";
import { type Callee, type Fault, faultOfFailure } from "../../vocabulary/calls.ts";
import { orRefuse } from "../terminal.ts";
import { type Finding, finding } from "./finding.ts";

export const QUESTION = "Reply with the single word OK.";

export interface Trial extends Finding {
  failure?: ExchangeFailure["kind"];
  /** What the owners would have been alerted to, though an answer came. */
  alerted?: string;
}

export interface Witness {
  alerts: Alerts;
  spend(spend: Spend): void;
  /** The cockpit shows a fault like that of any other call, and drops one that is found mended. */
  tried(callee: Callee, fault: Fault | undefined): void;
  signal: AbortSignal;
}

function remedyFor({ kind }: ExchangeFailure, subject: string, transport: string): string {
  if (kind === "rate_limited" || kind === "overloaded") return "Try again in a while.";
  if (transport === "peer") return "Check XIAREN_PEERS, and run `xiaren doctor` on the peer.";
  if (transport === "cli") return "Run the tool by hand as this user, and log in to it if it asks.";
  if (transport === "api") return "Check its _BASE_URL and _MODEL settings, and that this machine reaches it.";
  return kind === "needs_human"
    ? `Run \`xiaren login ${subject}\`.`
    : `Look at the site with \`xiaren login ${subject}\`; if it has changed, mend its entry in the catalogue.`;
}

export async function trial(
  { shared, clock, settings }: NodeHost,
  { subject, transport }: { subject: string; transport: string },
  parent: AbortSignal,
  complete: (witness: Witness) => Promise<Result<unknown, ExchangeFailure>>,
): Promise<Trial> {
  const [remedies, models, writes] = [new Set<string>(), new Set<string>(), [] as Promise<void>[]];
  // The alert that an owner would get in chat is printed as the remedy. A success closes the stored incident.
  const alerts: Alerts = {
    raise: (_, message) => void remedies.add(message.en.replace("then run xiaren doctor", "then try again")),
    clear: (incident) => void writes.push(shared.closeIncident(incident)),
  };
  const spend = (spent: Spend): void => {
    models.add(spent.model);
    writes.push(shared.addSpend({ ...spent, purpose: "doctor" }));
  };
  const redact = createRedactor(secretsOf(settings));
  const tried: Witness["tried"] = (callee, fault) => {
    if (parent.aborted) return;
    writes.push(shared.noteCall({ ...callee, fault: fault && { ...fault, detail: redact(fault.detail).text } }));
  };
  const startedAt = clock.monotonic();
  const result = await withDeadline(clock, LIMITS.draftMs, parent, (signal) =>
    complete({ alerts, spend, tried, signal }),
  );
  await Promise.all(writes);
  const known = redact([...remedies].join(" ")).text;
  if (result.ok) {
    const seconds = ((clock.monotonic() - startedAt) / SECOND).toFixed(1);
    const answered = `${[...models].join(", ") || "It"} answered in ${seconds} s.`;
    if (!known) return finding("ok", subject, answered);
    return { ...finding("warn", subject, `${answered} Before it: ${known}`), alerted: known };
  }
  const failure = result.error;
  const cause = redact(`No answer: ${explainFailure(failure).en} (${failure.detail}).`).text;
  const text = known || `${cause} ${remedyFor(failure, subject, transport)}`;
  return { ...finding("fail", subject, text), failure: failure.kind };
}

/** Undefined if no model is configured. */
export async function tryAssistant(host: NodeHost, parent: AbortSignal): Promise<Trial | undefined> {
  if (!createAssistantModel({ ...host, mode: host.settings.mode })) return undefined;
  return trial(host, { subject: "assistant", transport: "api" }, parent, async ({ alerts, spend, signal }) => {
    const model = createAssistantModel({ ...host, mode: host.settings.mode, alerts }) as Model;
    return model.complete({ messages: [{ role: "user", content: QUESTION }], thinking: "off", onSpend: spend }, signal);
  });
}

async function askOnce(conversation: Conversation, { spend, signal }: Witness): ReturnType<Conversation["ask"]> {
  try {
    await conversation.ready?.(signal);
    const question = { id: newId("doctor"), text: QUESTION, history: [], pictures: [] };
    const answer = await conversation.ask(question, { sent() {}, receipt() {}, progress() {}, spend }, signal);
    if (!answer.ok) await answer.error.challenge?.dismiss();
    return answer;
  } finally {
    await conversation.close?.();
  }
}

function faultInAnswer(answer: Result<Answer, ExchangeFailure>): Fault | undefined {
  if (!answer.ok) return faultOfFailure(answer.error);
  return answer.value.text.trim() ? undefined : { kind: "empty", detail: "" };
}

/** A success also makes the advisor available again after a refused key or a login wall. */
export async function tryAdvisor(
  host: NodeHost,
  { id, transport }: { id: string; transport: string },
  parent: AbortSignal,
): Promise<Trial> {
  const tried = await trial(host, { subject: id, transport }, parent, async (witness) => {
    // Each advisor gets its own roster, so that an alert is printed beside the advisor that raised it.
    const roster = orRefuse(createRoster({ ...host, alerts: witness.alerts }));
    if (transport === "peer") await roster.availability("en", host.settings.mode);
    const advisor = roster.get(id);
    if (!advisor) return fail({ kind: "unavailable", detail: "not listed" });
    const answer = await askOnce(advisor.connection.open(), witness);
    witness.tried({ role: "advisor", name: id }, faultInAnswer(answer));
    return answer;
  });
  if (!tried.failure) for (const cause of ["auth_failed", "needs_human"] as const) await host.shared.forgive(id, cause);
  return tried;
}
