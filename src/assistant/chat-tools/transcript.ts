import type { Attachment } from "../../chat/events.ts";
import { abridge } from "../../support/abridge.ts";
import { excerpt } from "../../support/text.ts";
import { localTime } from "../../support/time-zone.ts";
import { nameOf } from "../../tools/reading/messages.ts";
import type { Line } from "./lines.ts";

const TRANSCRIPT_CHARACTERS = 30_000;
/** Long messages are shortened, step by step, before any message is left out. */
const MESSAGE_CHARACTERS = [4000, 1000, 300];

export interface Transcript {
  text: string;
  /** Those that fitted: the newest. */
  lines: Line[];
  shortened: number;
}

/** What the model calls an attachment. It is the same in every call. */
export const tagOf = ({ message, key }: Attachment): string => `#${message.slice(-4)}${key.slice(-4)}`;

function named(attachment: Attachment): string {
  const name = excerpt(nameOf(attachment, "en"), 80);
  return attachment.unreadable
    ? `[${name}, which cannot be read]`
    : `[${attachment.kind} ${tagOf(attachment)}: ${name}]`;
}

function written(lines: Line[], length: number, zone: string): string[] {
  const threads = [...new Set(lines.flatMap(({ thread }) => thread ?? []))];
  const isOneThread = lines.every(({ thread }) => thread === lines[0]?.thread);
  return lines.map(({ at, thread, speaker, text, attachments }) => {
    const place = thread && !isOneThread ? `, thread ${threads.indexOf(thread) + 1}` : "";
    const said = [abridge(text, length), ...attachments.map(named)].filter(Boolean).join(" ");
    // Indented, so that no message can pass for the start of someone else's.
    return `[${localTime(at, zone).slice(5)}${place}] ${speaker}: ${said}`.replace(/\r\n|[\n\r\u2028\u2029]/g, "\n  ");
  });
}

export function transcriptOf(all: Line[], zone: string): Transcript {
  const fits = (length: number): boolean => written(all, length, zone).join("\n").length <= TRANSCRIPT_CHARACTERS;
  const length = MESSAGE_CHARACTERS.find(fits) ?? Math.min(...MESSAGE_CHARACTERS);
  const rows = written(all, length, zone);
  let room = TRANSCRIPT_CHARACTERS + 1;
  const from =
    rows.findLastIndex((row) => {
      room -= row.length + 1;
      return room < 0;
    }) + 1;
  const lines = all.slice(from);
  return {
    text: rows.slice(from).join("\n"),
    lines,
    shortened: lines.filter(({ text }) => text.length > length).length,
  };
}
