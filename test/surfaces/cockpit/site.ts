import { Hono } from "hono";
import { deriveAvailability } from "../../../src/reasoning/availability.ts";
import { createChatReader } from "../../../src/store/chat-reader.ts";
import { allNames } from "../../../src/store/names.ts";
import { silentLogger } from "../../../src/support/log.ts";
import { createCockpit } from "../../../src/surfaces/cockpit/cockpit.tsx";
import { ADVISORS, type Desk } from "../../reasoning/desk.ts";

export const TOKEN = "0123456789+abcdef/=";

const POLICY = { mode: "standard", confidenceThreshold: 0.5, secondOpinion: true, dailyBudgetYuan: 50 };

export function siteOf({ db, book, archive, shared, clock }: Desk, token: string | undefined, profiles = ADVISORS) {
  const availability = async (language: "zh" | "en") =>
    deriveAvailability({ profiles, health: await shared.health(), mode: "standard", now: clock.now(), language });
  const policyFor = () => POLICY;
  const chatSide = { chats: createChatReader({ db, book, policyFor }), names: async () => allNames(db) };
  const parts = {
    token,
    archive,
    shared,
    availability,
    policyFor,
    callees: () => [],
    clock,
    log: silentLogger,
    timeZone: "Asia/Shanghai",
  };
  return new Hono().route("/cockpit", createCockpit({ ...parts, ...chatSide }));
}
