export interface DecodedText {
  text: string;
  encoding: string;
}

/** Names for people, and the labels of their decoders. GB 18030 is a superset of GBK. */
const DECODERS = { "UTF-8": "utf-8", GBK: "gb18030", "UTF-16LE": "utf-16le", "UTF-16BE": "utf-16be" };
type Encoding = keyof typeof DECODERS;

const SAMPLE_BYTES = 16_384;
const UNREADABLE = /[\p{Cc}\p{Co}\p{Cn}\ufffd]/u;
const EVERYDAY = /[\s -~\u2010-\u2027\u3000-\u3011\uff01-\uff5e]/;
const HANZI = /[\u4e00-\u9fff]/;
const PLAUSIBLE = 0.6;

const decodeAs = (encoding: Encoding, bytes: Uint8Array): string => new TextDecoder(DECODERS[encoding]).decode(bytes);

let commonHanzi: Set<string> | undefined;

/** The 3,755 characters of GB 2312's first level, which make up nearly all real Chinese and little mojibake. */
function isCommonHanzi(character: string): boolean {
  if (!commonHanzi) {
    const codes = Array.from({ length: 3755 }, (_, index) => [0xb0 + Math.floor(index / 94), 0xa1 + (index % 94)]);
    commonHanzi = new Set(decodeAs("GBK", Uint8Array.from(codes.flat())));
  }
  return commonHanzi.has(character);
}

/** 1 for everyday text, and less the more rare or unreadable characters it has. */
function plausibility(sample: string): number {
  const scores = Array.from(sample, (character): number => {
    if (EVERYDAY.test(character) || isCommonHanzi(character)) return 1;
    if (UNREADABLE.test(character)) return -2;
    return HANZI.test(character) ? 0.5 : 0;
  });
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

export function markedEncoding([first, second, third]: Uint8Array): Encoding | undefined {
  if (first === 0xff && second === 0xfe) return "UTF-16LE";
  if (first === 0xfe && second === 0xff) return "UTF-16BE";
  return first === 0xef && second === 0xbb && third === 0xbf ? "UTF-8" : undefined;
}

function guessEncoding(bytes: Uint8Array): Encoding | undefined {
  // A log may be plain ASCII for megabytes before its first Chinese line. UTF-16 needs an even start.
  const firstNonAscii = bytes.findIndex((byte) => byte > 0x7f || byte === 0);
  const start = Math.max(0, firstNonAscii - 256) & ~1;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const [best] = (Object.keys(DECODERS) as Encoding[])
    .map((encoding) => ({ encoding, score: plausibility(decodeAs(encoding, sample)) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= PLAUSIBLE ? best.encoding : undefined;
}

/** A few broken sequences, as in a truncated log, are tolerated: text in other encodings has almost no valid ones. */
function isCleanUtf8(text: string): boolean {
  const broken = text.search(/[\0\ufffd]/);
  if (broken < 0) return true;
  // A crash can leave many NULs in a log, which say nothing of its encoding.
  const around = text.slice(Math.max(0, broken - SAMPLE_BYTES), broken + SAMPLE_BYTES).replace(/\0{64,}/g, "");
  const count = (pattern: RegExp): number => around.match(pattern)?.length ?? 0;
  return count(/\0/g) <= around.length / 20 && count(/[\u0080-\ufffc]/g) >= 2 * count(/\ufffd/g);
}

/** Undefined if the bytes are not text. */
export function decodeText(bytes: Uint8Array): DecodedText | undefined {
  const marked = markedEncoding(bytes);
  const text = decodeAs(marked ?? "UTF-8", bytes);
  if (marked) return { text, encoding: marked };
  if (isCleanUtf8(text)) return { text, encoding: "UTF-8" };
  const encoding = guessEncoding(bytes);
  return encoding && { text: decodeAs(encoding, bytes), encoding };
}
