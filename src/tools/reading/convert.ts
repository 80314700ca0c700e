import type { Language } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { INLINE_LIMITS, type Limits } from "../tables/limits.ts";
import type { Structured, StructuredSource } from "./structured.ts";

export interface PdfText {
  pages: number;
  /** The text of the first pages, as many as were read. */
  texts: string[];
}

/** Parsers that a hostile file can keep busy. Node runs them in a process of their own. None rejects. */
export interface Converters {
  pdf(bytes: Uint8Array, signal?: AbortSignal): Promise<Result<PdfText, "encrypted" | "unreadable">>;
  html(html: string, url: string, signal?: AbortSignal): Promise<Result<string, "unreadable">>;
  /** Tables and Office files. The failure is a sentence with the cause and the remedy. */
  structured(source: StructuredSource, language: Language, signal?: AbortSignal): Promise<Result<Structured, string>>;
  /** What `structured` can hold. */
  limits: Limits;
}

const PDF_PAGES = 200;

export const isPdf = (bytes: Uint8Array): boolean =>
  /^\s*%PDF-\d/.test(new TextDecoder().decode(bytes.subarray(0, 64)));

/** Some fonts map a character to the radical that looks the same, which no search would then find. */
const withoutRadicals = (text: string): string =>
  text.replace(/[\u2f00-\u2fdf\ufb00-\ufb06]/g, (radical) => radical.normalize("NFKC"));

async function pdfText(bytes: Uint8Array, signal?: AbortSignal): Promise<PdfText> {
  const { getDocumentProxy } = await import("unpdf");
  // A copy, because the parser takes the buffer over.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const texts: string[] = [];
    while (texts.length < Math.min(pdf.numPages, PDF_PAGES)) {
      signal?.throwIfAborted();
      const { items } = await (await pdf.getPage(texts.length + 1)).getTextContent();
      const text = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
      texts.push(withoutRadicals(text).trim());
    }
    return { pages: pdf.numPages, texts };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function htmlText(html: string, url: string): Promise<string> {
  const { convert } = await import("html-to-text");
  const plain = { uppercase: false, leadingLineBreaks: 2 };
  const pathRewrite = (href: string): string => (URL.canParse(href, url) ? new URL(href, url).href : href);
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    baseElements: { selectors: /<body[\s>]/i.test(html) ? ["title", "body"] : [] },
    selectors: [
      ...["img", "svg", "nav", "noscript", "template"].map((selector) => ({ selector, format: "skip" })),
      ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: plain })),
      ...["title", "tr", "dt", "dd"].map((selector) => ({ selector, format: "block" })),
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " | " } })),
      { selector: "a", options: { hideLinkHrefIfSameAsText: true, pathRewrite } },
      { selector: 'a[href^="#"]', format: "inline" },
    ],
  });
}

export const inlineConverters: Converters = {
  pdf: (bytes, signal) =>
    pdfText(bytes, signal).then(ok, (error: Error) =>
      fail(error.name === "PasswordException" ? "encrypted" : "unreadable"),
    ),
  html: (html, url) => htmlText(html, url).then(ok, () => fail("unreadable")),
  structured: async (source, language) =>
    (await import("./structured.ts")).readStructured(source, language, INLINE_LIMITS),
  limits: INLINE_LIMITS,
};
