import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, test } from "vitest";

// Objects that outlive a collection or two are what makes V8 grow the young generation.
const WORK = `
  import { getHeapSpaceStatistics } from "node:v8";
  import { tuneV8 } from "./src/runtime/node/tune-v8.ts";
  if (process.argv[1] === "tuned") tuneV8();
  const kept = [];
  let largest = 0;
  for (let turn = 0; turn < 3000; turn++) {
    kept[turn % 200] = Array.from({ length: 1000 }, (_, at) => ({ at }));
    largest = Math.max(largest, getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_size);
    await new Promise(setImmediate);
  }
  console.log(largest / 2 ** 20);`;

test("the young generation grows to its limit and no further, and this Node knows every flag", async () => {
  const { outputFiles } = await build({
    stdin: { contents: WORK, resolveDir: process.cwd() },
    bundle: true,
    platform: "node",
    format: "esm",
    write: false,
  });
  const run = (mode) => promisify(execFile)(process.execPath, ["--input-type=module", "-e", outputFiles[0].text, mode]);
  const [tuned, untuned] = await Promise.all([run("tuned"), run("untuned")]);
  expect(tuned.stderr).toBe("");
  expect(Number(tuned.stdout)).toBeGreaterThanOrEqual(8);
  expect(Number(tuned.stdout)).toBeLessThanOrEqual(16);
  expect(Number(untuned.stdout)).toBeGreaterThan(16);
});
