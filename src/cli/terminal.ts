import type { Result } from "../support/result.ts";

/** Ends a command with sentences for the user, and no stack. */
export class Refused extends Error {
  constructor(readonly sentences: string[]) {
    super(sentences.join("\n"));
  }
}

export function orRefuse<Value>(result: Result<Value, string | string[]>): Value {
  if (result.ok) return result.value;
  throw new Refused([result.error].flat());
}

/** Uses `console`, which unlike `stdout.write` survives a closed pipe, as in `xiaren doctor | head`. */
export const print = (line: string): void => console.log(line);

const ECHO_MS = 500;

/** Aborted by the first SIGINT or SIGTERM; a second one ends the process as it usually would. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    // Under `npm start` one Ctrl+C arrives twice: from the terminal, and passed on by npm.
    setTimeout(() => process.off("SIGINT", stop).off("SIGTERM", stop), ECHO_MS).unref();
    controller.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return controller.signal;
}
