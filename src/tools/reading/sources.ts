import type { Attachment } from "../../chat/events.ts";
import type { FetchedMessage, Platform, PlatformFailure } from "../../chat/platform.ts";
import { type Language, phraseOf } from "../../support/language.ts";
import { fail, type Result } from "../../support/result.ts";
import type { KeeperParts } from "../tables/keep.ts";
import type { Converters } from "./convert.ts";
import { readFile } from "./files.ts";
import { isStructured } from "./formats.ts";
import { anonymousText, transcriptOf, whyUnread } from "./messages.ts";
import { type PictureEngines, pictureTypeOf, type ReadingContext, readByOcr, readByVision } from "./pictures.ts";
import { readVoice, type VoiceEngines } from "./voice.ts";
import { READING_WORDING } from "./wording.ts";

/** What one source held, before it is redacted and shortened. */
export interface Content {
  text: string;
  facts?: string[];
  problem?: string;
  needsSetup?: boolean;
  tables?: number[];
  changes?: string;
}

export interface ReadingJob extends ReadingContext {
  chat: string;
  task: string;
  keeper: KeeperParts;
  platform: Pick<Platform, "download" | "fetchMessages">;
  converters: Converters;
  engines: PictureEngines & VoiceEngines;
}

const OTHER_CHAT: PlatformFailure = {
  kind: "refused",
  explanation: phraseOf(READING_WORDING, (say) => say.message.otherChat),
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
  const say = READING_WORDING[language];
  if (messages.length === 0) return { text: "", problem: say.message.nothingForwarded };
  const attached = messages.flatMap(({ attachments }) => attachments);
  return {
    text: transcriptOf(messages, language),
    facts: [say.facts.messages(messages.length)],
    problem: whyUnread(attached, language),
  };
}

async function readCard(id: string, preview: string, reading: ReadingJob): Promise<Content> {
  const { language } = reading;
  const say = READING_WORDING[language];
  const fetched = await fetchInChat(id, reading);
  const [card] = fetched.ok ? fetched.value : [];
  if (card && !card.text && card.attachments.length === 0) return { text: "", problem: say.message.cardGone };
  const lacksBody = !card || card.attachments.some(({ unreadable }) => unreadable === "cardBody");
  const failure = fetched.ok ? undefined : refused(fetched.error, language);
  const problem = card ? whyUnread(card.attachments, language) : failure?.problem;
  const text = anonymousText(lacksBody ? preview || (card?.text ?? "") : card.text, language);
  return { ...failure, text, problem, facts: lacksBody && text ? [say.facts.previewOnly] : [] };
}

export async function readQuoted(id: string, reading: ReadingJob): Promise<Content & { attachments?: Attachment[] }> {
  const fetched = await fetchInChat(id, reading);
  if (!fetched.ok) return refused(fetched.error, reading.language);
  const [message, ...forwarded] = fetched.value;
  if (!message || forwarded.length > 0) return forwardContent(forwarded, reading.language);
  const text = anonymousText(message.text, reading.language);
  const { attachments } = message;
  if (text || attachments.length > 0) return { text, attachments };
  return { text, problem: READING_WORDING[reading.language].message.nothingQuoted };
}

async function readPicture(bytes: Uint8Array, reading: ReadingJob): Promise<Content> {
  const { engines, language } = reading;
  const say = READING_WORDING[language];
  if (!engines.visionModel && !engines.ocr) {
    return { text: "", problem: `${say.picture.noVision} ${say.picture.noOcr}`, needsSetup: true };
  }
  const seen = await readByVision(engines, bytes, reading);
  if (seen.ok) return { text: seen.value };
  const recognised = engines.ocr ? await readByOcr(engines, bytes, reading) : seen;
  if (recognised.ok) return { text: recognised.value, facts: [say.facts.localOcr] };
  return { text: "", problem: recognised.error.message, needsSetup: recognised.error.kind === "setup" };
}

async function readStructuredFile(bytes: Uint8Array, attachment: Attachment, reading: ReadingJob): Promise<Content> {
  const { chat, task, language, signal } = reading;
  const name = attachment.name ?? READING_WORDING[language].kinds.file;
  const read = await reading.converters.structured({ bytes, name }, language, signal);
  if (!read.ok) return { text: "", problem: read.error };
  const { text, tables, facts, problem } = read.value;
  if (tables.length === 0) return { text, facts, problem };
  const { keepTables } = await import("../tables/keep.ts");
  const source = { chat, task, key: attachment.key, name };
  const kept = keepTables(reading.keeper, source, tables, { language, showsRows: text === "" });
  return {
    text: [text, kept.text].filter(Boolean).join("\n\n"),
    facts,
    problem: [problem, kept.doubts].filter(Boolean).join(" "),
    tables: kept.ids,
    changes: kept.changes,
  };
}

export async function readAttachment(attachment: Attachment, reading: ReadingJob): Promise<Content> {
  const { platform, converters, language, signal } = reading;
  const { unreadable, cardPreview } = attachment;
  if (unreadable) return { text: "", problem: READING_WORDING[language].unreadable[unreadable].problem };
  if (cardPreview !== undefined) return readCard(attachment.message, cardPreview, reading);
  if (attachment.kind === "voice") return readVoice(attachment, reading.engines, reading);
  if (attachment.kind === "forward") {
    const fetched = await fetchInChat(attachment.message, reading);
    return fetched.ok ? forwardContent(fetched.value.slice(1), language) : refused(fetched.error, language);
  }
  const bytes = await platform.download(attachment, signal);
  if (!bytes.ok) return refused(bytes.error, language);
  if (attachment.kind === "image" || pictureTypeOf(bytes.value)) return readPicture(bytes.value, reading);
  if (isStructured(bytes.value, attachment.name ?? "")) return readStructuredFile(bytes.value, attachment, reading);
  return readFile(bytes.value, converters, READING_WORDING[language], signal);
}
