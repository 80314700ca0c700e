import { existsSync } from "node:fs";
import { createCliModule } from "../../advisors/cli/module.ts";
import { type Assistant, assembleAssistant } from "../../runtime/assistant.ts";
import type { BotHost, Host } from "../../runtime/host.ts";
import { databasePath, openDatabase } from "../../runtime/node/database.ts";
import { assembleReasoning } from "../../runtime/reasoning.ts";
import { type Environment, parseSettings, type Settings } from "../../settings/settings.ts";
import { createFacts } from "../../store/facts.ts";
import { createPolicies } from "../../store/policies.ts";
import { createShared, type Shared } from "../../store/shared.ts";
import { onAbort } from "../../support/clock.ts";
import type { Phrase } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { Slots } from "../../support/slots.ts";
import { createNodeToolParts } from "../../tools/node/parts.ts";
import type { Brake } from "./brake.ts";
import type { Cast } from "./models.ts";
import { noChat } from "./no-chat.ts";

/** The daily budget would stop consulting part of the way through, and so measure another bot. The cap replaces it. */
const NO_DAILY_LIMIT = Number.MAX_SAFE_INTEGER;

/** The settings that the team's bot works with, including what its operator has changed while it ran. */
export function settingsToEvaluate(environment: Environment): Result<Settings, string[]> {
  const parsed = parseSettings(environment);
  if (!parsed.ok) return parsed;
  const settings = parsed.value;
  const team = existsSync(databasePath(settings.home)) ? openDatabase(settings.home) : ok(undefined);
  if (!team.ok) return team;
  const policy = team.value && createPolicies(settings, createFacts(team.value.db)).policyFor();
  team.value?.close();
  return ok({ ...settings, ...policy, dailyBudgetYuan: NO_DAILY_LIMIT });
}

export interface Evaluated extends Pick<Assistant, "services" | "engine"> {
  host: Host;
  close(): Promise<void>;
}

/** What a run works with. */
export interface Rig {
  evaluated: Evaluated;
  cast: Cast;
  brake: Brake;
}

/** The real assistant, behind the brake, with no chat and only the tools that read. */
export async function assembleEvaluated(
  parts: Omit<Host, "shared" | "modules">,
  brake: Brake,
  alert: (incident: string, message: Phrase) => void,
): Promise<Result<Evaluated, string[]>> {
  const stored = createShared(parts);
  const shared: Shared = {
    ...stored,
    addSpend(entry) {
      brake.spend(entry.yuan ?? 0);
      return stored.addSpend(entry);
    },
  };
  // Web advisors are left out: their browser profile belongs to the running bot, and a captcha would reach nobody.
  const host: Host = {
    ...parts,
    shared,
    requestSlots: new Slots(),
    fetch: brake.guard(parts.fetch),
    modules: { cli: createCliModule(parts) },
  };
  const reasoning = assembleReasoning(host);
  if (!reasoning.ok) return reasoning;
  const toolParts = await createNodeToolParts(parts);
  if (!toolParts.ok) return fail([toolParts.error]);
  const botHost: BotHost = { ...host, toolParts: toolParts.value, defer: setImmediate };
  const { services, engine } = assembleAssistant(botHost, reasoning.value, noChat(alert));
  const { abilitiesIn } = services;
  services.abilitiesIn = (mode) => {
    const { toolbox, ...abilities } = abilitiesIn(mode);
    return {
      ...abilities,
      toolbox: async (signal) => (await toolbox(signal)).filter(({ effect }) => effect === "reads"),
    };
  };
  onAbort(brake.signal, () => engine.stop());
  // The key may have been mended since the last run.
  await shared.forgive(undefined, "auth_failed");
  const close = async (): Promise<void> => {
    brake.halt();
    await engine.idle();
    await toolParts.value.mcpServers.close();
  };
  return ok({ services, engine, host, close });
}
