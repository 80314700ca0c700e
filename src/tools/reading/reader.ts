import type { Attachment } from "../../chat/events.ts";
import type { Platform } from "../../chat/platform.ts";
import type { Reading } from "../../store/task-state.ts";
import { abridge } from "../../support/abridge.ts";
import type { Language, Phrase } from "../../support/language.ts";
import type { Logger } from "../../support/log.ts";
import type { Redactor } from "../../support/redact.ts";
import { messageOf, ok } from "../../support/result.ts";
import { Slots } from "../../support/slots.ts";
import { excerpt } from "../../support/text.ts";
import { type Converters, inlineConverters } from "./convert.ts";
import { KIND_NAMES } from "./messages.ts";
import { type Eyes, isPicture, pictureOf } from "./pictures.ts";
import type { Reader } from "./port.ts";
import { type Content, type ReadingJob, readAttachment, readQuoted } from "./sources.ts";

export interface ReaderParts extends Eyes {
  platform: Platform;
  converters?: Converters;
  redact: Redactor;
  log: Logger;
}

const ATTACHMENTS = 10;
const AT_ONCE = 3;
const ITEM_CHARACTERS = 24_000;
const MESSAGE_CHARACTERS = 60_000;
// Redacted with the text on both sides of a cut, so that a secret across the cut is still recognised.
const CUT_MARGIN = 20_000;

const QUOTED: Phrase = { zh: "引用的消息", en: "Quoted message" };
const ABRIDGED: Phrase = { zh: "只读了开头和结尾", en: "only the start and the end were read" };
const BROKEN: Phrase = { zh: "读取时出错，请再发一次。", en: "Reading it failed; send it again." };

const tooMany = (count: number, language: Language): Reading => ({
  label: { zh: `其余 ${count} 个附件`, en: `${count} more attached` }[language],
  text: "",
  problem: {
    zh: `一次最多读 ${ATTACHMENTS} 个附件，其余的请另发一条消息。`,
    en: `At most ${ATTACHMENTS} attachments are read at once; send the others in another message.`,
  }[language],
});

/** Pictures are numbered as `read_image` counts them. */
function nameOf(attachment: Attachment, all: Attachment[], language: Language): string {
  const pictures = all.filter(isPicture);
  const number = pictures.length > 1 && isPicture(attachment) ? ` ${pictures.indexOf(attachment) + 1}` : "";
  return attachment.name || KIND_NAMES[attachment.kind][language] + number;
}

function labelOf(name: string, facts: Phrase[], language: Language): string {
  if (facts.length === 0) return name;
  const said = facts.map((fact) => fact[language]);
  return language === "zh" ? `${name}（${said.join("，")}）` : `${name} (${said.join(", ")})`;
}

export function createReader(parts: ReaderParts): Reader {
  const { converters = inlineConverters, redact, log } = parts;
  const slots = new Slots();
  // Calls are metered, and a picture is wanted twice: for its transcription, and for a model that sees.
  const downloaded = new WeakMap<Attachment, Uint8Array>();

  const platform: ReadingJob["platform"] = {
    fetchMessages: (id, signal) => parts.platform.fetchMessages(id, signal),
    async download(attachment, signal) {
      const known = downloaded.get(attachment);
      const bytes = known ? ok(known) : await parts.platform.download(attachment, signal);
      if (bytes.ok && isPicture(attachment)) downloaded.set(attachment, bytes.value);
      return bytes;
    },
  };

  function itemOf(name: string, content: Content, length: number, language: Language): Reading {
    const whole = redact(abridge(content.text, length + CUT_MARGIN)).text;
    const abridged = whole.length > length || content.text.length > length + CUT_MARGIN;
    const facts = [...(content.facts ?? []), ...(abridged ? [ABRIDGED] : [])];
    return {
      label: labelOf(excerpt(redact(name).text, 80), facts, language),
      text: abridge(whole, length),
      ...(content.problem && { problem: redact(content.problem).text }),
      ...(content.needsSetup && { needsSetup: true }),
    };
  }

  return {
    async read({ asker: { chat, task, language }, attachments, quoted, spend }, signal) {
      const reading: ReadingJob = { chat, language, signal, spend, platform, converters, eyes: parts };
      const broken = (error: unknown): Content & { attachments?: undefined } => {
        log.warn({ task, reason: messageOf(error) }, "Could not read an attachment");
        return { text: "", problem: BROKEN[language] };
      };

      const quote = quoted ? await readQuoted(quoted, reading).catch(broken) : undefined;
      const all = [...attachments, ...(quote?.attachments ?? [])];
      const taken = all.slice(0, ATTACHMENTS);
      const length = Math.min(ITEM_CHARACTERS, MESSAGE_CHARACTERS / (taken.length + (quote ? 1 : 0)));

      const items = await Promise.all(
        taken.map(async (attachment): Promise<Reading> => {
          const release = await slots.acquire(chat, AT_ONCE, signal);
          const content = await readAttachment(attachment, reading).catch(broken).finally(release);
          return { ...itemOf(nameOf(attachment, taken, language), content, length, language), attachment };
        }),
      );
      if (quote?.text || quote?.problem) items.unshift(itemOf(QUOTED[language], quote, length, language));
      if (all.length > taken.length) items.push(tooMany(all.length - taken.length, language));
      return items;
    },

    async pictures(attachments, signal) {
      const wanted = attachments.filter(isPicture).slice(0, ATTACHMENTS);
      const downloads = await Promise.all(wanted.map((attachment) => platform.download(attachment, signal)));
      return downloads.flatMap((bytes) => (bytes.ok && pictureOf(bytes.value)) || []);
    },
  };
}
