import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { flushed, LogOutput } from "../../src/runtime/node/log-output.ts";

function stalledReader() {
  const lines: string[] = [];
  let waiting: (() => void) | undefined;
  let stalled = true;
  const stream = new Writable({
    write(chunk, _, done) {
      if (chunk.length > 0) lines.push(String(chunk));
      if (stalled) waiting = done;
      else setImmediate(done);
    },
  });
  const resume = () => {
    stalled = false;
    waiting?.();
  };
  return { stream, lines, resume };
}

test("a stalled reader costs a bounded backlog, and learns how many lines it missed", async () => {
  const { stream, lines, resume } = stalledReader();
  const output = new LogOutput(stream, (dropped) => output.write(`dropped ${dropped}`));
  for (let line = 0; line < 1000; line++) output.write("x".repeat(10_000));
  expect(stream.writableLength).toBeLessThan(4.3e6);
  resume();
  await flushed(stream);
  expect(lines.at(-1)).toBe(`dropped ${1000 - (lines.length - 1)}`);
  output.write("later");
  await flushed(stream);
  expect(lines.at(-1)).toBe("later");
});

test("a reader that has gone is no error, and is not waited for", async () => {
  const stream = new Writable({ write: (_chunk, _, done) => setImmediate(done, new Error("EPIPE")) });
  new LogOutput(stream, () => {}).write("line");
  await expect(flushed(stream)).resolves.toBeUndefined();
});
