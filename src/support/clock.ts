export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export interface Clock {
  /** Milliseconds since the Unix epoch, for times that are shown or stored. It jumps when the machine's clock is set. */
  now(): number;
  /** Milliseconds that never jump, for durations. Their zero is arbitrary, so they mean nothing to another process. */
  monotonic(): number;
  /** Counts in monotonic time. Returns a function that cancels the call. */
  after(ms: number, call: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => Math.floor(performance.now()),
  after(ms, call) {
    const timer = setTimeout(call, ms);
    return () => clearTimeout(timer);
  },
};

/** The time of day as it would be had nobody set the clock since this call. For a duration whose start is stored. */
export function steadyTime(clock: Clock): () => number {
  const offset = clock.now() - clock.monotonic();
  return () => offset + clock.monotonic();
}

/** The reason for an abort that is routine. Without one, each abort builds an exception with a stack trace. */
export const ENDED = new DOMException("This operation was aborted", "AbortError");

/** Calls `listener` once `signal` is aborted, at once if it already is. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener("abort", listener, { once: true });
  return () => signal?.removeEventListener("abort", listener);
}

/** Resolves to true when the time has passed, and to false as soon as `signal` is aborted. */
export function sleep(clock: Clock, ms: number, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = clock.after(ms, () => {
      stopListening();
      resolve(true);
    });
    const stopListening = onAbort(signal, () => {
      cancel();
      resolve(false);
    });
  });
}

/** Runs `work` with a signal that is aborted with `parent`, after `ms`, and once the work has ended. */
export async function withDeadline<Value>(
  clock: Clock,
  ms: number,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const cancel = clock.after(ms, () => controller.abort());
  const stopListening = onAbort(parent, () => controller.abort());
  try {
    return await work(controller.signal);
  } finally {
    cancel();
    stopListening();
    controller.abort(ENDED);
  }
}

export const BEIJING_OFFSET_MS = 8 * HOUR;

/** `2026-01-31 14:05:09`. For the markers and the statistics, which no setting moves. See `time-zone.ts` for the rest. */
export const beijingTime = (at: number): string =>
  new Date(at + BEIJING_OFFSET_MS).toISOString().slice(0, 19).replace("T", " ");

export const beijingDay = (at: number): string => beijingTime(at).slice(0, 10);
