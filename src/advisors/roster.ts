import { unresolved } from "../catalogue/unresolved.ts";
import { accessProblems, isPrintable } from "../models/access.ts";
import { searchProblems } from "../models/search/accounts.ts";
import { type Addressee, type Availability, deriveAvailability } from "../reasoning/availability.ts";
import type { AdvisorHealth } from "../reasoning/health.ts";
import { phraseOf } from "../support/language.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { type Release, Slots } from "../support/slots.ts";
import type { Mode } from "../vocabulary/reasoning.ts";
import { type DeclaredContext, declaredAdvisor } from "./declared.ts";
import type { Advisor, Presence } from "./module.ts";
import { Peer } from "./peer/peer.ts";
import { ADVISOR_WORDING } from "./wording.ts";

export type { Advisor, TransportModule } from "./module.ts";

export interface Roster {
  /** The catalogue's in order, then the linked peers. */
  advisors(): Advisor[];
  get(id: string): Advisor | undefined;
  availability(language: Addressee, mode: Mode): Promise<Availability[]>;
  /** Leaves out the peers and makes no handshake: two instances that link each other would wait on one another. */
  ownAvailability(mode: Mode): Promise<Availability[]>;
  /** Whether a question would have to wait for a slot, the advisor's own or its vendor's. */
  isBusy(id: string): boolean;
  /** Waits for one of the advisor's slots. Resolves to undefined if aborted first. */
  acquire(id: string, signal: AbortSignal): Promise<Release | undefined>;
  /** Repeats the peers' handshakes until `signal` is aborted. */
  start(signal: AbortSignal, mode: Mode): void;
}

export interface RosterContext extends DeclaredContext {
  shared: { health(): Promise<AdvisorHealth[]> };
}

const DISABLED: Presence = {
  status: "disabled",
  reason: phraseOf(ADVISOR_WORDING, (say) => say.disabled),
};

const consultsPeers = (mode: Mode): boolean => mode !== "offline" && mode !== "ci";

/** Only a short value is quoted in an error, since a longer one may be a misplaced secret. */
const QUOTABLE = /^.{1,20}$/;

function unknownIds(setting: string, named: string[], ids: string[]): string[] {
  return named.flatMap((id, index) => {
    if (ids.includes(id)) return [];
    const which = QUOTABLE.test(id) ? id : `item ${index + 1}`;
    return [`${setting} must be advisor ids, and ${which} is none. Choose from ${ids.join(", ")}.`];
  });
}

/** The failure is a sentence for each bad setting. */
export function createRoster(context: RosterContext): Result<Roster, string[]> {
  const { catalogue, settings, shared, clock, fetch, log } = context;
  const peers = settings.peers.map((peer) => new Peer({ ...peer, fetch, clock }, log));
  const ids = [...catalogue.advisors, ...peers].map(({ id }) => id);
  const problems = [
    ...accessProblems(catalogue, settings),
    ...searchProblems(catalogue, settings),
    ...unknownIds("XIAREN_ENABLE", settings.enable, ids),
    ...unknownIds("XIAREN_DISABLE", settings.disable, ids),
    ...(new Set(ids).size < ids.length ? ["XIAREN_PEERS must name each instance once."] : []),
    ...(settings.peers.every(({ token }) => isPrintable(token)) ? [] : ["XIAREN_PEERS must have ASCII tokens."]),
  ];
  if (problems.length > 0) return fail(problems);
  for (const problem of unresolved(catalogue)) log.warn({}, problem);

  const members = new Map<string, () => Advisor | undefined>([
    ...catalogue.advisors.map((entry) => [entry.id, declaredAdvisor(entry, context)] as const),
    ...peers.map((peer) => [peer.id, () => peer.advisor()] as const),
  ]);
  const linkedIn = (mode: Mode): Peer[] =>
    peers.filter(({ id }) => consultsPeers(mode) && !settings.disable.includes(id));
  const slots = new Slots();

  function get(id: string): Advisor | undefined {
    const advisor = members.get(id)?.();
    return advisor && settings.disable.includes(id) ? { ...advisor, presence: DISABLED } : advisor;
  }
  const advisors = (): Advisor[] => ids.flatMap((id) => get(id) ?? []);
  const derive = async (profiles: Advisor[], language: Addressee, mode: Mode): Promise<Availability[]> =>
    deriveAvailability({ profiles, health: await shared.health(), mode, now: clock.now(), language });

  return ok({
    advisors,
    get,
    async availability(language, mode) {
      await Promise.all(linkedIn(mode).map((peer) => peer.refresh()));
      // A mode that leaves peers out makes no handshake. Counting them as present lets it be shown as the reason.
      const isUngreeted = ({ transport, presence }: Advisor): boolean =>
        transport === "peer" && !consultsPeers(mode) && presence !== DISABLED;
      return derive(
        advisors().map((one) => (isUngreeted(one) ? { ...one, presence: { status: "present" } } : one)),
        language,
        mode,
      );
    },
    ownAvailability: (mode) =>
      derive(
        catalogue.advisors.flatMap(({ id }) => get(id) ?? []),
        "program",
        mode,
      ),
    isBusy(id) {
      const advisor = get(id);
      return slots.demand(id) >= (advisor?.concurrency ?? 1) || (advisor?.connection.isBusy?.() ?? false);
    },
    acquire: (id, signal) => slots.acquire(id, get(id)?.concurrency ?? 1, signal),
    start(signal, mode) {
      for (const peer of linkedIn(mode)) void peer.keepFresh(signal);
    },
  });
}
