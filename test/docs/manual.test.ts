import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { BUTTON_WORDING } from "../../src/chat/button-wording.ts";
import { CALLBACKS, EVENTS, SCOPES } from "../../src/surfaces/chat/commands/doctor/permissions.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const PAGES = [".", "docs"].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
);
const englishOf = (path: string) => path.replace(".zh-CN", "");
const read = (page: string) => readFileSync(page, "utf8");

function tokensOf(text: string) {
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

const ofType = (text: string, type: string) => tokensOf(text).filter((token) => token.type === type);

const linksOf = (text: string): string[] => [
  ...[...ofType(text, "link"), ...ofType(text, "image")].map(({ href }) => href),
  ...ofType(text, "html").flatMap(({ raw }) => raw.match(/(?<=src=")[^"]+/g) ?? []),
];

/** As GitHub makes them. */
const anchorsOf = (text: string) =>
  ofType(text, "heading").map((heading) =>
    heading.text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const brokenLinks = (page: string, text: string) =>
  linksOf(text).filter((link) => {
    if (/^https?:/.test(link)) return false;
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(read(target)).includes(anchor));
  });

/** What a translation must keep: each block's kind and size, and in it the code, the figures and the pages linked. */
const outlineOf = (text: string) =>
  marked.lexer(text).flatMap((block) => {
    if (block.type === "space") return [];
    const links = linksOf(block.raw).map((link) => englishOf(link).split("#")[0]);
    const prose = block.raw.replace(/\]\([^)]*\)|<[^>]*>|`[^`]*`/g, "");
    return {
      type: block.type,
      size: block.depth ?? block.rows?.length ?? block.items?.length,
      commands: block.type === "code" ? block.text.replace(/\s*#.*/g, "") : undefined,
      code: ofType(block.raw, "codespan")
        .map((span) => span.text)
        .sort(),
      // Small numbers are often written as words.
      figures: prose.match(/\d[\d,.]*\d/g)?.sort(),
      links: links.sort(),
    };
  });

describe("links", () => {
  it.each(PAGES)("in %s lead to files and headings that exist", (page) => {
    expect(brokenLinks(page, read(page))).toEqual([]);
  });

  it("that lead nowhere would be caught", () => {
    const text = '[a](gone.md) [b](setup.md#gone) [c](#gone) [d](setup.md#settings) <img src="gone.png">';
    expect(brokenLinks("docs/guide.md", text)).toEqual(["gone.md", "setup.md#gone", "#gone", "gone.png"]);
  });
});

describe("a Chinese twin", () => {
  it.each(PAGES.filter((page) => page.includes(".zh-CN")))("%s is in step with its English page", (twin) => {
    expect(outlineOf(read(twin))).toEqual(outlineOf(read(englishOf(twin))));
  });

  it.each([
    ["a row", "|a|\n|-|\n|b|", "|甲|\n|-|\n|乙|\n|丙|"],
    ["a setting", "Set `PORT`.", "设置 `HOST`。"],
    ["a command", "```\nnpm ci # install\n```", "```\nnpm i # 安装\n```"],
    ["a figure", "It takes 30 s.", "需要 20 秒。"],
    ["a link", "[a](api.md)", "[甲](chat.md)"],
  ])("that differs in %s would be caught", (_, english, chinese) => {
    expect(outlineOf(chinese)).not.toEqual(outlineOf(english));
  });
});

describe("the set-up page", () => {
  const page = read("docs/setup.md");

  it("has each scope that setup asks for, and no other", () => {
    const { rows } = ofType(page, "table").find(({ header }) => header[0].text === "Scope");
    const listed = rows.flatMap(([scopes]) => ofType(scopes.text, "codespan").map(({ text }) => text));
    expect(new Set(listed)).toEqual(new Set(SCOPES.map(({ scope }) => scope)));
  });

  it.each([...EVENTS, ...CALLBACKS])("names %s", (event) => {
    expect(page).toContain(`\`${event}\``);
  });
});

describe("the guide", () => {
  it("has each command with its Chinese name, and no other", () => {
    const world = new VirtualWorld({ script: () => "" });
    world.stop();
    // The hand-off takes /code before the commands see it.
    const commands = [...world.bot.commands, { name: "code", aliases: ["验证码"] }];
    const { rows } = ofType(read("docs/guide.md"), "table").find(({ header }) => header[0].text === "Command");
    const listed = rows.flatMap(([names, aliases]) => `${names.text} ${aliases.text}`.match(/(?<=`\/)[^`]+/g));
    expect(listed.sort()).toEqual(commands.flatMap(({ name, aliases }) => [name, aliases[0]]).sort());
  });

  it.each([
    ["docs/guide.md", "en"],
    ["docs/guide.zh-CN.md", "zh"],
  ])("%s calls the buttons what a card calls them", (page, language) => {
    const { askOthers, solved, unsolved, stop, explain } = BUTTON_WORDING[language];
    const named = ofType(read(page), "strong").map(({ text }) => text);
    expect(named).toEqual(expect.arrayContaining([askOthers, solved, unsolved, stop, explain]));
  });
});
