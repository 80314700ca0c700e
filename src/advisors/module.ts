import type { AdvisorEntry } from "../catalogue/schema.ts";
import type { AdvisorProfile } from "../reasoning/availability.ts";
import type { Clock } from "../support/clock.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import { answerOnly } from "./answer-only.ts";
import type { Conversation, Transport } from "./transport.ts";

/** The transports that at least one runtime can host. */
export const TRANSPORTS: readonly string[] = ["api", "web", "cli", "peer"];

export type Presence = AdvisorProfile["presence"];

export interface Advisor extends AdvisorProfile {
  /** What users call it. A vendor's API and its web advisor share some, and the API comes first. */
  names: string[];
  /** How many consultations it may have at once. */
  concurrency: number;
  connection: Transport;
}

/** A transport that only some runtimes can host. It is asked only about advisors that are enabled. */
export interface TransportModule {
  /** Runs for every plan, so it is quick and starts nothing. */
  presence(advisor: AdvisorEntry): Presence;
  /** Runs once for each advisor, at its first consultation. */
  load(advisor: AdvisorEntry): Promise<Transport>;
}

/** Loads in `ready`, so that loading never counts against the time to send. */
export function lazyTransport(load: () => Promise<Transport>, clock: Clock): Transport {
  let loading: Promise<Result<Transport, string>> | undefined;
  const loaded = (): Promise<Result<Transport, string>> => {
    loading ??= load().then(ok, (error: unknown) => {
      loading = undefined;
      return fail(messageOf(error));
    });
    return loading;
  };
  return {
    open(resume) {
      let opening: Promise<Result<Conversation, string>> | undefined;
      const opened = (): Promise<Result<Conversation, string>> => {
        opening ??= loaded().then((transport) => (transport.ok ? ok(transport.value.open(resume)) : transport));
        return opening;
      };
      return {
        async ready(signal) {
          const conversation = await opened();
          if (conversation.ok) await conversation.value.ready?.(signal);
        },
        async ask(question, listener, signal) {
          const conversation = await opened();
          if (!conversation.ok) return fail({ kind: "unavailable", detail: conversation.error });
          return answerOnly(await conversation.value.ask(question, listener, signal), clock);
        },
        async close() {
          const conversation = await opening;
          if (conversation?.ok) await conversation.value.close?.();
        },
      };
    },
  };
}
