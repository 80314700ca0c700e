import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { Settings } from "../../settings/settings.ts";
import type { FoundTable } from "../../store/tables.ts";
import type { Clock } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { type McpServerConfig, parseMcpConfig } from "../mcp/config.ts";
import type { OpenStdio } from "../mcp/connection.ts";
import { connectMcpServers, type McpServers } from "../mcp/servers.ts";
import type { QuickJs } from "../quickjs.ts";
import type { Converters } from "../reading/convert.ts";
import { decodeText } from "../reading/decode.ts";
import type { Ocr } from "../reading/pictures.ts";
import { LIMITS } from "../tables/limits.ts";
import type { FetchPublic } from "../web/public-fetch.ts";
import type { SentTable } from "./jobs.ts";
import type { Tunnel } from "./public-fetch.ts";
import { jobRunner } from "./run-job.ts";

interface NodeToolOptions {
  settings: Pick<Settings, "home" | "environment">;
  fetch: typeof fetch;
  tunnel?: Tunnel;
  clock: Clock;
  log: Logger;
  /** The built job.ts; by default the package's own. */
  jobEntry?: string;
}

/** Spread into the arguments of `createToolbox` and `createReader`. */
export interface NodeToolParts {
  ocr?: Ocr;
  quickJs: QuickJs;
  converters: Converters;
  fetchPublic: FetchPublic;
  /** To be closed when the bot stops. */
  mcpServers: McpServers;
}

const here = createRequire(import.meta.url);

function findOcr(home: string): string | undefined {
  for (const from of [createRequire(resolve(home, "ocr", "package.json")), here]) {
    try {
      return from.resolve("@gutenye/ocr-node");
    } catch {
      // Not installed there.
    }
  }
  return undefined;
}

async function readMcpConfig({
  home,
  environment,
}: NodeToolOptions["settings"]): Promise<Result<McpServerConfig[], string>> {
  const path = resolve(home, "mcp.json");
  try {
    const decoded = decodeText(await readFile(path));
    const config = decoded ? parseMcpConfig(decoded.text, environment) : fail("This is not text; save it as UTF-8.");
    return config.ok ? config : fail(`${path}: ${config.error}`);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? ok([]) : fail(`${path}: ${messageOf(error)}`);
  }
}

/** The transport adds only HOME, PATH and the like to `env`: none of the bot's secrets. */
const openStdio: OpenStdio = async ({ command, args, env, cwd }, onStderr) => {
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const transport = new StdioClientTransport({ command, args, env, cwd, stderr: "pipe" });
  transport.stderr?.on("data", (chunk) => onStderr(String(chunk)));
  return transport;
};

const fetchPublicThrough =
  (tunnel: Tunnel | undefined): FetchPublic =>
  async (url, signal) => {
    const { nodePublicFetch, systemNetwork } = await import("./public-fetch.ts");
    return nodePublicFetch(systemNetwork, tunnel)(url, signal);
  };

const TABLE_SECONDS = 25;
const TABLE_CHARACTERS = 128 * 2 ** 20;

/** A job's process cannot reach the store, so the rows go with the script: the newest tables, as many as fit. */
function loaded(tables: FoundTable[]): SentTable[] {
  let room = TABLE_CHARACTERS;
  return tables.map(({ name, columns, characters, parts }) => {
    if (characters > room) return { name, columns };
    room -= characters;
    return { name, columns, parts: parts() };
  });
}

/** Starts nothing. The failure says what is wrong with mcp.json, and should stop the start. */
export async function createNodeToolParts(options: NodeToolOptions): Promise<Result<NodeToolParts, string>> {
  const { settings, fetch, clock, log } = options;
  const servers = await readMcpConfig(settings);
  if (!servers.ok) return servers;
  const entry = options.jobEntry ?? join(dirname(here.resolve("xiaren/package.json")), "dist", "tool-job.js");
  const runJob = jobRunner(entry, clock);
  const ocrPath = findOcr(settings.home);

  const answerOf = <Answer>(job: Result<Answer, string>): Answer | Result<never, string> => (job.ok ? job.value : job);
  const convertedBy = <Answer>(job: Result<Answer, string>): Answer | Result<never, "unreadable"> => {
    if (job.ok) return job.value;
    log.warn({ reason: job.error }, "Could not convert a document");
    return fail("unreadable");
  };

  return ok({
    ocr: ocrPath ? async (bytes, signal) => answerOf(await runJob("ocr", [ocrPath, bytes], signal)) : undefined,
    async quickJs(code, signal, tables = []) {
      const wasmPath = here.resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
      return answerOf(
        await runJob("js", [wasmPath, code, loaded(tables)], signal, tables.length > 0 ? TABLE_SECONDS : 0),
      );
    },
    converters: {
      limits: LIMITS,
      async structured(source, language, signal) {
        const job = await runJob("structured", [source, language], signal);
        if (job.ok) return job.value;
        log.warn({ reason: job.error }, "Could not read a table or an Office file");
        const { TABLE_WORDING } = await import("../tables/wording.ts");
        return fail(TABLE_WORDING[language].refusal.tooHeavy);
      },
      pdf: async (bytes, signal) => convertedBy(await runJob("pdf", [bytes], signal)),
      html: async (html, url, signal) => convertedBy(await runJob("html", [html, url], signal)),
    },
    fetchPublic: fetchPublicThrough(options.tunnel),
    mcpServers: connectMcpServers(servers.value, { fetch, openStdio, clock, log }),
  });
}
