import type { Platform } from "../../chat/platform.ts";
import { phraseOf } from "../../support/language.ts";
import { fail, messageOf } from "../../support/result.ts";
import { type Env, type SharedStub, sharedStub } from "./bindings.ts";
import { type Call, remote } from "./calls.ts";
import type { SharedApi } from "./shared-api.ts";
import { WORKERS_WORDING } from "./wording.ts";

/** Calls the shared object. Each request or object needs its own link, because a stub cannot be shared between them. */
export class SharedLink {
  readonly sharedApi = remote<SharedApi>((call) => this.#send(call));
  readonly #pending = new Set<Promise<unknown>>();
  // Calls arrive in order only if they go through the same stub.
  #stub?: SharedStub;

  constructor(private readonly env: Env) {}

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  /** Waits for the calls made so far. The core updates the task index without awaiting the call. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#pending);
  }

  /** Never rejects. */
  identify(): ReturnType<Platform["identify"]> {
    return this.sharedApi.identify().catch((error: unknown) => {
      const explanation = phraseOf(WORKERS_WORDING, (say) => say.sharedObjectSilent(messageOf(error)));
      return fail({ kind: "outage", explanation });
    });
  }

  async #send(call: Call): Promise<unknown> {
    this.#stub ??= sharedStub(this.env);
    const answer = this.#stub.call(call);
    this.#pending.add(answer);
    try {
      return await answer;
    } catch (error) {
      // A stub that has failed may fail for ever.
      this.#stub = undefined;
      throw error;
    } finally {
      this.#pending.delete(answer);
    }
  }
}
