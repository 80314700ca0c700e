import type { Agent } from "node:http";
import type { EventDispatcher } from "@larksuiteoapi/node-sdk";
import type { Receive } from "../../chat/events.ts";
import type { FeishuSettings } from "../../settings/settings.ts";
import { type Clock, MINUTE, onAbort, SECOND, sleep } from "../../support/clock.ts";
import type { HttpReply, Send } from "../../support/http.ts";
import type { Logger } from "../../support/log.ts";
import { messageOf } from "../../support/result.ts";
import { answerOf, parseEvent } from "../events.ts";
import { createHttpInstance, silentSdkLogger } from "../http.ts";

export type ConnectionState = "connecting" | "connected" | "reconnecting" | "stopped";

export interface LongConnection {
  state(): ConnectionState;
  /** Why it is not connected, as far as that is known. */
  problem(): string | undefined;
}

interface ConnectionOptions {
  feishu: FeishuSettings;
  receive: Receive;
  fetch: typeof globalThis.fetch;
  send?: Send;
  /** Opens the socket, where a proxy is set. */
  agent?: Agent;
  clock: Clock;
  log: Logger;
}

const PONG_SECONDS = 15;
const HANDSHAKE_MS = 15 * SECOND;
const LONGEST_BACK_OFF_MS = MINUTE;
/** A connection that drops sooner than this does not reset the back-off. */
const STABLE_MS = 30 * SECOND;
/** A connection can answer pings and yet deliver nothing, which looks the same as a quiet day. */
const LONGEST_SILENCE_MS = 30 * MINUTE;

const readReply = async (reply: HttpReply): Promise<unknown> => JSON.parse(await reply.text());

/** Keeps a connection open until `signal` is aborted. */
export function connect(
  { feishu, receive, fetch, send, agent, clock, log }: ConnectionOptions,
  signal: AbortSignal,
): LongConnection {
  let state: ConnectionState = "connecting";
  let problem: string | undefined;

  // The SDK acks with 500 when this rejects, and Feishu then delivers again. Its own dispatcher is not used, because
  // that flattens the envelope.
  async function acknowledge(envelope: unknown): Promise<object> {
    const event = parseEvent(envelope);
    if (!event.ok) log.warn({ reason: event.error }, "ignored a malformed event");
    try {
      return answerOf(event.ok && event.value ? await receive(event.value) : undefined);
    } catch (error) {
      log.error({ error: messageOf(error) }, "an event could not be stored");
      throw error;
    }
  }

  /**
   * Holds one connection until it ends. Resolves to how long it was up, or to "silent" if it was closed for delivering
   * nothing. The SDK is not left to reconnect: it waits up to two minutes between tries, and gives up on most refusals.
   */
  async function session(): Promise<number | "silent"> {
    const { WSClient } = await import("../sdk.ts");
    if (signal.aborted) return 0;
    let connectedAt: number | undefined;
    let cause: string | undefined;
    let end: (reason?: unknown) => void = () => {};
    const ended = new Promise((resolve) => {
      end = resolve;
    });
    let cancelSilence = (): void => {};
    const heard = (): void => {
      cancelSilence();
      cancelSilence = clock.after(LONGEST_SILENCE_MS, () => end("silent"));
    };
    const http = createHttpInstance(fetch, clock, send);
    const client = new WSClient({
      appId: feishu.appId,
      appSecret: feishu.appSecret,
      domain: feishu.baseUrl,
      agent,
      httpInstance: {
        ...http,
        async request(options) {
          // A refusal may lack `data`, and the SDK would throw on that before it read the error code.
          return {
            data: {},
            ...(await http.request<object>({ ...options, signal, readReply } as typeof options)),
          } as never;
        },
      },
      logger: {
        ...silentSdkLogger,
        error(parts: unknown) {
          cause ??= [parts]
            .flat()
            .filter((part) => typeof part === "string" && part !== "[ws]")
            .join(" ");
        },
        info(parts: unknown) {
          // When the first try fails and the SDK means to retry, this log line is the only sign of it.
          if ([parts].flat().includes("reconnect")) end();
        },
      },
      wsConfig: { pingTimeout: PONG_SECONDS },
      handshakeTimeoutMs: HANDSHAKE_MS,
      onReady() {
        heard();
        connectedAt = clock.monotonic();
        state = "connected";
        problem = undefined;
        log.info({}, "the long connection is up");
      },
      onReconnecting: end,
      onError: end,
    });
    const stopListening = onAbort(signal, end);
    const dispatcher = {
      invoke(envelope: unknown): Promise<object> {
        heard();
        return acknowledge(envelope);
      },
    };
    await client.start({ eventDispatcher: dispatcher as unknown as EventDispatcher });
    const reason = await ended;
    stopListening();
    cancelSilence();
    client.close({ force: true });
    if (reason === "silent") return reason;
    problem = (connectedAt === undefined && cause ? cause : "the connection closed").replaceAll(feishu.appSecret, "…");
    return clock.monotonic() - (connectedAt ?? clock.monotonic());
  }

  async function keepConnected(): Promise<void> {
    let failures = 0;
    while (!signal.aborted) {
      const upMs = await session().catch((error) => {
        problem = messageOf(error);
        return 0;
      });
      if (signal.aborted) return;
      if (state === "connected") state = "reconnecting";
      if (upMs === "silent" || upMs >= STABLE_MS) failures = 0;
      if (upMs === "silent") continue;
      const waitMs = Math.min(SECOND * 2 ** failures++, LONGEST_BACK_OFF_MS);
      log.warn({ reason: problem, waitMs }, "the long connection is down");
      await sleep(clock, waitMs, signal);
    }
  }

  // With any other id the SDK only logs, and never connects or fails.
  if (/^cli_[0-9a-f]{16}$/i.test(feishu.appId)) void keepConnected();
  else {
    state = "stopped";
    problem =
      "FEISHU_APP_ID must be cli_ and 16 hexadecimal digits for the long connection; copy it from the developer console.";
    log.error({ reason: problem }, "the long connection cannot start");
  }
  return { state: () => (signal.aborted ? "stopped" : state), problem: () => problem };
}
