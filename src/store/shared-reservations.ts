import type { Amounts, Claim } from "../settings/budget.ts";
import { type Clock, MINUTE } from "../support/clock.ts";

/** A reservation that is not renewed lapses after this long: on Workers, its chat's object can die alone. */
export const LEASE_MS = MINUTE;

/** The money set aside for calls under way. It is never stored, so it ends with the process, as the calls do. */
export class Reservations {
  readonly #held = new Map<string, Pick<Claim, "yuan" | "user"> & { cancelLapse(): void }>();

  constructor(private readonly clock: Clock) {}

  amounts(user: string | undefined): Required<Amounts> {
    const sums = { total: 0, user: 0 };
    for (const held of this.#held.values()) {
      sums.total += held.yuan;
      if (held.user === user) sums.user += held.yuan;
    }
    return sums;
  }

  /** The timer also keeps a Durable Object from sleeping, which would lose what it holds. */
  hold(id: string, { yuan, user }: Claim): void {
    this.release(id);
    this.#held.set(id, { yuan, user, cancelLapse: this.clock.after(LEASE_MS, () => this.#held.delete(id)) });
  }

  release(id: string): void {
    this.#held.get(id)?.cancelLapse();
    this.#held.delete(id);
  }
}
