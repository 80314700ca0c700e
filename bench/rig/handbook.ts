import { readFileSync } from "node:fs";

const read = (name: string): string => readFileSync(new URL(`../handbook/${name}`, import.meta.url), "utf8");

export interface Page {
  id: string;
  title: string;
  markdown: string;
}

export interface Question {
  half: string;
  page: string;
  asked: string;
  reworded: string;
}

export const handbook = (): Page[] =>
  read("pages.md")
    .split(/^=== /m)
    .slice(1)
    .map((page) => {
      const [, id = "", title = "", markdown = ""] = /^([\w-]+): ([^\n]+)\n(.*)/s.exec(page) ?? [];
      return { id, title, markdown };
    });

export const questions = (): Question[] =>
  read("questions.tsv")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => {
      const [half = "", page = "", asked = "", reworded = ""] = line.split("\t");
      return { half, page, asked, reworded };
    });

/** Pages shuffled together from the handbook's own headings and sentences, so that each of its words becomes common. */
export function* shuffledPages(count: number): Generator<Page> {
  const pieces = handbook().flatMap(({ markdown }) => markdown.split(/\n|(?<=。|\. )/));
  const headings = pieces.filter((piece) => piece.startsWith("## "));
  const sentences = pieces.filter((piece) => piece.length > 8 && !/^[#`|]/.test(piece));
  let state = 1;
  const any = (from: string[]): string => {
    state = (state * 48271) % 2147483647;
    return from[state % from.length] ?? "";
  };
  for (let page = 0; page < count; page++) {
    const sections = [0, 1, 2, 3].map(() => `${any(headings)}\n${[0, 1, 2, 3, 4].map(() => any(sentences)).join("")}`);
    yield { id: `n${page}`, title: `${any(headings).slice(3)} n${page}x`, markdown: sections.join("\n") };
  }
}
