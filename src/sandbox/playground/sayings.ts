import type { Saying } from "../feishu/local-feishu.ts";
import { imageTypeOf } from "../feishu/routes/files.ts";
import { isOgg } from "../models/speech.ts";

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

const OPUS_SAMPLES_A_MS = 48;

/** The header of an Ogg file's last page counts the samples up to its end. */
function durationOf(bytes: Uint8Array): number {
  const file = Buffer.from(bytes);
  const at = file.lastIndexOf("OggS") + 6;
  return at + 8 <= file.length ? Math.round(Number(file.readBigInt64LE(at)) / OPUS_SAMPLES_A_MS) : 0;
}

/** A lone file goes as a message of its own, which has no room for words. Ogg is what Feishu records. */
export function loneFileIn(uploads: Upload[]): Saying | undefined {
  const [file] = uploads;
  if (!file || uploads.length > 1 || imageTypeOf(file.bytes)) return undefined;
  return isOgg(file.bytes) ? { voice: { bytes: file.bytes, durationMs: durationOf(file.bytes) } } : { file };
}

/** Pictures, and several files, go in one message with the words. */
export function attached(uploads: Upload[]): Saying {
  const files = uploads.filter(({ bytes }) => !imageTypeOf(bytes));
  const images = uploads.filter((upload) => !files.includes(upload)).map(({ bytes }) => bytes);
  return { images, files: files.length > 0 ? files : undefined };
}
