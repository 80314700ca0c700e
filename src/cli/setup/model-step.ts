import type { Catalogue } from "../../catalogue/schema.ts";
import { type Finding, finding, isFailure } from "../doctor/finding.ts";
import { tryAssistant } from "../doctor/trial.ts";
import { Refused } from "../terminal.ts";
import type { Questions } from "./dialogue.ts";
import { keyInUse, tell, tryKey, type Vendor, withHost } from "./key-trial.ts";
import type { Flags, Session } from "./session.ts";

const idsOf = (vendors: Vendor[]): string => vendors.map(({ id }) => id).join(", ");

/** The advisors that need only a key, in order of priority. */
export function vendorsOf({ advisors, providers }: Catalogue): Vendor[] {
  return advisors.flatMap((advisor) => {
    const provider = providers.find(({ id }) => id === advisor.provider);
    const first = advisors.find((one) => one.provider === advisor.provider && one.transport === "api");
    if (advisor !== first || !provider?.settings || provider.self_hosted) return [];
    return { ...advisor, provider, prefix: provider.settings, key: `${provider.settings}_API_KEY` };
  });
}

/** The vendor that the flags name. */
export function flaggedVendor({ advisor, key }: Flags, vendors: Vendor[]): Vendor | undefined {
  const vendor = vendors.find(({ id }) => id === advisor?.trim().toLowerCase());
  if (vendor || (advisor === undefined && key === undefined)) return vendor;
  throw new Refused([`--advisor must say whose key it is: one of ${idsOf(vendors)}.`]);
}

/** A key that lies in the environment is used only once its vendor has been chosen. */
async function askForKey(session: Session, ask: Questions, { key }: Vendor): Promise<string> {
  const set = session.get(key);
  if (!set) return ask.secret(key);
  const way = await ask.choose(`${key} is set already.`, { use: "Use that key", type: "Enter another" });
  return way === "use" ? set : ask.secret(key);
}

async function tryWhatIsSet(session: Session, vendors: Vendor[], flagged: Vendor | undefined): Promise<Finding[]> {
  if (flagged) {
    const key = session.flags.key ?? session.get(flagged.key) ?? (await session.dialogue.ask?.secret(flagged.key));
    if (!key) throw new Refused([`Pass the key with --key, or set ${flagged.key}.`]);
    return [await tryKey(session, flagged, key)];
  }
  const findings: Finding[] = [];
  for (const vendor of vendors) {
    const key = keyInUse(session, vendor);
    if (key) findings.push(await tryKey(session, vendor, key));
  }
  if (findings.length > 0) return findings;
  const own = await withHost(session.settings, (host) => tryAssistant(host, session.signal));
  return own ? [tell(session, own)] : [];
}

function whatMoreWouldAdd(session: Session, vendors: Vendor[]): void {
  const others = vendors.filter((vendor) => !keyInUse(session, vendor));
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
    findings = [await tryKey(session, vendor, await askForKey(session, ask, vendor))];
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
