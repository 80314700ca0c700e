import { onAbort } from "./clock.ts";

export type Release = () => void;

/** First-come, first-served slots, counted separately for each key. An idle key holds no memory. */
export class Slots {
  readonly #lines = new Map<string, { held: number; waiting: Set<() => void> }>();

  /** How many hold or wait for a slot of `key`. */
  demand(key: string): number {
    const line = this.#lines.get(key);
    return line ? line.held + line.waiting.size : 0;
  }

  /**
   * Takes its place in the queue synchronously. Resolves to undefined if aborted first. Releasing twice is harmless.
   */
  acquire(key: string, capacity: number, signal?: AbortSignal): Promise<Release | undefined> {
    if (signal?.aborted) return Promise.resolve(undefined);
    const line = this.#lines.get(key) ?? { held: 0, waiting: new Set() };
    this.#lines.set(key, line);
    let released = false;
    const release = (): void => {
      if (released) return;
      released = true;
      const [next] = line.waiting;
      if (next) next();
      else if (--line.held === 0) this.#lines.delete(key);
    };
    if (line.held < capacity) {
      line.held++;
      return Promise.resolve(release);
    }
    return new Promise((resolve) => {
      const admit = (): void => {
        line.waiting.delete(admit);
        stopListening();
        resolve(release);
      };
      line.waiting.add(admit);
      const stopListening = onAbort(signal, () => {
        line.waiting.delete(admit);
        resolve(undefined);
      });
    });
  }
}
