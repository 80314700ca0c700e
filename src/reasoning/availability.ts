import { z } from "zod";
import { beijingTime, HOUR, MINUTE } from "../support/clock.ts";
import type { Language, Phrase } from "../support/language.ts";
import { CAPABILITIES, type Capability, type Mode } from "../vocabulary/reasoning.ts";
import type { AdvisorHealth } from "./health.ts";

export interface AdvisorProfile {
  id: string;
  title: string;
  provider: string;
  transport: string;
  capabilities: Capability[];
  /** The question stays on this machine. */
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

interface Verdict {
  status: AvailabilityStatus;
  reason: Phrase;
}

const READY: Verdict = { status: "available", reason: { zh: "已配置，可以请教。", en: "Configured and ready." } };

function leftOutByMode(profile: AdvisorProfile, mode: Mode): Verdict | undefined {
  if (mode === "ci") {
    return { status: "disabled", reason: { zh: "ci 模式不请教任何顾问。", en: "The ci mode consults nobody." } };
  }
  if (mode !== "offline" || profile.local) return undefined;
  const reason = {
    zh: "offline 模式只用本机上的顾问。",
    en: "The offline mode admits only advisors that keep the question on this machine.",
  };
  return { status: "disabled", reason };
}

/** Of the rests that apply now, the one that ends last. */
function resting(health: AdvisorHealth, now: number): Verdict | undefined {
  const { failuresInARow: failures } = health;
  const rests: { status: AvailabilityStatus; until: number; cause: Phrase; sooner?: Phrase }[] = [
    {
      status: "temporarily_failed",
      until: health.authFailedAt && health.authFailedAt + HOUR,
      cause: { zh: "密钥、余额或模型权限有问题", en: "Its key, balance or model access was refused" },
      sooner: { zh: "；重启或通过 xiaren doctor 可提前恢复", en: ", or until a restart or a passing xiaren doctor" },
    },
    {
      status: "temporarily_failed",
      until: health.neededHumanAt && health.neededHumanAt + 30 * MINUTE,
      cause: { zh: "需要有人登录或输入验证码", en: "It needs a person for a login or a captcha" },
      sooner: { zh: "；有人处理后立即恢复", en: ", or until someone helps" },
    },
    {
      status: "temporarily_failed",
      until: failures >= 2 ? health.failedAt + 10 * MINUTE : 0,
      cause: { zh: `连续 ${failures} 次请教失败`, en: `It failed ${failures} times in a row` },
    },
    { status: "rate_limited", until: health.limitedUntil, cause: { zh: "被限流", en: "It is rate limited" } },
  ];
  const [rest] = rests.filter(({ until }) => until > now).sort((a, b) => b.until - a.until);
  if (!rest) return undefined;
  const time = beijingTime(rest.until).slice(11);
  const reason = {
    zh: `${rest.cause.zh}，暂停到 ${time}${rest.sooner?.zh ?? ""}。`,
    en: `${rest.cause.en}; it rests until ${time} Beijing time${rest.sooner?.en ?? ""}.`,
  };
  return { status: rest.status, reason };
}

/** In the order of `profiles`, which is the order of preference. */
export function deriveAvailability(input: {
  profiles: readonly AdvisorProfile[];
  health: readonly AdvisorHealth[];
  mode: Mode;
  now: number;
  language: Language;
}): Availability[] {
  return input.profiles.map((profile) => {
    const { id, title, provider, transport, capabilities, presence } = profile;
    const health = input.health.find(({ advisor }) => advisor === id);
    const { status, reason } =
      presence.status === "present"
        ? (leftOutByMode(profile, input.mode) ?? (health && resting(health, input.now)) ?? READY)
        : presence;
    return { id, title, provider, transport, capabilities, status, reason: reason[input.language] };
  });
}

/** How many advisors could be asked now, for each capability. */
export const capacityOf = (advisors: readonly Availability[]): { capability: Capability; available: number }[] =>
  CAPABILITIES.map((capability) => ({
    capability,
    available: advisors.filter(
      ({ status, capabilities }) => status === "available" && capabilities.includes(capability),
    ).length,
  }));
