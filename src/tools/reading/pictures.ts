import type { Attachment } from "../../chat/events.ts";
import { completeWithin } from "../../models/concurrency.ts";
import type { Model, Picture } from "../../models/model.ts";
import { base64Of } from "../../support/base64.ts";
import { type Clock, MINUTE } from "../../support/clock.ts";
import { ok, type Result } from "../../support/result.ts";
import { failed, needsSetup, type ToolResult } from "../define-tool.ts";
import { modelFailed } from "../model-failed.ts";
import type { ToolContext } from "../tool.ts";
import { READING_WORDING } from "./wording.ts";

/** The lines of text in a picture. Never rejects. */
export type Ocr = (bytes: Uint8Array, signal: AbortSignal) => Promise<Result<string, string>>;

export interface PictureEngines {
  /** A model that sees. In offline mode, pass only one that runs on this machine. */
  visionModel?: Model;
  ocr?: Ocr;
  clock: Clock;
}

export type ReadingContext = Pick<ToolContext, "language" | "signal" | "spend" | "withinBudget">;

const SIGNATURES: [RegExp, string][] = [
  [/^\x89PNG/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^BM.{4}\0{4}/s, "image/bmp"],
];

export function pictureTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/** People also send pictures as files, to keep their quality. */
export const isPicture = ({ kind, name = "", unreadable }: Attachment): boolean =>
  kind === "image" || (kind === "file" && !unreadable && /\.(png|jpe?g|gif|webp|bmp)$/i.test(name));

export function pictureOf(bytes: Uint8Array): Picture | undefined {
  const mediaType = pictureTypeOf(bytes);
  return mediaType ? { mediaType, base64: base64Of(bytes) } : undefined;
}

export async function readByVision(
  { visionModel, clock }: PictureEngines,
  bytes: Uint8Array,
  { language, signal, spend, withinBudget }: ReadingContext,
  question?: string,
): Promise<ToolResult> {
  const say = READING_WORDING[language].picture;
  if (!visionModel) return needsSetup(say.noVision);
  const picture = pictureOf(bytes);
  if (!picture) return failed(say.unknownFormat);
  const message = { role: "user" as const, content: question || say.transcribe, pictures: [picture] };
  const request = { messages: [message], thinking: "off" as const, onSpend: spend };
  const paid = await withinBudget(visionModel.quote(request), () =>
    completeWithin(visionModel, request, { clock, ms: MINUTE, signal }),
  );
  if (!paid.ok) return needsSetup(paid.error);
  const reply = paid.value;
  if (!reply.ok) return modelFailed(reply.error, language);
  const text = reply.value.message.content.trim();
  return text ? ok(text) : failed(say.emptyReply);
}

export async function readByOcr(
  { ocr }: PictureEngines,
  bytes: Uint8Array,
  { language, signal }: ReadingContext,
): Promise<ToolResult> {
  const say = READING_WORDING[language].picture;
  if (!ocr) return needsSetup(say.noOcr);
  // The engine's image library would also render SVG, and with it whatever an SVG refers to.
  if (!pictureTypeOf(bytes)) return failed(say.unknownFormat);
  const text = await ocr(bytes, signal);
  if (!text.ok) return failed(`${say.ocrFailed} (${text.error})`);
  return text.value ? text : failed(say.noText);
}
