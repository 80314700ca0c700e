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
