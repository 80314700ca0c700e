import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, test } from "vitest";

/** Each file's text, by its path under src/. */
type Sources = Record<string, string>;

const SOURCES: Sources = Object.fromEntries(
  readdirSync("src", { recursive: true })
    .map((file) => String(file).replaceAll("\\", "/"))
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file, readFileSync(`src/${file}`, "utf8")]),
);

const inEverySource = (check: (file: string, text: string) => string[]) =>
  Object.entries(SOURCES).flatMap(([file, text]) => check(file, text));

/** Static, dynamic and type imports, and re-exports. */
function importsOf(file: string, text: string) {
  const found = text.matchAll(/(?:^(?:import|export) (type )?(?:[^;"]*? from )?|\bimport\(\s*)"([^"]+)"/gm);
  return [...found].map(([, type, target]) => ({
    isType: Boolean(type),
    target: target.startsWith(".") ? posix.join(posix.dirname(file), target) : target,
    isOwn: target.startsWith("."),
  }));
}

test("the sources and their imports are found", () => {
  const own = inEverySource((file, text) =>
    importsOf(file, text).flatMap(({ isOwn, target }) => (isOwn ? target : [])),
  );
  expect(own.filter((target) => target in SOURCES).length).toBeGreaterThan(1000);
});

describe("layers", () => {
  /** Innermost first. A folder may import from the rows above its own, and not from its own row. */
  const LAYERS = [
    ["support"],
    ["vocabulary"],
    ["catalogue"],
    ["protocol", "reasoning", "chat", "settings"],
    ["models"],
    ["store"],
    ["advisors"],
    ["tools", "feishu"],
    ["hand-off"],
    ["assistant"],
    ["surfaces"],
    ["runtime"],
    ["sandbox"],
    ["cli"],
  ];

  const NODE_ONLY = /(^|\/)node\/|^(sandbox|cli)\/|^advisors\/(cli\/|web\/(?!site\.ts))/;
  const NODE_PACKAGE = /^(node:|better-sqlite3|playwright-core|pino|ws$)/;

  const folderOf = (path: string) => path.split("/")[0];
  const rankOf = (path: string) => LAYERS.findIndex((row) => row.includes(folderOf(path)));

  function violations(file: string, text: string) {
    const from = folderOf(file);
    if (rankOf(file) < 0) return [`${file} is in no layer`];
    return importsOf(file, text).flatMap(({ isType, target, isOwn }) => {
      const needsNode = (isOwn ? NODE_ONLY : NODE_PACKAGE).test(target);
      if (needsNode && !isType && !NODE_ONLY.test(file)) return [`${file} needs Node through ${target}`];
      const to = folderOf(target);
      if (!isOwn || to === from || to === "..") return [];
      // The assistant reaches the platform only through the interfaces in chat/.
      const isHidden = to === "feishu" && from !== "runtime" && from !== "cli";
      return rankOf(target) < rankOf(file) && !isHidden ? [] : [`${file} imports ${target}`];
    });
  }

  test("imports point inward, and the core needs nothing of Node", () => {
    expect(inEverySource(violations)).toEqual([]);
  });

  test.each([
    ["protocol/a.ts", 'import { x } from "../store/tasks.ts";'],
    ["protocol/a.ts", 'import type { X } from "../reasoning/plan.ts";'],
    ["tools/a.ts", 'import type { X } from "../assistant/ports.ts";'],
    ["models/a.ts", 'import type { X } from "../advisors/roster.ts";'],
    ["runtime/node/a.ts", 'const x = await import("../../sandbox/sandbox.ts");'],
    ["assistant/a.ts", 'import {\n  x,\n} from "../feishu/client.ts";'],
    ["assistant/a.ts", 'const x = await import(\n  "../surfaces/http/api.ts"\n);'],
    ["store/a.ts", 'import { readFile } from "node:fs";'],
    ["runtime/bot.ts", 'export { x } from "./node/server.ts";'],
    ["helpers/a.ts", ""],
  ])("%s with %j would be caught", (file, text) => {
    expect(violations(file, text)).toHaveLength(1);
  });
});

describe("circles", () => {
  /** The two entries of one folder, each a file or a folder, that hold these two files. */
  function siblingsHolding(file: string, target: string) {
    const [from, to] = [file.split("/"), target.split("/")];
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    return [from, to].map((path) => path.slice(0, depth).join("/"));
  }

  /** For each file or folder, the siblings that it imports, each with one import that shows it. */
  function importsAmongSiblings(sources: Sources) {
    const graph = new Map<string, Map<string, string>>();
    for (const [file, text] of Object.entries(sources)) {
      for (const { target } of importsOf(file, text).filter(({ target }) => target in sources)) {
        const [from, to] = siblingsHolding(file, target);
        graph.set(from, (graph.get(from) ?? new Map()).set(to, `${file} imports ${target}`));
      }
    }
    return graph;
  }

  /** The shortest way from `start` back to itself. */
  function circleThrough(start: string, graph: Map<string, Map<string, string>>) {
    const ways = new Map([[start, [start]]]);
    for (const [last, way] of ways) {
      for (const next of graph.get(last)?.keys() ?? []) {
        if (next === start) return way;
        if (!ways.has(next)) ways.set(next, [...way, next]);
      }
    }
  }

  /** A circle of files shows here too, among the entries of the deepest folder that holds them all. */
  function circles(sources: Sources) {
    const graph = importsAmongSiblings(sources);
    const found = new Map<string, string>();
    for (const start of graph.keys()) {
      const circle = circleThrough(start, graph);
      const members = circle?.toSorted().join();
      if (!circle || found.has(members)) continue;
      const imports = circle.map((from, index) => graph.get(from).get(circle[index + 1] ?? start));
      found.set(members, [[...circle, start].join(" → "), ...imports].join("\n  "));
    }
    return [...found.values()];
  }

  test("no files or folders import each other, however indirectly", () => {
    expect(circles(SOURCES)).toEqual([]);
  });

  test.each([
    ["a type import", 'import type { A } from "./a.ts";'],
    ["a dynamic import", 'const a = () => import("./a.ts");'],
    ["a type taken from a module", 'type A = typeof import("./a.ts");'],
    ["a re-export", 'export * from "./a.ts";'],
  ])("three files in a circle closed by %s would be caught", (_, closing) => {
    const sources = { "x/a.ts": 'import "./b.ts";', "x/b.ts": 'import { c } from "./c.ts";', "x/c.ts": closing };
    expect(circles(sources)).toEqual([expect.stringMatching(/^x\/a.ts → x\/b.ts → x\/c.ts → x\/a.ts\n/)]);
  });

  test("two folders in a circle would be caught though no files are, and the imports named", () => {
    const sources = {
      "x/p/deep/a.ts": 'import "../../q/b.ts";',
      "x/p/d.ts": "",
      "x/q/b.ts": "",
      "x/q/c.ts": 'import "../p/d.ts";',
    };
    expect(circles(sources)).toEqual([
      "x/p → x/q → x/p\n  x/p/deep/a.ts imports x/q/b.ts\n  x/q/c.ts imports x/p/d.ts",
    ]);
  });

  test("a file and a folder in a circle would be caught; a folder between two files is no circle", () => {
    const sources = { "x/top.ts": 'import "./p/a.ts";', "x/p/a.ts": 'import "../base.ts";', "x/base.ts": "" };
    expect(circles(sources)).toEqual([]);
    expect(circles({ ...sources, "x/p/b.ts": 'import "../top.ts";' })).toHaveLength(1);
  });
});

describe("wording", () => {
  const MAY_HOLD_WORDING = /(^|[/-])wording\.ts$|^support\/language\.ts$|^sandbox\/demo\//;

  const BILINGUAL = [
    // A Chinese sentence or bundle, or a function that takes a sentence in each language.
    /\bzh\??:\s*(?:["'`[{(]|string\b)|\bconst zh\b|\(zh, en\)|\[zh, en\] = \[/g,
    // A choice by language, unless it is only between language tags.
    /[=!]== "(?:zh|en)"(?!\s*\? "(?:zh|en)[-\w]*"\s*: "(?:zh|en)[-\w]*")|\bcase "(?:zh|en)":/g,
  ];

  function inlineWording(file: string, text: string) {
    if (MAY_HOLD_WORDING.test(file)) return [];
    const lines = BILINGUAL.flatMap((pattern) => [...text.matchAll(pattern)]).map(
      ({ index }) => text.slice(0, index).split("\n").length,
    );
    return lines.length > 0 ? [`${file}, line ${lines.join(", ")}: move this to a wording.ts`] : [];
  }

  test("what is said in two languages is in a wording.ts or *-wording.ts", () => {
    expect(inEverySource(inlineWording)).toEqual([]);
  });

  test.each([
    'const STOP = { zh: "停止", en: "Stop" };',
    'const STOP = {\n  zh:\n    "停止",\n};',
    'const zh: typeof en = { stop: "停止" };',
    "const say = (zh: string, en: string) => ({ zh, en })[language];",
    'const stop = language === "zh" ? "停止" : "Stop";',
    'if (language !== "en") return "停止";',
  ])("%j would be caught, but not in a wording file", (text) => {
    const files = ["chat/a.ts", "chat/rewording.ts", "chat/wording.ts", "chat/a-wording.ts"];
    expect(files.map((file) => inlineWording(file, text).length)).toEqual([1, 1, 0, 0]);
  });

  test.each(['const tag = language === "zh" ? "zh-CN" : "en";', "const { zh, en } = phrase;"])(
    "%j is no wording",
    (text) => {
      expect(inlineWording("chat/a.ts", text)).toEqual([]);
    },
  );
});
