import { fork } from "node:child_process";
import { type Clock, onAbort, SECOND, withDeadline } from "../../support/clock.ts";
import { fail, messageOf, type Result } from "../../support/result.ts";
import { Slots } from "../../support/slots.ts";
import type { Jobs } from "./jobs.ts";

/** The failure says why the process gave no answer. */
export type RunJob = <Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>,
  signal?: AbortSignal,
  extraSeconds?: number,
) => Promise<Result<Awaited<ReturnType<Jobs[Name]>>, string>>;

const JOB_LIMITS: Record<keyof Jobs, { seconds: number; atOnce: number }> = {
  js: { seconds: 10, atOnce: 2 },
  html: { seconds: 10, atOnce: 2 },
  pdf: { seconds: 30, atOnce: 2 },
  structured: { seconds: 45, atOnce: 2 },
  ocr: { seconds: 60, atOnce: 1 },
};

function inProcess<Answer>(entry: string, job: object, signal: AbortSignal): Promise<Result<Answer, string>> {
  return new Promise((resolve) => {
    const child = fork(entry, {
      env: {},
      execArgv: ["--max-old-space-size=512"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    child.on("message", (answer) => resolve(answer as Result<Answer, string>));
    child.on("error", (error) => resolve(fail(error.message)));
    child.on("close", (code, killedBy) => resolve(fail(`The job's process ended early (${killedBy ?? code}).`)));
    child.send(job);
    onAbort(signal, () => {
      child.kill("SIGKILL");
      resolve(fail("It was stopped at the time limit."));
    });
  });
}

/**
 * Each job gets a process of its own, without the bot's environment. So it cannot stall acks or heartbeats, can be
 * killed at any point, and gives all its memory back.
 */
export function jobRunner(entry: string, clock: Clock): RunJob {
  const slots = new Slots();
  return async (name, input, signal, extraSeconds = 0) => {
    const { atOnce } = JOB_LIMITS[name];
    const seconds = JOB_LIMITS[name].seconds + extraSeconds;
    const release = await slots.acquire(name, atOnce, signal);
    if (!release) return fail("It was cancelled.");
    try {
      return await withDeadline(clock, seconds * SECOND, signal, (ended) => inProcess(entry, { name, input }, ended));
    } catch (error) {
      return fail(messageOf(error));
    } finally {
      release();
    }
  };
}
