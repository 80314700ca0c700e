// Loaded before each quick test file. It makes dist/ look absent, so that a quick test which needs the build fails
// everywhere, and not only where nobody has built yet.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
const NOWHERE = `${DIST}-is-only-for-tests-listed-as-SLOW-in-vitest.config.ts`;
const HIDDEN = Symbol.for("xiaren.test.distHidden");

function hidden(argument: unknown) {
  if (Array.isArray(argument)) return argument.map(hidden);
  if (typeof argument !== "string" || !argument.includes("dist")) return argument;
  const path = resolve(argument);
  return (path + sep).startsWith(DIST + sep) ? NOWHERE + path.slice(DIST.length) : argument;
}

function hideFrom(module: object, names: string[], hide = hidden) {
  for (const name of names)
    module[name] = new Proxy(module[name], { apply: (call, self, given) => call.apply(self, given.map(hide)) });
}

if (!globalThis[HIDDEN]) {
  globalThis[HIDDEN] = true;
  hideFrom(fs, ["cpSync", "existsSync", "readFileSync", "readdirSync"]);
  hideFrom(fs.promises, ["cp", "readFile", "readdir"]);
  hideFrom(childProcess, ["execFileSync", "spawnSync"]);
  // `spawn`, `fork` and `execFile` all start their process through this method.
  hideFrom(childProcess.ChildProcess.prototype, ["spawn"], (options) => ({ ...options, args: hidden(options.args) }));
  syncBuiltinESMExports();
}
