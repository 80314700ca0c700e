import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { build } from "esbuild";

const ROOT = join(import.meta.dirname, "../..");
// Not the system's temporary folder: that may be held in memory, where a sync costs nothing.
const CACHE = join(ROOT, "node_modules/.cache");
mkdirSync(CACHE, { recursive: true });
const SCRATCH = mkdtempSync(join(CACHE, "bench-"));

const children = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 3 });
});

/** The child ends with this process at the latest. */
export function adopt<Child extends ChildProcess>(child: Child): Child {
  children.add(child);
  return child.once("exit", () => children.delete(child));
}

export const newFolder = (): string => mkdtempSync(join(SCRATCH, "run-"));

/** Node's arguments for each contestant. */
export type Command = string[];

export const XIAREN: Command = [join(ROOT, "dist/xiaren.js"), "serve"];

export const baseline = (name: string): Command => [join(ROOT, "bench/baselines", `${name}.mjs`)];

/** Bundled and minified as xiaren is. */
export async function bundledBaseline(name: string): Promise<Command> {
  const outfile = join(SCRATCH, `${name}.mjs`);
  await build({
    entryPoints: baseline(name),
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    external: ["better-sqlite3"],
    banner: {
      js: `import { createRequire as __createRequire } from "node:module";
const require = __createRequire(import.meta.url), __dirname = import.meta.dirname;`,
    },
    logLevel: "error",
  });
  return [outfile];
}

export interface Program {
  /** Its working folder and data folder. */
  home: string;
  /** Resolves once it has logged where it listens. */
  url: Promise<string>;
  residentBytes(): Promise<number>;
  /** Needs `probed`. The live heap leaves out compiled code; `skip` returns all the time skipped so far. */
  probe(request: "processorMs" | "liveHeapBytes" | "skip", ms?: number): Promise<number>;
  stop(): Promise<void>;
}

export interface Launching {
  home?: string;
  probed?: boolean;
}

const PROBE = ["--expose-gc", "--import", new URL("probe.mjs", import.meta.url).href];

export function launch(
  command: Command,
  environment: Record<string, string>,
  { home = newFolder(), probed }: Launching = {},
): Program {
  const profiling = process.env.BENCH_PROFILE && XIAREN.every((part) => command.includes(part));
  const flags = profiling ? ["--cpu-prof", `--cpu-prof-dir=${process.env.BENCH_PROFILE}`] : [];
  const child = adopt(
    spawn(process.execPath, [...flags, ...(probed ? PROBE : []), ...command], {
      cwd: home,
      env: { XIAREN_HOME: home, HOST: "127.0.0.1", PORT: "0", ...environment },
      stdio: ["ignore", "pipe", "inherit", ...(probed ? ["ipc" as const] : [])],
    }),
  );
  const exited = once(child, "exit");
  child.once("exit", (code, signal) => {
    if (!child.killed) throw new Error(`${command.join(" ")} ended by itself, with ${signal ?? code}`);
  });
  const url = new Promise<string>((resolve) => {
    createInterface(child.stdout as Readable).on("line", (line) => {
      if (line.includes('"level":"error"')) console.error(line);
      if (line.includes('"url":')) resolve(JSON.parse(line).url);
    });
  });
  return {
    home,
    url,
    async residentBytes() {
      const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(child.pid)]);
      return Number(stdout) * 1024;
    },
    async probe(request, ms) {
      child.send([request, ms]);
      return (await once(child, "message"))[0];
    },
    async stop() {
      // A profile is written only at an orderly exit.
      child.kill(profiling ? "SIGTERM" : "SIGKILL");
      await exited;
    },
  };
}
