import { type ChildProcess, spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onAbort } from "../../support/clock.ts";

const STDERR_KEPT = 2000;

export interface Program {
  path: string;
  arguments: string[];
  environment: Record<string, string>;
  input: string;
  onStart(): void;
  /** Gets all of standard output so far. Returning true ends the program. */
  onOutput(output: string): boolean;
}

export interface ProgramResult {
  output: string;
  /** The end of standard error. */
  errors: string;
  /** Null if it was ended by a signal. */
  code: number | null;
}

function killGroup(child: ChildProcess): void {
  try {
    if (child.pid) process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group is already empty, or this is Windows, which has none.
    child.kill("SIGKILL");
  }
}

function runIn(folder: string, program: Program, signal: AbortSignal): Promise<ProgramResult> {
  return new Promise((resolve, reject) => {
    const ownGroup = process.platform !== "win32";
    const options = { cwd: folder, env: program.environment, detached: ownGroup, windowsHide: true };
    const child = spawn(program.path, program.arguments, options);
    let output = "";
    let errors = "";
    const stop = (): void => {
      if (child.exitCode === null && child.signalCode === null) killGroup(child);
      // A child process that left the process group could hold the pipes open for ever.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    child.on("error", reject);
    child.on("spawn", program.onStart);
    child.on("exit", () => killGroup(child));
    child.on("close", (code) => {
      stopListening();
      resolve({ output, errors, code });
    });
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (program.onOutput(output)) stop();
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors = (errors + text).slice(-STDERR_KEPT);
    });
    // A program that exits without reading breaks the pipe; its exit code tells more.
    child.stdin.on("error", () => {}).end(program.input);
    const stopListening = onAbort(signal, stop);
  });
}

/** Runs a program, with no shell, in a temporary folder, and cleans up both afterwards. Rejects if it cannot start. */
export async function runProgram(program: Program, signal: AbortSignal): Promise<ProgramResult> {
  const folder = await mkdtemp(join(tmpdir(), "xiaren-cli-"));
  try {
    signal.throwIfAborted();
    return await runIn(folder, program, signal);
  } finally {
    // A folder left in the temporary directory is no reason to lose an answer.
    await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}
