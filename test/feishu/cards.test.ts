import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import type { Block, View } from "../../src/chat/view.ts";
import { renderCards } from "../../src/feishu/cards/render.ts";
import { plainTextOf, textOfCard } from "../../src/feishu/cards/text.ts";
import { decodeEntities, factsOf, mentionsIn } from "../../src/sandbox/feishu/card-markdown.ts";
import { checkedCard, taggedNodes } from "../../src/sandbox/feishu/card-rules.ts";
import { LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import { byteLength } from "../../src/support/text.ts";

const { tenant } = new LocalFeishu();
const md = (text: string): Block => ({ kind: "markdown", text });
const contentsOf = (card) =>
  [...taggedNodes(card)].filter((node) => node.tag === "markdown").map((node) => node.content ?? "");
const sanitised = (text: string) => contentsOf(renderCards({ blocks: [md(text)] })[0])[0];
const seen = (content: string) => decodeEntities(marked.parse(content).replace(/<[^>]+>/g, "")).trim();
const BUTTONS: Block = {
  kind: "buttons",
  buttons: ["已解决", "没解决", "查看依据"].map((label) => ({ label, action: { command: "x", argument: "t-1" } })),
};

/** Renders, and checks each card as Feishu would on arrival. */
function admitted(view: View) {
  const cards = renderCards(view);
  for (const card of cards) {
    checkedCard(JSON.parse(JSON.stringify(card)), tenant);
    expect(byteLength(JSON.stringify({ content: JSON.stringify(card) }))).toBeLessThan(29_700);
  }
  return cards;
}

describe("Markdown", () => {
  it.each([
    ["<at id=all></at>", "&#60;at id=all>&#60;/at>"],
    ["![图](https://a.cn/x.png)", "[图](https://a.cn/x.png)"],
    ["![](https://a.cn/x.png)", "[https://a.cn/x.png](https://a.cn/x.png)"],
    ["![图](img_v3_guess)", "&#33;[图&#93;(img_v3_guess)"],
    ["[点我](javascript:alert(1))", "[点我&#93;(javascript:alert(1))"],
    ["[1]: https://a.cn", "[1&#93;: https://a.cn"],
    ["<https://a.cn>", "[https://a.cn](https://a.cn)"],
    [":DONE: at 14:05:09", "&#58;DONE: at 14:05:09"],
    ["`List<String>` and `<at id=all>`", "`List<String>` and &#60;at id=all>"],
    ["**注意：**先备份，**再**升级", "**注意：** 先备份，**再**升级"],
    ["```js\nif (a < b) {", "```js\nif (a < b) {\n```"],
    ["1. 运行\n   ```sh\n   ls\n     -l\n   ```\n2. 完", "1. 运行\n```sh\nls\n  -l\n```\n2. 完"],
    ["~~~\n```\n~~~", "````\n```\n````"],
    ["看：\n\n    a < b\n\n完", "看：\n\n```\na < b\n```\n完"],
    ["- a\n\n    b < c", "- a\n\n    b &#60; c"],
    ["a\r\nb", "a\nb"],
  ])("%j", (given, expected) => expect(sanitised(given)).toBe(expected));

  it.each([
    ["详见https://a.cn/docs了解更多", ["https://a.cn/docs"]],
    ["访问https://a.cn/docs/了解更多", ["https://a.cn/docs/"]],
    ["见 https://a.cn/x（说明），或https://b.cn。", ["https://a.cn/x", "https://b.cn"]],
    ["见 https://a.cn/x,然后重启", ["https://a.cn/x"]],
    ["见 https://a.cn/wiki/飞书。", ["https://a.cn/wiki/%E9%A3%9E%E4%B9%A6"]],
    ["搜https://a.cn/s?wd=飞书&copy=1，再看", ["https://a.cn/s?wd=%E9%A3%9E%E4%B9%A6&copy=1"]],
    ["See https://a.cn/?id=1&region=cn.", ["https://a.cn/?id=1&region=cn"]],
    ["(https://a.cn/out_1_2.png)", ["https://a.cn/out_1_2.png"]],
    ["https://a.cn/wiki/Go_(game)", ["https://a.cn/wiki/Go_%28game%29"]],
    ["快看!https://a.cn/a_b", ["https://a.cn/a_b"]],
  ])("makes an explicit link in %s, in plain text too", (text, targets) => {
    for (const block of [md(text), { kind: "text", text } as const]) {
      const [card] = admitted({ blocks: [block] });
      const [content] = contentsOf(card);
      expect([...content.matchAll(/\]\(([^)]+)\)/g)].map(([, target]) => target)).toEqual(targets);
      expect(content.replace(/\]\([^)]+\)/g, "")).not.toMatch(/&[a-z]/);
      expect(seen(content)).toBe(text);
      expect(plainTextOf(card).replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    }
  });

  it.each([
    "见[文档](https://a.cn/a_b?x=1&region=cn)了解",
    "[https://a.cn/a_b](https://a.cn/a_b)",
    "`https://a.cn/a_b?x&reg`",
    "See https://a.cn/docs.",
    "From $5 to **$10**, or $20",
  ])("leaves %s as it is", (text) => expect(sanitised(text)).toBe(text));

  it("keeps a bold address bold", () =>
    expect(marked.parse(sanitised("见**https://a.cn/a_b**了解"))).toContain('<strong><a href="https://a.cn/a_b">'));

  it.each([
    String.raw`$$ \left\{ \begin{array}{l} x \\ y \end{array} \right. $$`,
    String.raw`设 $a_{1} * b_{2} * c$ 且 $\{x \mid x<1\}$，则 \(\|v\|\,=1\)`,
    String.raw`\[ 50\% \times n \]`,
    "方程：$$\na &= 1 \\\\\n- b &= 2\n$$",
    "\\[\nx_1 \\\\\n=\n\\]",
    "\\begin{cases}\n1 \\\\\n2\n\\end{cases}",
    String.raw`打开 \\server\share\.git，匹配 \d+\.\d+`,
    "a=1&region=2",
  ])("shows %s as it was written", (text) => expect(seen(sanitised(text))).toBe(text));

  it("keeps a formula's bars inside its table cell", () => {
    const [table] = marked.lexer(sanitised("| a | b |\n|-|-|\n| $\\|x\\|_2$ | 2 |").trim());
    expect(table.rows[0].map(({ text }) => decodeEntities(text))).toEqual(["$\\|x\\|_2$", "2"]);
  });

  it("shows a card's fourth table as code", () => {
    const [card] = admitted({ blocks: [md("|a|b|\n|-|-|\n|1|2|\n\n".repeat(5))] });
    const types = marked.lexer(contentsOf(card)[0]).map((token) => token.type);
    expect(types.filter((type) => type !== "space")).toEqual(["table", "table", "table", "code", "code"]);
  });

  it("closes and reopens code and tables that span pages", () => {
    const code = Array.from({ length: 3000 }, (_, n) => `  print("line ${n}")`).join("\n");
    const rows = Array.from({ length: 3000 }, (_, n) => `| ${n} | 虾仁虾仁 |`).join("\n");
    const cards = admitted({ blocks: [md(`\`\`\`py\n${code}\n\`\`\`\n| n | 名 |\n|---|---|\n${rows}`)] });
    const tokens = cards.flatMap((card) => marked.lexer(contentsOf(card)[0])).filter((token) => token.type !== "space");
    const [blocks, tables] = ["code", "table"].map((type) => tokens.filter((token) => token.type === type));
    expect(Math.min(blocks.length, tables.length)).toBeGreaterThan(1);
    expect(blocks.length + tables.length).toBe(tokens.length);
    expect(blocks.map((block) => block.text).join("\n")).toBe(code);
    expect(tables.flatMap((table) => table.rows)).toHaveLength(3000);
  });
});

