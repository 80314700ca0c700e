import { z } from "zod";
import { beijingTime, DAY, HOUR, MINUTE } from "../support/clock.ts";
import type { Language, Phrase } from "../support/language.ts";
import { CAPABILITIES, type Capability, type Mode } from "../vocabulary/reasoning.ts";
import { AVAILABILITY_WORDING } from "./availability-wording.ts";
import type { AdvisorHealth } from "./health.ts";

export interface Titled {
  title: string;
  translatedTitle?: Partial<Phrase>;
}

export const titleIn = (language: Language, { title, translatedTitle }: Titled): string =>
  translatedTitle?.[language] ?? title;

/** A person who reads a language, or a program. That gets English reasons, and titles as the catalogue has them. */
export type Addressee = Language | "program";

export const languageFor = (addressee: Addressee): Language => (addressee === "program" ? "en" : addressee);

export interface AdvisorProfile extends Titled {
  id: string;
  provider: string;
  transport: string;
  capabilities: Capability[];
  /** True if the advisor runs on this machine, so that a question to it never leaves. */
  local: boolean;
  presence: { status: "present" } | { status: "not_configured" | "unavailable" | "disabled"; reason: Phrase };
}

export const availabilitySchema = z.object({
  id: z.string(),
  title: z.string(),
  provider: z.string(),
  transport: z.string(),
  capabilities: z.array(z.enum(CAPABILITIES)),
  status: z.enum(["available", "not_configured", "unavailable", "disabled", "temporarily_failed", "rate_limited"]),
  reason: z.string(),
});

export type Availability = z.infer<typeof availabilitySchema>;
export type AvailabilityStatus = Availability["status"];

type Condition = Pick<Availability, "status" | "reason">;

function leftOutByMode(profile: AdvisorProfile, mode: Mode, language: Language): Condition | undefined {
  const say = AVAILABILITY_WORDING[language];
  if (mode === "ci") return { status: "disabled", reason: say.ciMode };
  return mode === "offline" && !profile.local ? { status: "disabled", reason: say.offlineMode } : undefined;
}

/** Of the cooldowns that apply now, the one that ends last. */
export function cooldownOf(
  health: AdvisorHealth,
  now: number,
  language: Language,
): (Condition & { until: number }) | undefined {
  const say = AVAILABILITY_WORDING[language];
  const { failuresInARow: failures } = health;
  const cooldowns: { status: AvailabilityStatus; until: number; cause: string; sooner?: string }[] = [
    {
      status: "temporarily_failed",
      until: health.authFailedAt && health.authFailedAt + HOUR,
      cause: say.accessRefused,
      sooner: say.untilRestart,
    },
    {
      status: "temporarily_failed",
      until: health.neededHumanAt && health.neededHumanAt + 30 * MINUTE,
      cause: say.needsPerson,
      sooner: say.untilHelped,
    },
    {
      status: "temporarily_failed",
      until: failures >= 2 ? health.failedAt + 10 * MINUTE : 0,
      cause: say.failedInARow(failures),
    },
    { status: "rate_limited", until: health.limitedUntil, cause: say.rateLimited },
  ];
  // None lasts over a day, so one that ends later was stored under a clock that has since been set back.
  const [longest] = cooldowns
    .filter(({ until }) => until > now && until < now + DAY + MINUTE)
    .sort((a, b) => b.until - a.until);
  if (!longest) return undefined;
  const { status, until, cause, sooner = "" } = longest;
  return { status, until, reason: say.cooldown(cause, beijingTime(until).slice(11), sooner) };
}

/** In the order of `profiles`, which is the order of preference. */
export function deriveAvailability(input: {
  profiles: readonly AdvisorProfile[];
  health: readonly AdvisorHealth[];
  mode: Mode;
  now: number;
  language: Addressee;
}): Availability[] {
  const { mode, now } = input;
  const language = languageFor(input.language);
  const ready: Condition = { status: "available", reason: AVAILABILITY_WORDING[language].ready };
  return input.profiles.map((profile) => {
    const { id, provider, transport, capabilities, presence } = profile;
    const health = input.health.find(({ advisor }) => advisor === id);
    const { status, reason } =
      presence.status === "present"
        ? (leftOutByMode(profile, mode, language) ?? (health && cooldownOf(health, now, language)) ?? ready)
        : { status: presence.status, reason: presence.reason[language] };
    const title = input.language === "program" ? profile.title : titleIn(language, profile);
    return { id, title, provider, transport, capabilities, status, reason };
  });
}

/** Not set up or turned off, which is no fault. */
export const isOff = ({ status }: Pick<Availability, "status">): boolean =>
  status === "not_configured" || status === "disabled";

/** A runtime that cannot host web and CLI advisors lists them as `unavailable`, which is no fault unless one is wanted. */
export const offUnlessEnabled = <One extends Omit<Availability, "provider">>(
  advisor: One,
  enabled: readonly string[],
): One =>
  ["web", "cli"].includes(advisor.transport) && !enabled.includes(advisor.id)
    ? { ...advisor, status: "disabled" }
    : advisor;

/** How many advisors could be asked now, for each capability. */
export const capacityOf = (advisors: readonly Availability[]): { capability: Capability; available: number }[] =>
  CAPABILITIES.map((capability) => ({
    capability,
    available: advisors.filter(
      ({ status, capabilities }) => status === "available" && capabilities.includes(capability),
    ).length,
  }));
