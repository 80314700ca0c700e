import type { Client, Tool as ListedTool, Transport } from "@modelcontextprotocol/client";
import { type Clock, MINUTE, onAbort, SECOND, withDeadline } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import { createRedactor } from "../../support/redact/redactor.ts";
import { messageOf } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import type { McpServerConfig, StdioServer } from "./config.ts";

export type OpenStdio = (server: StdioServer, onStderr: (text: string) => void) => Promise<Transport>;

export interface McpParts {
  fetch: typeof fetch;
  /** Absent where no process can be started. */
  openStdio?: OpenStdio;
  clock: Clock;
  log: Logger;
}

// Long enough for `npx` to download a server.
const CONNECT_MS = MINUTE;
const RETRY_MS = 30 * SECOND;
const RELIST_MS = 5 * MINUTE;
const STDERR_CHARACTERS = 2000;

function secretsIn(config: McpServerConfig): string[] {
  const named =
    "url" in config
      ? [...Object.entries(config.headers), ...new URL(config.url).searchParams]
      : Object.entries(config.env);
  return named
    .filter(([name]) => /key|token|secret|pass|auth|cookie/i.test(name))
    .map(([, value]) => value.replace(/^(Bearer|Basic) /i, ""))
    .filter((value) => value.length >= 8);
}

/** One server: its client while it is up, and the tools that it last listed. */
export class McpConnection {
  tools: ListedTool[] = [];
  readonly name: string;
  /** Removes this server's own credentials from what it says. */
  readonly scrub: (text: string) => string;
  readonly #config: McpServerConfig;
  readonly #parts: McpParts;
  readonly #closed = new AbortController();
  #client?: Client;
  #refreshing?: Promise<void>;
  #due = 0;
  #stderr = "";

  constructor(config: McpServerConfig, parts: McpParts) {
    const redact = createRedactor(secretsIn(config));
    this.name = config.name;
    this.scrub = (text) => redact(text).text;
    this.#config = config;
    this.#parts = parts;
  }

  /** Connects or lists again, if it is time to. Never rejects. */
  async refreshIfDue(): Promise<void> {
    if (this.#parts.clock.monotonic() >= this.#due) await this.#refresh();
  }

  /** Connects first if need be. Undefined if the server is down, or once `signal` is aborted. */
  async client(signal: AbortSignal): Promise<Client | undefined> {
    if (this.#client) return this.#client;
    await new Promise<void>((resolve) => {
      const stopListening = onAbort(signal, resolve);
      this.#refresh().then(stopListening).then(resolve);
    });
    return this.#client;
  }

  /** Gives up a client that has failed, so that the next use connects afresh. */
  async drop(client: Client | undefined): Promise<void> {
    this.#forget(client);
    await client?.close().catch(() => {});
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.#refreshing;
    await this.drop(this.#client);
    this.tools = [];
  }

  #forget(client: Client | undefined): void {
    if (client !== this.#client) return;
    this.#client = undefined;
    // Reconnects after a delay. Otherwise a server that exits at every start would be started again for every draft.
    this.#due = Math.min(this.#due, this.#parts.clock.monotonic() + RETRY_MS);
  }

  #refresh(): Promise<void> {
    if (this.#closed.signal.aborted) return Promise.resolve();
    const { clock } = this.#parts;
    this.#refreshing ??= withDeadline(clock, CONNECT_MS, this.#closed.signal, (signal) => this.#list(signal)).finally(
      () => {
        this.#refreshing = undefined;
      },
    );
    return this.#refreshing;
  }

  async #list(signal: AbortSignal): Promise<void> {
    const { clock, log } = this.#parts;
    const known = this.#client;
    let client = known;
    try {
      if (!client) {
        client = await this.#newClient();
        const transport = await this.#newTransport();
        signal.throwIfAborted();
        // The client's first request, which asks for the protocol's version, does not heed the signal.
        const stopListening = onAbort(signal, () => void transport.close());
        await client.connect(transport, { signal }).finally(stopListening);
      }
      this.tools = (await client.listTools(undefined, { signal })).tools;
      this.#client = client;
      this.#due = clock.monotonic() + RELIST_MS;
    } catch (error) {
      await this.drop(client);
      if (this.#closed.signal.aborted) return;
      // The server may only have restarted and lost the session.
      if (known && !signal.aborted) return this.#list(signal);
      this.tools = [];
      this.#due = clock.monotonic() + RETRY_MS;
      const reason = excerpt(this.scrub(`${messageOf(error)} ${this.#stderr}`), 600);
      log.warn({ server: this.name, reason }, "An MCP server is unavailable; its tools are not offered");
    }
  }

  async #newClient(): Promise<Client> {
    const { Client } = await import("@modelcontextprotocol/client");
    const client = new Client(
      { name: "xiaren", version: "1" },
      { logger: {}, versionNegotiation: { mode: "url" in this.#config ? "auto" : "legacy" } },
    );
    client.onclose = () => this.#forget(client);
    return client;
  }

  async #newTransport(): Promise<Transport> {
    const config = this.#config;
    const { fetch, openStdio } = this.#parts;
    if ("url" in config) {
      const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
      return new StreamableHTTPClientTransport(new URL(config.url), {
        requestInit: { headers: config.headers },
        fetch: (url, init) => fetch(url, init),
      });
    }
    if (!openStdio) throw new Error("A server with a command needs the Node runtime; give it a url instead.");
    this.#stderr = "";
    return openStdio(config, (text) => {
      if (this.#stderr.length < STDERR_CHARACTERS) this.#stderr += text;
    });
  }
}
