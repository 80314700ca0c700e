import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { packagePath } from "../../src/runtime/node/package-path.ts";
import { MINUTE } from "../../src/support/clock.ts";
import { Slots } from "../../src/support/slots.ts";
import type { BUGS } from "./bugs.ts";
import { BLOWS, type Blow, type Story } from "./story.ts";

export interface Job {
  story: Story;
  bug?: keyof typeof BUGS;
  traced?: boolean;
}

export interface Outcome {
  violations: { invariant: string; detail: string }[];
  /** Commits and effects. */
  steps: number;
  deaths: number;
  messages: number;
  sideEffects: number;
  schedules: number;
  /** Each task's last status. */
  endings: string[];
  /** Of every step, log line and call to Feishu. */
  digest: string;
  trace?: string[];
}

/**
 * Runs stories in child processes, from one bundle. A module loader answers a dynamic import in real time, which would
 * make the order of events depend on the machine; in a bundle it is a promise like any other.
 */
export class Pool {
  readonly #folder = mkdtempSync(join(tmpdir(), "xiaren-simulation-"));
  readonly #bundle = join(this.#folder, "worker.cjs");
  readonly #slots = new Slots();
  readonly #idle: ChildProcess[] = [];
  readonly #all = new Set<ChildProcess>();

  constructor(readonly size = availableParallelism()) {
    const entry = new URL("worker.ts", import.meta.url);
    buildSync({
      entryPoints: [fileURLToPath(entry)],
      outfile: this.#bundle,
      bundle: true,
      platform: "node",
      mainFields: ["module", "main"],
      external: ["better-sqlite3"],
      define: { "import.meta.url": JSON.stringify(entry.href) },
    });
  }

  #fork() {
    const env = { NODE_PATH: packagePath("node_modules") };
    const child = fork(this.#bundle, { env, execArgv: ["--max-semi-space-size=64"] });
    this.#all.add(child);
    return child;
  }

  /** Rejects if the story crashes its worker, or never ends. */
  async run(job: Job): Promise<Outcome> {
    const release = await this.#slots.acquire("", this.size);
    const child = this.#idle.pop() ?? this.#fork();
    const watchdog = setTimeout(() => child.kill("SIGKILL"), 2 * MINUTE);
    try {
      const outcome = await new Promise<Outcome>((resolve, reject) => {
        child.once("exit", () => reject(new Error(`Seed ${job.story.seed} crashed its worker, or never ended.`)));
        child.once("message", resolve).send(job);
      });
      this.#idle.push(child.removeAllListeners("exit"));
      return outcome;
    } finally {
      clearTimeout(watchdog);
      release();
    }
  }

  /** Runs the story once for each blow at each of its steps. */
  async sweep(story: Story, kinds: readonly Blow["kind"][] = BLOWS, bug?: Job["bug"]) {
    const { steps } = await this.run({ story, bug });
    const blows = kinds.flatMap((kind) => Array.from({ length: steps }, (_, index) => ({ kind, step: index + 1 })));
    return Promise.all(
      blows.map(async (blow) => ({ blow, ...(await this.run({ story: { ...story, blows: [blow] }, bug })) })),
    );
  }

  close() {
    for (const child of this.#all) child.kill();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
