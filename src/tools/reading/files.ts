import { type Converters, isPdf } from "./convert.ts";
import { decodeText } from "./decode.ts";
import type { ReadingSentences } from "./wording.ts";

export interface FileContent {
  text: string;
  /** What the label says about the file, such as its encoding and length. */
  facts: string[];
  problem?: string;
}

const unread = (problem: string): FileContent => ({ text: "", facts: [], problem });

function countLines(text: string): number {
  let lines = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

function readText(bytes: Uint8Array, say: ReadingSentences): FileContent {
  const decoded = decodeText(bytes);
  if (!decoded) return unread(say.file.binary);
  const { encoding } = decoded;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colour codes start with ESC
  const text = decoded.text.replace(/\r\n?/g, "\n").replace(/\x1b\[[\d;]{0,40}[a-z]|\0+/gi, "");
  if (text.trim() === "") return unread(say.file.empty);
  return {
    text,
    facts: [encoding, say.facts.lines(countLines(text))],
    problem: text.includes("\ufffd") ? say.file.garbled : undefined,
  };
}

function pagesLeftOut(pages: number, texts: string[], say: ReadingSentences): string | undefined {
  if (texts.length < pages) return say.file.firstPagesOnly(texts.length);
  const blank = texts.filter((text) => text === "").length;
  return blank > 0 ? say.file.blankPages(blank) : undefined;
}

/** Reads a PDF or a text file. They are told apart by content, since a file's name can be wrong. */
export async function readFile(
  bytes: Uint8Array,
  converters: Converters,
  say: ReadingSentences,
  signal: AbortSignal,
): Promise<FileContent> {
  if (!isPdf(bytes)) return readText(bytes, say);
  const pdf = await converters.pdf(bytes, signal);
  if (!pdf.ok) return unread(say.file[pdf.error]);
  const { pages, texts } = pdf.value;
  const text = texts.filter(Boolean).join("\n\n");
  if (text === "") return unread(say.file.scanned);
  return { text, facts: ["PDF", say.facts.pages(pages)], problem: pagesLeftOut(pages, texts, say) };
}
