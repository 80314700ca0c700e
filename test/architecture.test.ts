import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** Innermost first. A folder may import from the rows above its own. */
const LAYERS = [
  ["support"],
  ["vocabulary"],
  ["catalogue"],
  ["protocol", "reasoning", "chat", "settings"],
  // The catalogue describes both, so these two know each other.
  ["models", "advisors"],
  ["store"],
  ["tools", "feishu"],
  ["hand-off"],
  ["assistant"],
  ["surfaces"],
  // The sandbox starts the Node runtime, whose command line loads the sandbox.
  ["runtime", "sandbox"],
  ["cli"],
];
const MUTUAL = new Set(["models", "advisors", "runtime", "sandbox"]);

/** Adapters name the interfaces that they are handed or implement; such an import leaves no code behind. */
const OUTWARD_TYPES = new Set(["advisors → store/shared.ts", "tools → assistant/ports.ts"]);

const NODE_ONLY = /(^|\/)node\/|^(sandbox|cli)\/|^advisors\/(cli\/|web\/(?!site\.ts))/;

function importsOf(file: string, text: string) {
  const found = text.matchAll(/(?:^(?:import|export) (type )?(?:[^;"]*? from )?|\bimport\()"([^"]+)"/gm);
  return [...found].map(([, type, target]) => ({
    isType: Boolean(type),
    target: target.startsWith(".") ? posix.join(posix.dirname(file), target) : target,
    isOwn: target.startsWith("."),
  }));
}

const folderOf = (path: string) => path.split("/")[0];
const rankOf = (path: string) => LAYERS.findIndex((row) => row.includes(folderOf(path)));

function violations(file: string, text: string) {
  const from = folderOf(file);
  if (rankOf(file) < 0) return [`${file} is in no layer`];
  return importsOf(file, text).flatMap(({ isType, target, isOwn }) => {
    const needsNode = isOwn ? NODE_ONLY.test(target) : /^(node:|better-sqlite3|playwright-core|pino|ws$)/.test(target);
    if (needsNode && !isType && !NODE_ONLY.test(file)) return [`${file} needs Node through ${target}`];
    const to = folderOf(target);
    if (!isOwn || to === from || to === ".." || (isType && OUTWARD_TYPES.has(`${from} → ${target}`))) return [];
    const isInward = rankOf(target) < rankOf(file) || (rankOf(target) === rankOf(file) && MUTUAL.has(from));
    // The assistant reaches the platform only through the interfaces in chat/.
    const isHidden = to === "feishu" && from !== "runtime";
    return isInward && !isHidden ? [] : [`${file} imports ${target}`];
  });
}

test("imports point inward, and the core needs nothing of Node", () => {
  const files = readdirSync("src", { recursive: true })
    .map((file) => String(file).replaceAll("\\", "/"))
    .filter((file) => /\.tsx?$/.test(file));
  expect(files.length).toBeGreaterThan(100);
  expect(files.flatMap((file) => violations(file, readFileSync(`src/${file}`, "utf8")))).toEqual([]);
});

test.each([
  ["protocol/a.ts", 'import { x } from "../store/tasks.ts";'],
  ["protocol/a.ts", 'import type { X } from "../reasoning/plan.ts";'],
  ["assistant/a.ts", 'import {\n  x,\n} from "../feishu/client.ts";'],
  ["assistant/a.ts", 'const x = await import("../surfaces/http/api.ts");'],
  ["store/a.ts", 'import { readFile } from "node:fs";'],
  ["runtime/bot.ts", 'export { x } from "./node/server.ts";'],
  ["helpers/a.ts", ""],
])("%s with %j would be caught", (file, text) => {
  expect(violations(file, text)).toHaveLength(1);
});
