import type { Attachment } from "../../chat/events.ts";
import type { FetchedMessage, Platform, PlatformFailure } from "../../chat/platform.ts";
import type { Language, Phrase } from "../../support/language.ts";
import { fail, type Result } from "../../support/result.ts";
import type { Converters } from "./convert.ts";
import { counted, readFile } from "./files.ts";
import { anonymousText, transcriptOf } from "./messages.ts";
import { type Eyes, NO_OCR, NO_VISION, pictureTypeOf, readByOcr, readByVision, type Viewer } from "./pictures.ts";

/** What one source held, before it is redacted and shortened. */
export interface Content {
  text: string;
  facts?: Phrase[];
  problem?: string;
  needsSetup?: boolean;
}

export interface ReadingJob extends Viewer {
  chat: string;
  platform: Pick<Platform, "download" | "fetchMessages">;
  converters: Converters;
  eyes: Eyes;
}

const OTHER_CHAT: PlatformFailure = {
  kind: "refused",
  explanation: {
    zh: "这条消息不在当前会话里，没有读取。请把内容直接发过来。",
    en: "That message is not in this chat and was not read. Send its content here.",
  },
};

const FORWARDED_FILES: Phrase = {
  zh: "合并转发里的图片和文件无法下载，如有需要请单独发来。",
  en: "Pictures and files inside a forward cannot be downloaded; send those that matter separately.",
};

const NOTHING_QUOTED: Phrase = {
  zh: "引用的消息没有内容，可能已被撤回。",
  en: "The quoted message is empty; it may have been recalled.",
};

const refused = ({ kind, explanation }: PlatformFailure, language: Language): Content => ({
  text: "",
  problem: explanation[language],
  needsSetup: kind === "setup",
});

async function fetchInChat(id: string, reading: ReadingJob): Promise<Result<FetchedMessage[], PlatformFailure>> {
  const fetched = await reading.platform.fetchMessages(id, reading.signal);
  if (!fetched.ok) return fetched;
  // Only the first is checked: those after it are copies that someone chose to forward into this chat.
  const [message] = fetched.value;
  return message && (message.chat ?? reading.chat) === reading.chat ? fetched : fail(OTHER_CHAT);
}

function forwardContent(messages: FetchedMessage[], language: Language): Content {
  const holdsFiles = messages.some(({ attachments }) => attachments.some(({ kind }) => kind !== "forward"));
  return {
    text: transcriptOf(messages, language),
    facts: [counted(messages.length, "条消息", "message")],
    problem: holdsFiles ? FORWARDED_FILES[language] : undefined,
  };
}

export async function readQuoted(id: string, reading: ReadingJob): Promise<Content & { attachments?: Attachment[] }> {
  const fetched = await fetchInChat(id, reading);
  if (!fetched.ok) return refused(fetched.error, reading.language);
  const [message, ...forwarded] = fetched.value;
  if (!message || forwarded.length > 0) return forwardContent(forwarded, reading.language);
  const text = anonymousText(message, reading.language);
  const { attachments } = message;
  return text || attachments.length > 0 ? { text, attachments } : { text, problem: NOTHING_QUOTED[reading.language] };
}

async function readPicture(bytes: Uint8Array, reading: ReadingJob): Promise<Content> {
  const { eyes, language } = reading;
  if (!eyes.visionModel && !eyes.ocr) {
    return { text: "", problem: `${NO_VISION[language]} ${NO_OCR[language]}`, needsSetup: true };
  }
  const seen = await readByVision(eyes, bytes, reading);
  if (seen.ok) return { text: seen.value };
  const recognised = eyes.ocr ? await readByOcr(eyes, bytes, reading) : seen;
  if (recognised.ok) return { text: recognised.value, facts: [{ zh: "本地 OCR", en: "local OCR" }] };
  return { text: "", problem: recognised.error.message, needsSetup: recognised.error.kind === "setup" };
}

export async function readAttachment(attachment: Attachment, reading: ReadingJob): Promise<Content> {
  const { platform, converters, language, signal } = reading;
  if (attachment.kind === "forward") {
    const fetched = await fetchInChat(attachment.message, reading);
    return fetched.ok ? forwardContent(fetched.value.slice(1), language) : refused(fetched.error, language);
  }
  const bytes = await platform.download(attachment, signal);
  if (!bytes.ok) return refused(bytes.error, language);
  if (attachment.kind === "image" || pictureTypeOf(bytes.value)) return readPicture(bytes.value, reading);
  const file = await readFile(bytes.value, converters, signal);
  return { ...file, problem: file.problem?.[language] };
}
