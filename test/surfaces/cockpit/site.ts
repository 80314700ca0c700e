import { Hono } from "hono";
import { deriveAvailability } from "../../../src/reasoning/availability.ts";
import { createCockpit } from "../../../src/surfaces/cockpit/cockpit.tsx";
import { ADVISORS, type Desk } from "../../reasoning/desk.ts";

export const TOKEN = "0123456789+abcdef/=";

const POLICY = { mode: "standard", confidenceThreshold: 0.5, secondOpinion: true, dailyBudgetYuan: 50 };

export function siteOf({ archive, shared, clock }: Desk, token: string | undefined, profiles = ADVISORS) {
  const availability = async (language: "zh" | "en") =>
    deriveAvailability({ profiles, health: await shared.health(), mode: "standard", now: clock.now(), language });
  return new Hono().route(
    "/cockpit",
    createCockpit({
      token,
      archive,
      shared,
      availability,
      policyFor: () => POLICY,
      callees: () => [],
      timeZone: "Asia/Shanghai",
      clock,
    }),
  );
}
