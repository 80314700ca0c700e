import { type Clock, sleep } from "./clock.ts";

/** Work that can be long, and yields wherever it may be interrupted so that the event loop can turn. */
export type Gradual<Value> = Generator<void, Value, void>;

const SLICE_MS = 20;
/** Reading the clock costs more than many a step. */
const STEPS_A_LOOK = 8;

/** For a loop whose steps each cost less than yielding does. */
export const endsBatch = (count: number): boolean => count % 64 === 63;

export function atOnce<Value>(work: Gradual<Value>): Value {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Goes on with `work` for one slice of time. Undefined if it has not ended by then. */
export function forOneSlice<Value>(work: Gradual<Value>, clock: Clock): Value | undefined {
  const until = clock.monotonic() + SLICE_MS;
  for (let steps = 1; ; steps++) {
    const step = work.next();
    if (step.done) return step.value;
    if (steps % STEPS_A_LOOK === 0 && clock.monotonic() > until) return undefined;
  }
}

/** Short work ends without waiting for anything. */
export async function gradually<Value extends NonNullable<unknown>>(
  work: Gradual<Value>,
  clock: Clock,
): Promise<Value> {
  for (;;) {
    const value = forOneSlice(work, clock);
    if (value !== undefined) return value;
    await sleep(clock, 0);
  }
}

export function* mapGradually<Item, Value>(items: Item[], map: (item: Item, at: number) => Value): Gradual<Value[]> {
  const values: Value[] = [];
  for (const item of items) {
    values.push(map(item, values.length));
    yield;
  }
  return values;
}
