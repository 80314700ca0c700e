import { MINUTE } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";

interface Arrival {
  id: string;
  at: number;
}

/** Counts each person's messages over the last minute. A message retried after a failed transaction counts once. */
export class FloodGate {
  // In the order of each person's last admitted message, so the stale ones are at the front.
  readonly #people = new Map<string, { admitted: Arrival[]; warned?: Arrival }>();

  /** `warn` comes once a minute; further messages past the limit are `drop`. */
  judge(user: string, id: string, at: number): "admit" | "warn" | "drop" {
    for (const [other, { admitted }] of this.#people) {
      if (at - (admitted.at(-1)?.at ?? 0) < MINUTE) break;
      this.#people.delete(other);
    }
    const person = this.#people.get(user) ?? { admitted: [] };
    const isRecent = (arrival: Arrival): boolean => arrival.at <= at && at - arrival.at < MINUTE;
    if (person.admitted.some((arrival) => arrival.id === id)) return "admit";
    const recent = person.admitted.filter(isRecent);
    if (recent.length < LIMITS.messagesPerMinute) {
      this.#people.delete(user);
      this.#people.set(user, { ...person, admitted: [...recent, { id, at }] });
      return "admit";
    }
    if (person.warned && person.warned.id !== id && isRecent(person.warned)) return "drop";
    person.warned = { id, at };
    return "warn";
  }
}
