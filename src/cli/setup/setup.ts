import { resolve } from "node:path";
import { AVAILABILITY_RANGE_WORDING } from "../../feishu/availability-wording.ts";
import { createClient } from "../../feishu/client.ts";
import { assembleBot } from "../../runtime/bot.ts";
import { loadCatalogue } from "../../runtime/node/catalogue.ts";
import { ENV_FILE } from "../../runtime/node/environment.ts";
import type { NodeHost } from "../../runtime/node/host.ts";
import { isServing } from "../../runtime/node/lock.ts";
import type { FeishuSettings } from "../../settings/settings.ts";
import { consoleOf } from "../../surfaces/chat/commands/doctor/grants.ts";
import { checkIdentity, checkOwners, checkScopes, grantScopes, howToSubscribe } from "../doctor/app.ts";
import { type Finding, isFailure } from "../doctor/finding.ts";
import { checkPrices } from "../doctor/prices.ts";
import { interruption, orRefuse } from "../terminal.ts";
import { settleApp, settleOwner } from "./app-step.ts";
import { openDialogue } from "./dialogue.ts";
import { withHost } from "./key-trial.ts";
import { fillMenu } from "./menu.ts";
import { flaggedVendor, settleModel, vendorsOf } from "./model-step.ts";
import { type Flags, NO_APP, Session } from "./session.ts";
import { unusedScopes } from "./unused-scopes.ts";

async function finishApp(host: NodeHost, feishu: FeishuSettings, session: Session): Promise<Finding[]> {
  const { signal, dialogue } = session;
  const client = createClient({ ...host, feishu });
  const [credentials, bot] = await checkIdentity(client, feishu, signal);
  if (!bot) return [credentials];
  const scopes = await checkScopes(client, signal);
  const unused = await unusedScopes(client, signal);
  if (unused.length > 0) {
    dialogue.say(
      `The app also holds scopes that the bot does not use: ${unused.join(", ")}. Unless another program needs them, remove them at ${consoleOf(feishu)}/auth`,
    );
  }
  // This bot is never started. It is assembled only to list its commands.
  const { commands } = orRefuse(assembleBot({ ...host, toolParts: {}, defer: setImmediate }, feishu));
  const menu = await fillMenu(client, commands, signal);
  if (menu.verdict === "ok") dialogue.done(menu.text);
  return [bot, ...scopes, ...grantScopes(scopes, feishu), menu];
}

function conclude(session: Session, feishu: FeishuSettings, findings: Finding[]): void {
  const { dialogue, settings } = session;
  const left = findings.filter(({ verdict }) => verdict !== "ok").map(({ subject, text }) => `- ${subject}: ${text}`);
  if (left.length > 0) dialogue.warn(["Left to do:", ...left].join("\n"));
  const howToStart = isServing(settings.home)
    ? "Restart the bot, which is running"
    : "Run `xiaren start` in this folder";
  const next = [
    `1. ${howToStart}.`,
    "2. In a group's settings, add the bot under Bots, then mention it with a question.",
    `3. ${AVAILABILITY_RANGE_WORDING.en.range(consoleOf(feishu))}`,
    `4. ${howToSubscribe(feishu)}`,
  ];
  const isReady = !findings.some(isFailure);
  const head = `Saved in ${resolve(ENV_FILE)}. ${isReady ? "Next" : "Once that is mended (`xiaren doctor` checks)"}:`;
  dialogue[isReady ? "done" : "say"]([head, ...next].join("\n"));
  if (!isReady) process.exitCode = 1;
}

export async function setup(flags: Flags): Promise<void> {
  const signal = interruption();
  const session = new Session(flags, openDialogue(signal), signal);
  // Bad flags and settings are refused first, so that no app is created by a setup that cannot finish.
  orRefuse(session.with({ ...NO_APP, XIAREN_OWNERS: flags.owner }));
  const home = resolve(session.settings.home);
  const catalogue = orRefuse(loadCatalogue(home));
  const vendors = vendorsOf(catalogue);
  const flagged = flaggedVendor(flags, vendors);
  // Absolute, so that a service finds the same data from any folder. It also proves that the file can be written.
  session.save({ XIAREN_HOME: home });

  await settleApp(session);
  await settleOwner(session);
  const model = await settleModel(session, vendors, flagged);
  const settings = orRefuse(session.with());
  const prices = checkPrices({ catalogue, settings });
  const feishu = settings.feishu as FeishuSettings;
  const app = await withHost(settings, (host) => finishApp(host, feishu, session));
  session.stopIfInterrupted();
  conclude(session, feishu, [...model, ...prices, ...app, checkOwners(settings)]);
}
