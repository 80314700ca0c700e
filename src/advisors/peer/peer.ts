import { MINUTE, SECOND, sleep } from "../../support/clock.ts";
import { phraseOf } from "../../support/language.ts";
import type { Logger } from "../../support/log.ts";
import type { Result } from "../../support/result.ts";
import { CAPABILITIES } from "../../vocabulary/reasoning.ts";
import type { Advisor, Presence } from "../module.ts";
import type { ExchangeFailure, Transport } from "../transport.ts";
import { ADVISOR_WORDING } from "../wording.ts";
import { type Link, requestPeer } from "./request.ts";
import { createPeerTransport } from "./transport.ts";
import { type Handshake, handshakeSchema, REVIEW } from "./wire.ts";

const HANDSHAKE_MS = 3 * SECOND;
const RENEW_MS = MINUTE;
const RETRY_MS = 10 * SECOND;
const CONCURRENCY = 8;

function presenceOf(handshake: Result<Handshake, ExchangeFailure> | undefined): Presence {
  if (handshake?.ok && handshake.value.capabilities.length > 0) return { status: "present" };
  const reason = phraseOf(ADVISOR_WORDING, ({ peer: say }) => {
    if (!handshake) return say.noHandshake;
    if (handshake.ok) return say.noAdvisor;
    return handshake.error.kind === "bad_key" ? say.badToken : say.handshakeFailed(handshake.error.detail);
  });
  return { status: "unavailable", reason };
}

/** Another instance, as its last handshake showed it. */
export class Peer {
  /** Derived from the address, so that its record of failures survives a reordering of XIAREN_PEERS. */
  readonly id: string;
  readonly #link: Link;
  readonly #log: Logger;
  readonly #connection: Transport;
  #last?: Result<Handshake, ExchangeFailure>;
  #dueAt = 0;
  #inFlight?: Promise<void>;

  constructor(link: Link, log: Logger) {
    const { host, pathname } = new URL(link.url);
    this.id = ["peer", ...(`${host}${pathname}`.toLowerCase().match(/[a-z0-9]+/g) ?? [])].join("-");
    this.#link = link;
    this.#log = log;
    this.#connection = createPeerTransport(link);
  }

  /** Undefined when it answers but does not offer review. */
  advisor(): Advisor | undefined {
    const handshake = this.#last?.ok ? this.#last.value : undefined;
    if (handshake && !handshake.features.includes(REVIEW)) return undefined;
    const title = new URL(this.#link.url).host;
    return {
      id: this.id,
      title,
      names: [title],
      provider: this.id,
      transport: "peer",
      // Pictures would not fit in a peer's request.
      capabilities: CAPABILITIES.filter((one) => one !== "vision" && handshake?.capabilities.includes(one)),
      local: false,
      presence: presenceOf(this.#last),
      concurrency: CONCURRENCY,
      connection: this.#connection,
    };
  }

  /** Repeats the handshake if it is due, for a runtime without timers. Waits only if there has been none yet. */
  async refresh(): Promise<void> {
    const inFlight = this.#handshakeIfDue();
    if (!this.#last) await inFlight;
  }

  async keepFresh(signal: AbortSignal): Promise<void> {
    const { clock } = this.#link;
    do await this.#handshakeIfDue(signal);
    while (await sleep(clock, this.#dueAt - clock.monotonic(), signal));
  }

  async #handshakeIfDue(signal?: AbortSignal): Promise<void> {
    if (this.#link.clock.monotonic() < this.#dueAt) return;
    this.#inFlight ??= this.#handshake(signal).finally(() => {
      this.#inFlight = undefined;
    });
    await this.#inFlight;
  }

  async #handshake(signal?: AbortSignal): Promise<void> {
    const request = { method: "GET", path: "", reply: handshakeSchema, deadlineMs: HANDSHAKE_MS } as const;
    const handshake = await requestPeer(this.#link, request, signal);
    if (signal?.aborted) return;
    if (!handshake.ok && this.#last?.ok !== false)
      this.#log.warn({ peer: this.id, ...handshake.error }, "a handshake failed");
    this.#last = handshake;
    this.#dueAt = this.#link.clock.monotonic() + (presenceOf(handshake).status === "present" ? RENEW_MS : RETRY_MS);
  }
}