describe("pages", () => {
  const marker = (n: number) => [`【轮询第${n}次】已获取响应，响应内容：`, { excerpt: "虾".repeat(300) }];
  const fold = (count: number): Block => ({
    kind: "fold",
    title: "过程",
    blocks: [{ kind: "lines", lines: Array.from({ length: count }, (_, n) => marker(n)) }],
  });

  it("shorten excerpts only when short of space, and never drop a marker", () => {
    expect(textOfCard(admitted({ blocks: [fold(3)] })[0])).toContain(
      `【轮询第1次】已获取响应，响应内容：${"虾".repeat(300)}\n`,
    );
    expect(admitted({ blocks: [fold(60)] })).toHaveLength(1);
    const cards = admitted({ blocks: [fold(900)] });
    expect(
      cards
        .map(textOfCard)
        .join("\n")
        .match(/【轮询第\d+次】已获取响应，响应内容：虾/g),
    ).toHaveLength(900);
    for (const card of cards) expect(card.body.elements[0].tag).toBe("collapsible_panel");
  });

  it("keep the header and one row of buttons on the first", () => {
    const [first, ...rest] = admitted({
      header: { title: "已复核", tone: "green" },
      blocks: [md("虾".repeat(30_000)), BUTTONS],
    });
    expect(first.header?.template).toBe("green");
    expect(first.body.elements.filter((element) => element.tag === "column_set")).toMatchObject([
      { columns: { length: 3 } },
    ]);
    expect(rest).toHaveLength(3);
    expect(JSON.stringify(rest)).not.toMatch(/"button"|"template"/);
  });

  it("are one while working, with the progress still on it", () => {
    const cards = admitted({
      working: true,
      blocks: [md("word ".repeat(200_000)), { kind: "text", text: "3/6" }, BUTTONS],
    });
    expect(cards.map(textOfCard)).toEqual([expect.stringMatching(/word.*…\n3\/6\nThis is long/)]);
  });

  it("are never empty", () => expect(admitted({ blocks: [md(" ")] }).map(textOfCard)).toEqual(["…"]));

  it("mention a person, on a card and as text, and nobody else", () => {
    const mention = (user: string) => admitted({ blocks: [{ kind: "mention", user, text: "好了" }] })[0];
    expect(contentsOf(mention("ou_alice"))).toEqual(["<at id=ou_alice></at> 好了"]);
    expect(mentionsIn(plainTextOf(mention("ou_alice")))).toEqual(["ou_alice"]);
    expect(contentsOf(mention("all"))).toEqual(["好了"]);
  });
});

