import advisors from "../../../.ai/catalogue/advisors.yaml";
import models from "../../../.ai/catalogue/models.yaml";
import providers from "../../../.ai/catalogue/providers.yaml";
import search from "../../../.ai/catalogue/search.yaml";
import sites from "../../../.ai/catalogue/sites.yaml";
import { createRoster } from "../../advisors/roster.ts";
import { parseCatalogue } from "../../catalogue/parse.ts";
import { type FeishuSettings, parseSettings, type Settings, secretsOf } from "../../settings/settings.ts";
import { systemClock } from "../../support/clock.ts";
import { silentLogger } from "../../support/log.ts";
import { createRedactor } from "../../support/redact/redactor.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { type McpServerConfig, parseMcpConfig } from "../../tools/mcp/config.ts";
import type { Host } from "../host.ts";
import type { Env } from "./bindings.ts";
import { createLogger } from "./logger.ts";

/** Holds no I/O object and no promise, so every request and object in an isolate may share it. */
export interface Configuration extends Omit<Host, "db" | "shared"> {
  feishu: FeishuSettings;
  mcp: McpServerConfig[];
}

const SHIPPED = Object.entries({ advisors, models, providers, search, sites }).map(([name, text]) => ({
  name: `${name}.yaml`,
  text,
}));

/** A setting's text, untrimmed because YAML's indentation matters. A table under `[vars]` arrives already parsed. */
const documentOf = (value: unknown = ""): string => (typeof value === "string" ? value : JSON.stringify(value));

function feishuOf({ feishu }: Settings): Result<FeishuSettings, string[]> {
  if (!feishu) return fail(["FEISHU_APP_ID and FEISHU_APP_SECRET are not set. Set each with `wrangler secret put`."]);
  if (feishu.transport === "webhook") return ok(feishu);
  return fail([
    "The long connection needs Node, so Workers take the webhook: set FEISHU_ENCRYPT_KEY or FEISHU_VERIFICATION_TOKEN, and leave FEISHU_TRANSPORT unset.",
  ]);
}

function mcpOf(env: Env, { environment }: Settings): Result<McpServerConfig[], string[]> {
  const servers = parseMcpConfig(documentOf(env.XIAREN_MCP), environment);
  if (!servers.ok) return fail([`XIAREN_MCP: ${servers.error}`]);
  const problems = servers.value
    .filter((server) => "command" in server)
    .map(({ name }) => `XIAREN_MCP: server "${name}" has a command, which needs Node. Give it a url instead.`);
  return problems.length > 0 ? fail(problems) : servers;
}

function read(env: Env): Result<Configuration, string[]> {
  const parsed = parseSettings(env);
  if (!parsed.ok) return parsed;
  const settings = parsed.value;
  const redact = createRedactor(secretsOf(settings));
  const [feishu, mcp] = [feishuOf(settings), mcpOf(env, settings)];
  const catalogue = parseCatalogue(SHIPPED, [{ name: "XIAREN_CATALOGUE", text: documentOf(env.XIAREN_CATALOGUE) }]);
  if (!feishu.ok || !mcp.ok || !catalogue.ok) {
    return fail([feishu, mcp, catalogue].flatMap((part) => (part.ok ? [] : part.error.map((one) => redact(one).text))));
  }
  const configuration: Configuration = {
    settings,
    feishu: feishu.value,
    mcp: mcp.value,
    catalogue: catalogue.value,
    modules: {},
    clock: systemClock,
    fetch: (input, init) => fetch(input, init),
    log: createLogger(settings.logLevel, redact),
  };
  // Creating a roster validates the advisors' settings; this one is then thrown away.
  const roster = createRoster({ ...configuration, log: silentLogger, shared: { health: async () => [] } });
  return roster.ok ? ok(configuration) : roster;
}

const known = new WeakMap<Env, Result<Configuration, string[]>>();

/** The failure is a sentence for each bad setting, and has been logged. */
export function configure(env: Env): Result<Configuration, string[]> {
  const configuration = known.get(env) ?? read(env);
  known.set(env, configuration);
  if (!configuration.ok) {
    createLogger("error", createRedactor([])).error({ problems: configuration.error }, "the settings are wrong");
  }
  return configuration;
}

/** Puts every problem in the message, which is the only part of an error that reaches another object. */
export function orThrow<Value>(result: Result<Value, string[]>): Value {
  if (!result.ok) throw new Error(result.error.join(" "));
  return result.value;
}
