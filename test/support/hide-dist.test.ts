import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../../src/runtime/node/package-path.ts";

const REMEDY = "listed-as-SLOW-in-vitest.config.ts";

test("a quick test that reads or runs the build fails, and is told what to do", async () => {
  const program = packagePath("dist/xiaren.js");
  expect(() => readFileSync("dist/xiaren.js")).toThrow(REMEDY);
  await expect(readFile(program)).rejects.toThrow(REMEDY);
  await expect(promisify(execFile)(process.execPath, [program, "--version"])).rejects.toThrow(REMEDY);
  expect(String(spawnSync(process.execPath, [program, "--version"]).stderr)).toContain(REMEDY);
});
