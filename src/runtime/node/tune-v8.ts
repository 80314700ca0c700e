import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Both of its halves. With less, a burst of events spends a third of its time in the collector. */
const YOUNG_GENERATION_BYTES = 8 * 1024 * 1024;

/** It would double up to 32 MB, or 128 MB on Node 24. V8 shrinks it in a quiet hour, so it must be able to grow back. */
function limitYoungGeneration(): void {
  let mayGrow: boolean | undefined;
  function steer(): void {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    const isSmall = young !== undefined && young.space_size < YOUNG_GENERATION_BYTES;
    if (isSmall !== mayGrow) setFlagsFromString(`--semi-space-growth-factor=${isSmall ? 2 : 1}`);
    mayGrow = isSmall;
  }
  steer();
  new PerformanceObserver(steer).observe({ type: "gc" });
}

/**
 * V8's defaults suit a process that computes all the time and has memory to spare, and a bot mostly waits.
 * Call this only after Node's own modules are loaded, because changing a flag invalidates their code cache.
 */
export function tuneV8(): void {
  limitYoungGeneration();
  // The old generation would grow to four times the live data between collections.
  setFlagsFromString("--heap-growing-percent=50");
  // So little survives that waking other threads to share the work costs more than doing it.
  setFlagsFromString("--no-parallel-scavenge");
  // A task runs much code a few times each, which does not repay the compiling of large functions made by inlining.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
}
