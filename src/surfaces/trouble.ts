// What is wrong with an advisor, in the same words for the cockpit and for /advisors.
import { type Availability, cooldownOf, isOff } from "../reasoning/availability.ts";
import type { AdvisorHealth } from "../reasoning/health.ts";
import { REASONING_WORDING } from "../reasoning/wording.ts";
import type { LastFault } from "../store/shared.ts";
import type { Language } from "../support/language.ts";
import { localTime } from "../support/time-zone.ts";
import { findCallee, isSetupFault } from "../vocabulary/calls.ts";
import { TROUBLE_WORDING } from "./trouble-wording.ts";

export interface Troubles {
  faults: LastFault[];
  health: AdvisorHealth[];
  now: number;
}

export interface Trouble {
  fault: LastFault;
  state: string;
  /** Whether it is still asked, or when it will be again. */
  outlook: string;
}

export function causeOf({ kind }: LastFault, language: Language): string {
  const say = TROUBLE_WORDING[language];
  return say.sentence(say.causes[kind]);
}

/** Undefined unless the advisor is in use and its last call failed. */
export function troubleOf(
  advisor: Pick<Availability, "id" | "status" | "reason">,
  { faults, health, now }: Troubles,
  { language, timeZone }: { language: Language; timeZone: string },
): Trouble | undefined {
  const { id, status, reason } = advisor;
  const fault = findCallee(faults, { role: "advisor", name: id });
  if (!fault || isOff(advisor)) return undefined;
  const say = TROUBLE_WORDING[language];
  // `available` means only that it may be asked.
  if (status === "available") return { fault, state: say.lastCallFailed, outlook: say.stillAsked };
  const own = health.find((one) => one.advisor === id);
  const rest = own && status !== "unavailable" ? cooldownOf(own, now, language) : undefined;
  const sooner = isSetupFault(fault.kind) ? say.endsSooner : "";
  const outlook = rest ? say.restsUntil(localTime(rest.until, timeZone)) + sooner : reason;
  return { fault, state: REASONING_WORDING[language].availability[status], outlook };
}
