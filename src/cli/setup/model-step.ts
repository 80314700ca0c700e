import type { Catalogue } from "../../catalogue/schema.ts";
import { accessProblems } from "../../models/access.ts";
import { type NodeHost, openHostWith } from "../../runtime/node/host.ts";
import { settingsOfProvider } from "../../runtime/node/setting-names.ts";
import type { Settings } from "../../settings/settings.ts";
import { silentLogger } from "../../support/log.ts";
import { type Finding, finding, isFailure } from "../doctor/finding.ts";
import { type Trial, tryAdvisor, tryAssistant } from "../doctor/trial.ts";
import { orRefuse, Refused } from "../terminal.ts";
import { type Flags, NO_APP, type Session } from "./session.ts";

export interface Vendor {
  id: string;
  title: string;
  prefix: string;
  /** The setting that holds its key. */
  key: string;
}

const idsOf = (vendors: Vendor[]): string => vendors.map(({ id }) => id).join(", ");

/** The advisors that a key alone turns on. */
export function vendorsOf({ advisors, providers }: Catalogue): Vendor[] {
  return providers.flatMap(({ id: provider, settings: prefix, self_hosted }) => {
    const advisor = advisors.find((one) => one.provider === provider && one.transport === "api");
    if (!advisor || !prefix || self_hosted) return [];
    return { id: advisor.id, title: advisor.title, prefix, key: `${prefix}_API_KEY` };
  });
}

/** The vendor that the flags name. */
export function flaggedVendor({ advisor, key }: Flags, vendors: Vendor[]): Vendor | undefined {
  const vendor = vendors.find(({ id }) => id === advisor?.trim().toLowerCase());
  if (vendor || (advisor === undefined && key === undefined)) return vendor;
  throw new Refused([`--advisor must say whose key it is: one of ${idsOf(vendors)}.`]);
}

export async function withHost<Value>(settings: Settings, work: (host: NodeHost) => Promise<Value>): Promise<Value> {
  const host = orRefuse(openHostWith(settings, { log: silentLogger }));
  try {
    return await work(host);
  } finally {
    await host.close();
  }
}

function tell(session: Session, tried: Trial): Finding {
  session.stopIfInterrupted();
  // The remedies say to restart the bot, which does not apply during setup.
  const text = tried.text.replace(/(, then| and) restart/g, "");
  session.dialogue[isFailure(tried) ? "warn" : "done"](`${tried.subject}: ${text}`);
  return { ...tried, text };
}

async function tryKey(session: Session, vendor: Vendor, key: string): Promise<Finding> {
  const settings = orRefuse(session.with({ ...NO_APP, [vendor.key]: key }));
  session.dialogue.say(`Asking ${vendor.title} one small question…`);
  const tried = await withHost(settings, async (host): Promise<Trial> => {
    const problems = accessProblems(host.catalogue, settings);
    if (problems.length === 0) return tryAdvisor(host, { id: vendor.id, transport: "api" }, session.signal);
    return { ...finding("fail", vendor.id, problems.join(" ")), failure: "bad_key" };
  });
  // A key whose account is empty or busy is still the right key, but does not replace one that may work.
  const mayBeRight = tried.failure !== "bad_key" && tried.failure !== "cancelled" && !session.get(vendor.key);
  // The vendor's other settings are saved too: without its base URL, a later start would send the key elsewhere.
  const own = settingsOfProvider(vendor.prefix).map((name) => [name, settings.environment[name]]);
  if (!tried.failure || mayBeRight) session.save(Object.fromEntries(own));
  return tell(session, tried);
}

async function tryWhatIsSet(session: Session, vendors: Vendor[], flagged: Vendor | undefined): Promise<Finding[]> {
  if (flagged) {
    const key = session.flags.key ?? session.get(flagged.key) ?? (await session.dialogue.ask?.secret(flagged.key));
    if (!key) throw new Refused([`Pass the key with --key, or set ${flagged.key}.`]);
    return [await tryKey(session, flagged, key)];
  }
  const findings: Finding[] = [];
  for (const vendor of vendors) {
    const key = session.get(vendor.key);
    if (key) findings.push(await tryKey(session, vendor, key));
  }
  if (findings.length > 0) return findings;
  const own = await withHost(session.settings, (host) => tryAssistant(host, session.signal));
  return own ? [tell(session, own)] : [];
}

function whatMoreWouldAdd(session: Session, vendors: Vendor[]): void {
  const others = vendors.filter(({ key }) => !session.get(key));
  if (others.length === 0 || vendors.length - others.length > 1) return;
  session.dialogue.say(
    "With one vendor, a review comes from the maker of the draft, and the card says so. A second vendor's key adds " +
      "an independent opinion, and a fallback when the first is down. To add one, run " +
      `\`xiaren setup --advisor ID\`, with one of ${idsOf(others)}.`,
  );
}

/** Resolves to what is still wrong. */
export async function settleModel(session: Session, vendors: Vendor[], flagged?: Vendor): Promise<Finding[]> {
  const { ask } = session.dialogue;
  let findings = await tryWhatIsSet(session, vendors, flagged);
  while (ask && findings.every(isFailure)) {
    const labels = Object.fromEntries(vendors.map(({ id, title, key }) => [id, `${title} (${key})`]));
    const chosen = await ask.choose<string>("Whose API key do you have? One is enough.", { ...labels, "-": "Later" });
    const vendor = vendors.find(({ id }) => id === chosen);
    if (!vendor) break;
    findings = [await tryKey(session, vendor, await ask.secret(vendor.key))];
  }
  if (!findings.every(isFailure)) whatMoreWouldAdd(session, vendors);
  if (findings.length > 0) return findings.filter(isFailure);
  return [
    finding(
      "fail",
      "model",
      `None is set. Run \`xiaren setup --advisor ID --key KEY\`, with one of ${idsOf(vendors)}.`,
    ),
  ];
}
