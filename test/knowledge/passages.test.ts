import { expect, it } from "vitest";
import { atOnce } from "../../src/support/gradual.ts";
import { redact } from "../../src/support/redact/redactor.ts";
import { passagesOf } from "../../src/tools/knowledge/passages.ts";

const split = (markdown: string) => atOnce(passagesOf(markdown, "Guide", redact)).passages;

it("splits at headings, and not at a comment in code or an escaped sign", () => {
  expect(
    split("# Guide\nIntro\n# A\n## B\n```sh\n# run it\n```\n\\# 1\n## Only a heading\n# C\nv1\\.2 &amp; **up**"),
  ).toEqual([
    { heading: "", text: "Intro" },
    { heading: "A › B", text: "```sh\n# run it\n```\n\\# 1" },
    { heading: "A › Only a heading", text: "Only a heading" },
    { heading: "C", text: "v1.2 & up" },
  ]);
});

it("cuts a long line after a sentence, and loses nothing", () => {
  const line = "这是一句不长不短的话😀。".repeat(300);
  const texts = split(line).map(({ text }) => text);
  expect(texts.join("").replaceAll("\n", "")).toBe(line);
  expect(texts.every((text) => text.endsWith("。") && [...text].length <= 801)).toBe(true);
});

it("repeats a table's first row in each of its passages", () => {
  const rows = Array.from({ length: 100 }, (_, row) => `<tr><td>city ${row}</td><td>${row}</td></tr>`).join("");
  const passages = split(`<table><tr><td>City</td><td>Cap</td></tr>${rows}</table>`);
  expect(passages.length).toBeGreaterThan(1);
  expect(passages.every(({ text }) => text.startsWith("| City | Cap |\n| city"))).toBe(true);
});

it.each([
  "```sh\nrm -rf **/*.log\ngrep 'a\\.b' \\$HOME\n```",
  "    ```html\n    <table><tr><td>**a**</td></tr></table>\n    ```",
  "Call `f(**kwargs)`.",
])("leaves code as it was written: %s", (code) => {
  expect(split(`**Run**\n${code}\nv1\\.2 \\\`a\\.b\\\``)[0].text).toBe(`Run\n${code}\nv1.2 \`a.b\``);
});

it("keeps a picture's name and not its address", () => {
  const address = "https://files.example.com/download/authcode/?code=NzQ1Mjk";
  expect(split(`![Floor plan](${address}) ![](${address})`)[0].text).toBe("(picture: Floor plan) (picture)");
});

it("finds a secret in a span of code that the export escaped", () => {
  expect(split("Use `sk\\-proj\\-4f9aB7cD2eF8gH1jK5mN3pQ6rS0t`")[0].text).not.toContain("4f9aB7cD");
});
