import type { TaskHandle } from "../task/handle.ts";
import { announceCorrection, callAsker } from "./call-asker.ts";
import { rememberConclusion } from "./remember.ts";

/** Ends a task whose last round has gone as far as it can. */
export function finish(handle: TaskHandle): void {
  const { answer } = handle;
  rememberConclusion(handle);
  handle.end(answer ? "done" : "failed");
  if (!announceCorrection(handle)) callAsker(handle, answer ? "result" : "failed");
}
