import { PerformanceObserver, performance } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Both of its halves. With less, a burst of events spends a third of its time in the collector. */
const YOUNG_GENERATION_BYTES = 8 * 1024 * 1024;

/** How much a function must run before it is optimised. The first is V8's default. */
const INTERRUPT_BUDGET = { saturated: 67_584, withTimeToSpare: 400_000 };
/** Only Node 20 has the flag. */
const HAS_INTERRUPT_BUDGET = process.versions.v8.startsWith("11.3.");
const SATURATED_SHARE = 0.96;
const SHORTEST_SAMPLE_MS = 50;

function flag(name: string): (value: number) => void {
  let present: number | undefined;
  return (value) => {
    if (value !== present) setFlagsFromString(`--${name}=${value}`);
    present = value;
  };
}

/**
 * It would double up to 32 MB, or 128 MB on Node 24. V8 shrinks it in a quiet hour, so it must be able to grow back.
 * One long pass of the event loop can overshoot, until the next quiet hour.
 */
function youngGenerationSteering(): () => void {
  const setGrowth = flag("semi-space-growth-factor");
  return () => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    setGrowth(young && young.space_size < YOUNG_GENERATION_BYTES ? 2 : 1);
  };
}

/** Optimising takes a sixth of a task's processor time, and gains a person nothing while the event loop has time to spare. */
function optimiserSteering(): () => void {
  const setBudget = flag("interrupt-budget");
  let before = performance.eventLoopUtilization();
  return () => {
    const now = performance.eventLoopUtilization();
    const { active, idle, utilization } = performance.eventLoopUtilization(now, before);
    if (active + idle < SHORTEST_SAMPLE_MS) return;
    before = now;
    setBudget(utilization >= SATURATED_SHARE ? INTERRUPT_BUDGET.saturated : INTERRUPT_BUDGET.withTimeToSpare);
  };
}

/**
 * V8's defaults suit a process that computes all the time and has memory to spare, and a bot mostly waits.
 * Call this only after Node's own modules are loaded, because changing a flag invalidates their code cache.
 */
export function tuneV8(): void {
  const steerings = [youngGenerationSteering(), ...(HAS_INTERRUPT_BUDGET ? [optimiserSteering()] : [])];
  const steer = (): void => {
    for (const steering of steerings) steering();
  };
  steer();
  // Collections come as often as there is work, so an idle process is not woken.
  new PerformanceObserver(steer).observe({ type: "gc" });
  // The old generation would grow to four times the live data between collections.
  setFlagsFromString("--heap-growing-percent=50");
  // So little survives that waking other threads to share the work costs more than doing it.
  setFlagsFromString("--no-parallel-scavenge");
  // A task runs much code a few times each, which does not repay the compiling of large functions made by inlining.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
}
