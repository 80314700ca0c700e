import type { Attachment } from "../../chat/events.ts";
import type { Platform } from "../../chat/platform.ts";
import type { Reading } from "../../store/task-state.ts";
import { abridge } from "../../support/abridge.ts";
import type { Language } from "../../support/language.ts";
import type { Logger } from "../../support/log.ts";
import { removedSecret } from "../../support/redact/redactor.ts";
import { messageOf, ok } from "../../support/result.ts";
import { Slots } from "../../support/slots.ts";
import { excerpt } from "../../support/text.ts";
import type { KeeperParts } from "../tables/keep.ts";
import { type Converters, inlineConverters } from "./convert.ts";
import { nameOf } from "./messages.ts";
import { isPicture, type PictureEngines, pictureOf } from "./pictures.ts";
import type { Reader } from "./port.ts";
import { type Content, type ReadingJob, readAttachment, readQuoted } from "./sources.ts";
import type { VoiceEngines } from "./voice.ts";
import { READING_WORDING } from "./wording.ts";

export interface ReaderParts extends PictureEngines, VoiceEngines, KeeperParts {
  platform: Platform;
  converters?: Converters;
  log: Logger;
}

const ATTACHMENTS = 10;
const AT_ONCE = 3;
const ITEM_CHARACTERS = 24_000;
const MESSAGE_CHARACTERS = 60_000;
// Extra text that is kept until after redaction, so that a secret which spans the cut is still recognised.
const CUT_MARGIN = 20_000;

function tooMany(count: number, language: Language): Reading {
  const say = READING_WORDING[language];
  return { label: say.moreAttached(count), text: "", problem: say.tooMany(ATTACHMENTS) };
}

/** Pictures are numbered as `read_image` counts them. */
function numberedName(attachment: Attachment, all: Attachment[], language: Language): string {
  const pictures = all.filter(isPicture);
  const number = pictures.length > 1 && isPicture(attachment) ? ` ${pictures.indexOf(attachment) + 1}` : "";
  return nameOf(attachment, language) + (attachment.name ? "" : number);
}

export function createReader(parts: ReaderParts): Reader {
  const { converters = inlineConverters, redact, log } = parts;
  const slots = new Slots();
  // A cache, because Feishu's calls are metered and a picture is needed twice: to transcribe it, and to show it to a
  // model.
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
    const say = READING_WORDING[language];
    const redaction = redact(abridge(content.text, length + CUT_MARGIN));
    const whole = redaction.text;
    const abridged = whole.length > length || content.text.length > length + CUT_MARGIN;
    const facts = [...(content.facts ?? []), ...(abridged ? [say.facts.abridged] : [])];
    const shownName = excerpt(redact(name).text, 80);
    return {
      label: facts.length > 0 ? say.label(shownName, facts) : shownName,
      text: abridge(whole, length),
      ...(content.problem && { problem: redact(content.problem).text }),
      ...(removedSecret(redaction) && { secretRemoved: true }),
      ...(content.needsSetup && { needsSetup: true }),
      ...(content.tables && { tables: content.tables, changes: content.changes }),
    };
  }

  return {
    async read({ asker: { chat, task, language }, attachments, quoted, ...budget }, signal) {
      const say = READING_WORDING[language];
      const reading: ReadingJob = {
        chat,
        task,
        keeper: parts,
        language,
        signal,
        ...budget,
        platform,
        converters,
        engines: parts,
      };
      const broken = (error: unknown): Content & { attachments?: undefined } => {
        log.warn({ task, reason: messageOf(error) }, "Could not read an attachment");
        return { text: "", problem: say.broken };
      };

      const quote = quoted ? await readQuoted(quoted, reading).catch(broken) : undefined;
      const all = [...attachments, ...(quote?.attachments ?? [])];
      const taken = all.slice(0, ATTACHMENTS);
      const length = Math.min(ITEM_CHARACTERS, MESSAGE_CHARACTERS / (taken.length + (quote ? 1 : 0)));

      const items = await Promise.all(
        taken.map(async (attachment): Promise<Reading> => {
          const release = await slots.acquire(chat, AT_ONCE, signal);
          const content = await readAttachment(attachment, reading).catch(broken).finally(release);
          return { ...itemOf(numberedName(attachment, taken, language), content, length, language), attachment };
        }),
      );
      if (quote?.text || quote?.problem) items.unshift(itemOf(say.quoted, quote, length, language));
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
