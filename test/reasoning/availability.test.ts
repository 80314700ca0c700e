import { expect, test } from "vitest";
import { capacityOf, deriveAvailability } from "../../src/reasoning/availability.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/support/clock.ts";
import type { ConsultationStatus } from "../../src/vocabulary/reasoning.ts";
import { available, openDesk, profile } from "./desk.ts";

/** Records the consultations, and returns the advisor as it stands some time later. */
function after(statuses: ConsultationStatus[], more = {}) {
  const { assess, plan, consult, shared, clock } = openDesk();
  for (const status of statuses) consult(plan(assess()).id, "ash", status, more);
  const at = async (ms: number, language: "zh" | "en" = "en") =>
    deriveAvailability({
      profiles: [profile("ash")],
      health: await shared.health(),
      mode: "standard",
      now: clock.now() + ms,
      language,
    })[0];
  return { at, shared };
}

test.each<[ConsultationStatus[], object, string, number]>([
  [["timeout", "error"], {}, "temporarily_failed", 10 * MINUTE],
  [["unavailable", "cancelled", "unavailable"], {}, "temporarily_failed", 10 * MINUTE],
  [["auth_failed"], {}, "temporarily_failed", HOUR],
  [["auth_failed", "rate_limited"], {}, "temporarily_failed", HOUR],
  [["needs_human"], {}, "temporarily_failed", 30 * MINUTE],
  [["rate_limited"], {}, "rate_limited", MINUTE],
  [["rate_limited"], { retry_after_seconds: 7.5 }, "rate_limited", 7.5 * SECOND],
  [["rate_limited"], { retry_after_seconds: 1e300 }, "rate_limited", DAY],
])("after %j %j an advisor is %s for %i ms", async (statuses, more, status, ms) => {
  const { at } = after(statuses, more);
  expect([(await at(0))?.status, (await at(ms - 1))?.status, (await at(ms))?.status]).toEqual([
    status,
    status,
    "available",
  ]);
});

test.each<ConsultationStatus[]>([
  ["timeout"],
  ["timeout", "completed", "timeout"],
  ["timeout", "no_answer", "error"],
  ["timeout", "timeout", "completed"],
  ["malformed", "empty", "filtered", "no_answer", "not_actionable", "cancelled"],
])("%s and what follows leave it available", async (...statuses) => {
  expect((await after(statuses).at(0))?.status).toBe("available");
});

test("forgiving ends only the cooldown that it names", async () => {
  const { at, shared } = after(["auth_failed", "needs_human"]);
  await shared.forgive("birch", "auth_failed");
  expect((await at(0, "zh"))?.reason).toContain("密钥、余额或模型权限有问题，暂停到 11:00:00");
  await shared.forgive(undefined, "auth_failed");
  expect((await at(0))?.reason).toContain("needs a person");
  await shared.forgive("ash", "needs_human");
  expect((await at(0))?.status).toBe("available");
});

test("presence comes before the mode, and offline admits only what is local", () => {
  const reason = { zh: "未设置", en: "Its key is not set." };
  const profiles = [
    profile("ash"),
    profile("birch", { local: true }),
    profile("cedar", { presence: { status: "not_configured", reason } }),
  ];
  const statuses = (mode: "fast" | "offline" | "ci") => available(profiles, mode).map(({ status }) => status);
  expect(statuses("fast")).toEqual(["available", "available", "not_configured"]);
  expect(statuses("offline")).toEqual(["disabled", "available", "not_configured"]);
  expect(statuses("ci")).toEqual(["disabled", "disabled", "not_configured"]);
  expect(available(profiles)[2]?.reason).toBe(reason.en);
  expect(capacityOf(available(profiles))).toContainEqual({ capability: "independent_reasoning", available: 2 });
  expect(capacityOf(available(profiles))).toContainEqual({ capability: "vision", available: 0 });
});
