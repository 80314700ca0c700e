import { createRoster, type Roster } from "../../advisors/roster.ts";
import { AVAILABILITY_RANGE_WORDING } from "../../feishu/availability-wording.ts";
import { createClient } from "../../feishu/client.ts";
import type { Availability } from "../../reasoning/availability.ts";
import { loadEnvironment } from "../../runtime/node/environment.ts";
import { type NodeHost, openHost } from "../../runtime/node/host.ts";
import { isServing } from "../../runtime/node/lock.ts";
import { silentLogger } from "../../support/log.ts";
import { consoleOf } from "../../surfaces/chat/commands/doctor/grants.ts";
import { interruption, orRefuse, print } from "../terminal.ts";
import { checkIdentity, checkOwners, checkScopes, grantScopes, howToSubscribe } from "./app.ts";
import { checkAssistant, checkLocalContexts } from "./assistant.ts";
import { type Finding, finding, isFailure, lineOf } from "./finding.ts";
import { checkBrowser, checkDatabase, checkServer, checkSettings } from "./machine.ts";
import { checkPrices } from "./prices.ts";
import { writeReport } from "./report.ts";
import { trySecondOpinion } from "./second-opinion.ts";
import { checkKnowledge, checkSchedules, checkTeam } from "./team.ts";
import { tryAdvisor } from "./trial.ts";
import { checkWriting } from "./writing.ts";

async function* checkApp(host: NodeHost, signal: AbortSignal): AsyncGenerator<Finding> {
  const { feishu } = host.settings;
  if (!feishu) {
    yield finding("fail", "credentials", "FEISHU_APP_ID and FEISHU_APP_SECRET are not set. Run `xiaren setup`.");
    return;
  }
  const client = createClient({ ...host, feishu });
  const [credentials, bot] = await checkIdentity(client, feishu, signal);
  yield credentials;
  if (!bot) {
    yield finding("skip", "scopes", "Not checked: that needs working credentials.");
    return;
  }
  yield bot;
  const scopes = await checkScopes(client, signal);
  yield* [
    ...scopes,
    ...grantScopes(scopes, feishu),
    ...checkTeam(scopes),
    checkSchedules(host.clock.now(), host.settings.timeZone),
    ...checkWriting(scopes),
    checkKnowledge(scopes),
    finding("skip", "events", `Not checked. An owner's /doctor in a chat proves them. ${howToSubscribe(feishu)}`),
    finding("skip", "availability", `Not checked. ${AVAILABILITY_RANGE_WORDING.en.range(consoleOf(feishu))}`),
  ];
}

async function* checkAdvisors(
  host: NodeHost,
  roster: Roster,
  serving: boolean,
  signal: AbortSignal,
): AsyncGenerator<Finding> {
  const isOff = ({ id, status }: Availability): boolean =>
    status === "disabled" || (status === "not_configured" && !host.settings.enable.includes(id));
  async function check(advisor: Availability): Promise<Finding> {
    const { id, status, reason, transport } = advisor;
    if (status === "not_configured" || status === "unavailable") return finding("fail", id, reason);
    if (transport !== "web" || !serving) return tryAdvisor(host, advisor, signal);
    return finding("skip", id, "Not checked: its browser profile belongs to the running bot. Stop that to check it.");
  }
  const advisors = await roster.availability("en", host.settings.mode);
  const checked = await Promise.all(advisors.filter((advisor) => !isOff(advisor)).map(check));
  yield* checked;
  const answering = checked.filter(({ verdict }) => verdict === "ok").map(({ subject }) => subject);
  yield* checkLocalContexts(host, answering, signal);
  const off = advisors.filter(isOff).map(({ id }) => id);
  if (off.length > 0) yield finding("skip", "off", `${off.join(", ")}. \`xiaren reasoning advisors\` says why.`);
}

async function* examine(host: NodeHost, signal: AbortSignal): AsyncGenerator<Finding> {
  const roster = orRefuse(createRoster(host));
  const serving = isServing(host.settings.home);
  yield* await checkSettings(host);
  const database = checkDatabase(host);
  yield database;
  yield* checkApp(host, signal);
  yield checkOwners(host.settings);
  yield serving ? await checkServer(host, signal) : finding("skip", "server", "Not running; `xiaren start` runs it.");
  yield checkBrowser(host);
  if (isFailure(database)) {
    yield finding("skip", "models", "Not checked: their spend could not be stored.");
    return;
  }
  // Not in parallel with the advisors: they may share an account that allows one request at a time.
  const draft = yield* checkAssistant(host, signal);
  yield* checkAdvisors(host, roster, serving, signal);
  if (draft) yield await trySecondOpinion(host, roster, { provider: draft.provider, model: draft.model }, signal);
  yield* checkPrices(host);
}

function totalOf(findings: Finding[], signal: AbortSignal): string {
  const count = (wanted: Finding["verdict"]): number => findings.filter(({ verdict }) => verdict === wanted).length;
  const total = `${count("ok")} passed, ${count("fail")} failed, ${count("warn")} to look at, ${count("skip")} skipped.`;
  return signal.aborted ? `Interrupted. ${total}` : total;
}

export async function doctor({ report }: { report?: boolean }): Promise<void> {
  const environment = orRefuse(loadEnvironment());
  const opened = openHost({ environment, log: silentLogger });
  // Settings that stop the bot from starting are what a report is most often wanted for.
  const host = report && !opened.ok ? undefined : orRefuse(opened);
  const signal = interruption();
  const findings: Finding[] = [];
  try {
    const refusals = opened.ok ? [] : opened.error.map((text) => finding("fail", "settings", text));
    for await (const found of host ? examine(host, signal) : refusals) {
      if (signal.aborted) break;
      findings.push(found);
      print(lineOf(found));
    }
  } finally {
    await host?.close();
  }
  const total = totalOf(findings, signal);
  print(`\n${total}`);
  if (signal.aborted || findings.some(isFailure)) process.exitCode = 1;
  if (!report) return;
  const path = orRefuse(writeReport({ environment, host, findings, total }));
  print(`Wrote ${path}, without secrets, ids or messages. Read it before you share it.`);
}
