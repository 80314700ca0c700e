import { ok } from "../../support/result.ts";
import { failed, type ToolResult } from "../define-tool.ts";
import { type Converters, isPdf } from "../reading/convert.ts";
import { decodeText, markedEncoding } from "../reading/decode.ts";
import { readFile } from "../reading/files.ts";
import { READING_WORDING } from "../reading/wording.ts";

export interface Page {
  url: URL;
  contentType: string;
  bytes: Uint8Array;
}

const CHARSET = /charset\s{0,9}=\s{0,9}["']?([\w-]+)/i;

function decodePage({ bytes, contentType }: Page): string | undefined {
  const [meta = ""] = new TextDecoder().decode(bytes.subarray(0, 2048)).match(/<meta[^<>]*charset[^<>]*/i) ?? [];
  const declared = (CHARSET.exec(contentType) ?? CHARSET.exec(meta))?.[1];
  try {
    if (declared && !markedEncoding(bytes)) return new TextDecoder(declared, { fatal: true }).decode(bytes);
  } catch {
    // The declared encoding is unknown or wrong, so it is guessed from the bytes.
  }
  return decodeText(bytes)?.text;
}

export async function textOfPage(page: Page, converters: Converters, signal: AbortSignal): Promise<ToolResult> {
  if (isPdf(page.bytes)) {
    const { text, problem } = await readFile(page.bytes, converters, READING_WORDING.en, signal);
    return text ? ok(problem ? `[${problem}]\n${text}` : text) : failed(problem ?? "");
  }
  const text = decodePage(page);
  if (text === undefined) return failed(`This is not text or a PDF, but ${page.contentType || "binary data"}.`);
  const isHtml = page.contentType ? /html/i.test(page.contentType) : /^\s*<(!doctype html|html)/i.test(text);
  const plain = isHtml ? await converters.html(text, page.url.href, signal) : ok(text);
  if (!plain.ok) return failed("The page's HTML is too complex to read.");
  return plain.value.trim() ? plain : failed("The page has no text; it may need JavaScript or a login.");
}