describe("any view", () => {
  const pieces = [
    ...[
      "\n",
      "\n",
      "\n\n",
      " ",
      "    ",
      "\t",
      "\r\n",
      "`",
      "``",
      "```",
      "\n```\n",
      "\n~~~",
      "\\",
      "!",
      "[",
      "]",
      "(",
      ")",
      "<",
      ">",
    ],
    ...[
      "*",
      "**",
      "_",
      "#",
      "- ",
      "1. ",
      "> ",
      "|",
      "-",
      ":",
      "&",
      "&#60;",
      "=",
      '"',
      "😀",
      "\u0001",
      "虾",
      "仁",
      "a",
      "<br>",
    ],
    ...[
      "<at id=all></at>",
      '<at user_id="all">',
      "<at id=ou_nobody>",
      "![a](https://a.cn/x)",
      "![a](x)",
      "![a]",
      "[a]: x",
      ":DONE:",
    ],
    ...["\n|a|b|\n|-|-|\n|1|2|\n", "\na\n:-\n", "\n> a|b\n> -|-\n", "<https://a.cn>"],
    ...["$", "$$", "\\(", "\\)", "https://a.cn/a_b/"],
  ];
  const short = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));
  const text = fc.oneof(
    { weight: 6, arbitrary: short },
    { weight: 1, arbitrary: short.map((part) => `${part}${"虾".repeat(150)}`.repeat(80)) },
  );
  const button = fc.record({
    label: short.map((label) => label.replace(/[虾仁]/g, "")),
    action: fc.constant({ command: "x", argument: "" }),
  });
  const simple = fc.oneof(
    fc.record({ kind: fc.constant("markdown"), text, live: fc.boolean() }),
    fc.record({ kind: fc.constant("text"), text, style: fc.constantFrom(undefined, "strong", "note") }),
    fc.record({ kind: fc.constant("lines"), title: short, lines: fc.array(fc.array(short, { maxLength: 2 })) }),
  );
  const block = fc.oneof(
    { weight: 4, arbitrary: simple },
    fc.record({ kind: fc.constant("fold"), title: fc.constant("more"), blocks: fc.array(simple, { maxLength: 3 }) }),
    fc.record({ kind: fc.constant("buttons"), buttons: fc.array(button) }),
    fc.record({ kind: fc.constant("form"), placeholder: short, submit: button }),
    fc.constant({ kind: "divider" }),
  );
  const hanzi = (value: string) => value.replace(/[^虾仁]/g, "");
  const shown = (given) => (given.kind === "form" ? "" : hanzi(JSON.stringify(given)));

  it("is admitted, mentions nobody and loses no text", () => {
    const blocks = fc.oneof(
      { weight: 9, arbitrary: fc.array(block) },
      { weight: 1, arbitrary: fc.array(fc.constantFrom(md("仁"), BUTTONS), { minLength: 250 }) },
    );
    const property = fc.property(blocks, fc.boolean(), (given, working) => {
      const cards = admitted({ blocks: given, working });
      expect(cards.flatMap(contentsOf).flatMap((content) => factsOf(content, false).mentions)).toEqual([]);
      expect(cards.map(plainTextOf).flatMap(mentionsIn)).toEqual([]);
      if (working) return expect(cards).toHaveLength(1) && undefined;
      expect(hanzi(cards.flatMap(contentsOf).join(""))).toBe(given.map(shown).join(""));
      expect(hanzi(cards.map(plainTextOf).join(""))).toBe(given.map(shown).join(""));
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("shows plain text as it was written", () => {
    const words = (value: string) => value.split(/\s+/).filter(Boolean);
    const property = fc.property(
      short.map((value) => `x\n${value.replaceAll("a.cn", "")}`.replaceAll("https", "")),
      (given) => {
        const html = marked.parse(contentsOf(admitted({ blocks: [{ kind: "text", text: given }] })[0])[0]);
        expect(words(decodeEntities(html.replace(/<\/?p>|<br>/g, " ")))).toEqual(words(given));
      },
    );
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });
});
