// Preloaded into the bot. Notes in a file the processor time of each long stretch between two turns of its event loop.
import { appendFileSync } from "node:fs";

const WORTH_NOTING_MS = 10;

function usedMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let last = usedMs();
setInterval(() => {
  const now = usedMs();
  if (now - last > WORTH_NOTING_MS) appendFileSync("blocks", `${now - last}\n`);
  last = now;
}, 1).unref();
