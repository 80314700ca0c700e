// Measures the built program against its bars. Run: npm run bench [-- MEASURE]. docs/performance.md has the method.

import { cpus, loadavg, totalmem } from "node:os";
import { MINUTE } from "../src/support/clock.ts";
import { acks } from "./measures/acks.ts";
import { blocks } from "./measures/blocks.ts";
import { calls } from "./measures/calls.ts";
import { consultation } from "./measures/consultation.ts";
import { cost } from "./measures/cost.ts";
import { crowd } from "./measures/crowd.ts";
import { firstCard } from "./measures/first-card.ts";
import { footprint } from "./measures/footprint.ts";
import { heap } from "./measures/heap.ts";
import { knowledge } from "./measures/knowledge.ts";
import { parsers } from "./measures/parsers.ts";
import { scale } from "./measures/scale.ts";
import { tables } from "./measures/tables.ts";
import { table } from "./rig/figures.ts";

const MEASURES = new Map(
  Object.entries({
    acks,
    "first-card": firstCard,
    calls,
    consultation,
    cost,
    footprint,
    crowd,
    heap,
    scale,
    parsers,
    tables,
    knowledge,
    blocks,
  }),
);
const PATIENCE_MS = 20 * MINUTE;

function quit(reason: string): never {
  console.error(reason);
  process.exit(2);
}

// Leaving through `exit` ends the children and removes their folders.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => quit("Stopped."));

const names = process.argv.length > 2 ? process.argv.slice(2) : [...MEASURES.keys()];
const chosen = names.map((name) => ({
  name,
  measure:
    MEASURES.get(name) ?? quit(`There is no measure "${name}". Choose from: ${[...MEASURES.keys()].join(", ")}.`),
}));

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${machine}, Node ${process.version}, load average ${loadavg()[0]?.toFixed(1)} at the start`);
let missed = false;
for (const { name, measure } of chosen) {
  const start = performance.now();
  const watchdog = setTimeout(() => quit(`${name} did not end in time.`), PATIENCE_MS);
  const figures = await measure();
  clearTimeout(watchdog);
  console.log(`\n${name} (${Math.round((performance.now() - start) / 1000)} s)\n\n${table(figures)}`);
  missed ||= figures.some(({ bar }) => bar?.holds === false);
}
console.log(missed ? "\nA bar was missed." : "\nEvery bar holds.");
process.exit(missed ? 1 : 0);
