import type { TaskHandle } from "../task/handle.ts";
import { callAsker } from "./call-asker.ts";
import { rememberConclusion } from "./remember.ts";

/** Ends a task whose last round has gone as far as it can. */
export function finish(handle: TaskHandle): void {
  const isAnswered = handle.answer !== undefined;
  rememberConclusion(handle);
  handle.end(isAnswered ? "done" : "failed");
  callAsker(handle, isAnswered ? "result" : "failed");
}
