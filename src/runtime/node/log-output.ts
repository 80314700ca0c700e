import type { Writable } from "node:stream";

/** How much may wait for a reader that has fallen behind. */
const BACKLOG_LIMIT = 4 * 1024 * 1024;

/** Writes lines without ever waiting for the reader. Past a backlog they are dropped, and counted once it reads again. */
export class LogOutput {
  #dropped = 0;

  constructor(
    private readonly stream: Writable,
    private readonly onDropped: (lines: number) => void,
  ) {
    // A log that cannot be written, on a full disk or a closed pipe, must not take the bot down.
    if (stream.listenerCount("error") === 0) stream.on("error", () => {});
  }

  write(line: string): void {
    if (this.#dropped === 0 && this.stream.writableLength < BACKLOG_LIMIT) this.stream.write(line);
    else if (this.#dropped++ === 0) this.stream.once("drain", () => this.#resume());
  }

  #resume(): void {
    const lines = this.#dropped;
    this.#dropped = 0;
    this.onDropped(lines);
  }
}

/** Resolves once the reader has all that was written, or has gone. It never does while the reader stalls. */
export async function flushed(stream: Writable): Promise<void> {
  let failure: unknown;
  while (stream.writableLength > 0 && !failure) failure = await new Promise((resolve) => stream.write("", resolve));
}
