import type { Clock } from "../../support/clock.ts";
import type { Step } from "./plan.ts";
import type { Writer } from "./writer.ts";

export interface Undelivered {
  /** Posts that Feishu is not taking, and those that wait behind them. */
  count: number;
  /** Since the first refusal among them. */
  forMs: number;
}

/** Knows which posts are stuck, without reading the store. */
export class Backlog {
  readonly #failingSince = new WeakMap<Writer, number>();

  constructor(
    private readonly clock: Clock,
    private readonly writers: ReadonlyMap<string, Writer>,
  ) {}

  noteCall({ post, action }: Step, failed: boolean): void {
    const writer = this.writers.get(post.id);
    if (!writer) return;
    if (failed) this.#failingSince.set(writer, this.#failingSince.get(writer) ?? this.clock.monotonic());
    // Creating an entity or renewing a stream delivers nothing.
    else if (action !== "create" && action !== "renew") this.#failingSince.delete(writer);
  }

  undelivered(): Undelivered | undefined {
    const busy = [...this.writers.values()].filter((writer) => writer.busy);
    const failures = busy.flatMap((writer) => this.#failingSince.get(writer) ?? []);
    if (failures.length === 0) return undefined;
    const waiting = busy.filter((writer) => writer.due === undefined && !this.#failingSince.has(writer));
    const first = failures.reduce((a, b) => Math.min(a, b));
    return { count: failures.length + waiting.length, forMs: this.clock.monotonic() - first };
  }
}
