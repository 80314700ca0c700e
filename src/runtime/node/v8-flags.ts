import { setFlagsFromString } from "node:v8";

/**
 * By default V8 lets the heap grow so as to collect less often, and most of a busy process's memory is then garbage.
 * Call this only after Node's own modules are loaded, because changing a flag invalidates their code cache.
 */
export function keepHeapSmall(): void {
  // The young generation would double up to 32 MB, or 128 MB on Node 24.
  setFlagsFromString("--semi-space-growth-factor=1");
  // The old generation would grow to four times the live data between collections.
  setFlagsFromString("--heap-growing-percent=50");
}

/**
 * V8 would optimise hundreds of functions that a bot runs too seldom to repay it. Code that is really hot still gets
 * there. Later versions of V8 have no such flag, and a cheaper compiler for those functions.
 */
export function optimiseOnlyHotCode(): void {
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=1000000");
}
