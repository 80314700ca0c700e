#!/usr/bin/env node
// Kept to syntax that Node 12 reads, so that an old Node gets a sentence in place of a syntax error.
import { engines } from "../../package.json";

const oldest = engines.node.replace(">=", "");

function refuse(sentence: string): void {
  console.error(sentence);
  process.exitCode = 1;
}

if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
  refuse(
    `xiaren needs Node ${oldest} or newer, and this is ${process.version}. Upgrade Node, then install xiaren again.`,
  );
} else {
  import("./main.ts").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    refuse(`xiaren is not fully installed: ${error.message.split("\n")[0]}. Install it again.`);
  });
}
