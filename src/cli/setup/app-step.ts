import { createClient } from "../../feishu/client.ts";
import { systemClock } from "../../support/clock.ts";
import { silentLogger } from "../../support/log.ts";
import { checkIdentity } from "../doctor/app.ts";
import { isFailure } from "../doctor/finding.ts";
import type { Questions } from "./dialogue.ts";
import type { Changes } from "./env-file.ts";
import { type Scanned, scan } from "./register.ts";
import type { Session } from "./session.ts";

/** Open ids and webhook secrets hold for one app only. */
const OF_THE_OLD_APP: Changes = {
  FEISHU_ENCRYPT_KEY: undefined,
  FEISHU_VERIFICATION_TOKEN: undefined,
  FEISHU_TRANSPORT: undefined,
  XIAREN_OWNERS: undefined,
};

const domainOf = (session: Session): string => session.get("FEISHU_DOMAIN") ?? "feishu";

const settingsOf = ({ appId, secret, domain }: Scanned): Changes => ({
  FEISHU_APP_ID: appId,
  FEISHU_APP_SECRET: secret,
  FEISHU_DOMAIN: domain,
});

const ownersWith = (owners: string[], added: string): Changes => ({
  XIAREN_OWNERS: [...new Set([...owners, added])].join(","),
});

function keep(session: Session, app: Scanned, replacesOld: boolean): void {
  const owners = replacesOld ? [] : session.settings.owners;
  session.save({
    ...(replacesOld && OF_THE_OLD_APP),
    ...settingsOf(app),
    ...(app.scanner && ownersWith(owners, app.scanner)),
  });
  if (replacesOld && session.settings.allowUsers.length > 0) {
    session.dialogue.warn("Open ids differ from app to app: put the new ones in XIAREN_ALLOW_USERS.");
  }
}

async function create(session: Session, domain: string): Promise<boolean> {
  const scanned = await scan(session, domain);
  if (!scanned.ok) {
    session.object([scanned.error]);
    return false;
  }
  const { appId, scanner } = scanned.value;
  keep(session, scanned.value, appId !== session.get("FEISHU_APP_ID"));
  session.dialogue.done(`Created ${appId} and saved its credentials${scanner ? ", with you as its owner" : ""}.`);
  return true;
}

/** Saved only if Feishu takes them, so that a typing error never replaces an app that works. */
async function take(session: Session, appId: string, secret: string, domain: string): Promise<boolean> {
  const settings = session.with(settingsOf({ appId, secret, domain }));
  const feishu = settings.ok ? settings.value.feishu : undefined;
  if (!feishu) {
    session.object(settings.ok ? ["The App ID and the App Secret must not be empty."] : settings.error);
    return false;
  }
  const client = createClient({ feishu, fetch: session.fetch, clock: systemClock, log: silentLogger });
  const [credentials] = await checkIdentity(client, feishu, session.signal);
  session.stopIfInterrupted();
  if (isFailure(credentials)) {
    session.object([credentials.text]);
    return false;
  }
  const old = session.get("FEISHU_APP_ID");
  keep(session, { appId: feishu.appId, secret: feishu.appSecret, domain }, old !== undefined && old !== feishu.appId);
  session.dialogue.done(credentials.text);
  return true;
}

async function askForApp(session: Session, ask: Questions): Promise<boolean> {
  const way = await ask.choose("Which Feishu or Lark app should the bot be?", {
    create: "A new one, by QR code",
    take: "One that I already have",
  });
  const set = domainOf(session);
  const isKnown = /^https?:/i.test(set) || session.flags.domain !== undefined;
  const domain = isKnown ? set : await ask.choose("Which do you use?", { feishu: "Feishu (飞书)", lark: "Lark" });
  if (way === "create") return create(session, domain);
  const appId = await ask.text("Its App ID, under Credentials & Basic Info", /^cli_\w+$/, "It starts with cli_.");
  return take(session, appId, await ask.secret("Its App Secret"), domain);
}

/** Ends with credentials in `.env`. */
export async function settleApp(session: Session): Promise<void> {
  const { flags, dialogue } = session;
  const appId = flags.appId ?? session.get("FEISHU_APP_ID");
  const secret = flags.appSecret ?? session.get("FEISHU_APP_SECRET");
  let settled = false;
  if (flags.newApp) settled = await create(session, domainOf(session));
  else if (appId && secret) settled = await take(session, appId, secret, domainOf(session));
  else if (appId && dialogue.ask) {
    const typed = await dialogue.ask.secret("The App Secret of the app that is set");
    settled = await take(session, appId, typed, domainOf(session));
  }
  while (!settled && dialogue.ask) settled = await askForApp(session, dialogue.ask);
  if (settled) return;
  session.object([
    "There is no terminal to ask in. Pass --new-app to create an app by QR code, or --app-id and --app-secret.",
  ]);
}

export async function settleOwner(session: Session): Promise<void> {
  const { flags, dialogue } = session;
  if (flags.owner) session.save(ownersWith(session.settings.owners, flags.owner.trim()));
  while (dialogue.ask && session.settings.owners.length === 0) {
    const way = await dialogue.ask.choose("Who is its owner? Owners get alerts, logins and approvals.", {
      scan: "I am: scan a QR code, which also adds the scopes and events that the bot needs",
      type: "I know their open id for this app",
      skip: "Nobody for now",
    });
    if (way === "skip") return;
    if (way === "type") {
      session.save({ XIAREN_OWNERS: await dialogue.ask.text("Open id", /^ou_[\w-]+$/, "It starts with ou_.") });
      return;
    }
    const appId = session.get("FEISHU_APP_ID");
    const scanned = await scan(session, domainOf(session), appId);
    if (scanned.ok) keep(session, scanned.value, scanned.value.appId !== appId);
    else dialogue.warn(scanned.error);
  }
}
