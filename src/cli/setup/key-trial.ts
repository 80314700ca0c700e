// Tries one vendor's key, in both of its regions, and saves what worked.
import type { AdvisorEntry, ProviderEntry } from "../../catalogue/schema.ts";
import { accessOf, accessProblems, otherRegionOf } from "../../models/access.ts";
import { type NodeHost, openHostWith } from "../../runtime/node/host.ts";
import { settingsOfProvider } from "../../runtime/node/setting-names.ts";
import type { Settings } from "../../settings/settings.ts";
import { silentLogger } from "../../support/log.ts";
import { type Finding, finding, isFailure } from "../doctor/finding.ts";
import { type Trial, tryAdvisor } from "../doctor/trial.ts";
import { orRefuse } from "../terminal.ts";
import type { Changes } from "./env-file.ts";
import { NO_APP, type Session } from "./session.ts";

export interface Vendor extends Pick<AdvisorEntry, "id" | "title" | "opt_in"> {
  provider: ProviderEntry;
  prefix: string;
  /** The setting that holds its key. */
  key: string;
}

interface Attempt {
  tried: Trial;
  settings: Settings;
  /** Absent if a bad setting kept the key from being sent. */
  baseUrl?: string;
}

const isOff = (session: Session, { id, opt_in }: Vendor): boolean => opt_in && !session.settings.enable.includes(id);

export const keyInUse = (session: Session, vendor: Vendor): string | undefined =>
  isOff(session, vendor) ? undefined : session.get(vendor.key);

export async function withHost<Value>(settings: Settings, work: (host: NodeHost) => Promise<Value>): Promise<Value> {
  const host = orRefuse(openHostWith(settings, { log: silentLogger }));
  try {
    return await work(host);
  } finally {
    await host.close();
  }
}

export function tell(session: Session, tried: Trial): Finding {
  session.stopIfInterrupted();
  // The remedies say to restart the bot, which does not apply during setup.
  const text = tried.text.replace(/(, then| and) restart/g, "");
  session.dialogue[isFailure(tried) ? "warn" : "done"](`${tried.subject}: ${text}`);
  return { ...tried, text };
}

async function attempt(session: Session, vendor: Vendor, changes: Changes): Promise<Attempt> {
  const settings = orRefuse(session.with({ ...NO_APP, ...changes }));
  return withHost(settings, async (host) => {
    const problems = accessProblems(host.catalogue, settings);
    if (problems.length > 0) {
      return { settings, tried: { ...finding("fail", vendor.id, problems.join(" ")), failure: "bad_key" } };
    }
    const { baseUrl } = accessOf(vendor.provider, settings.environment);
    session.dialogue.say(`Asking ${vendor.title} one small question${baseUrl ? ` at ${new URL(baseUrl).host}` : ""}…`);
    return { settings, baseUrl, tried: await tryAdvisor(host, { id: vendor.id, transport: "api" }, session.signal) };
  });
}

const mayBeOtherRegion = ({ tried }: Attempt): boolean =>
  tried.failure === "bad_key" || tried.failure === "unreachable";

async function attemptInBothRegions(session: Session, vendor: Vendor, changes: Changes): Promise<Attempt> {
  const first = await attempt(session, vendor, changes);
  const other = first.baseUrl && mayBeOtherRegion(first) && otherRegionOf(vendor.provider, first.baseUrl);
  if (!other) return first;
  session.dialogue.say("That did not work. A key belongs to one region, so the vendor's other one is next.");
  const second = await attempt(session, vendor, { ...changes, [`${vendor.prefix}_BASE_URL`]: other });
  if (!mayBeOtherRegion(second)) return second;
  const there =
    second.tried.failure === "bad_key" ? "refused the key" : "could not be reached, so the key may belong there";
  return { ...first, tried: { ...first.tried, text: `${first.tried.text} Its other region, ${other}, ${there}.` } };
}

export async function tryKey(session: Session, vendor: Vendor, key: string): Promise<Finding> {
  const enabling = isOff(session, vendor) && { XIAREN_ENABLE: [...session.settings.enable, vendor.id].join(",") };
  const { tried, settings } = await attemptInBothRegions(session, vendor, { [vendor.key]: key, ...enabling });
  // A key whose account is empty or busy is still the right key, but does not replace one that may work.
  const mayBeRight = tried.failure !== "bad_key" && tried.failure !== "cancelled" && !keyInUse(session, vendor);
  // The vendor's other settings are saved too: without its base URL, a later start would send the key elsewhere.
  const own = settingsOfProvider(vendor.prefix).map((name) => [name, settings.environment[name]]);
  if (!tried.failure || mayBeRight) session.save({ ...Object.fromEntries(own), ...enabling });
  return tell(session, tried);
}
