// What a model may be told of each fetched message.
import type { Attachment } from "../../chat/events.ts";
import type { PastMessage } from "../../chat/history.ts";
import { resolveMentions } from "../../chat/mentions.ts";
import { readTyped } from "../../hand-off/typed.ts";
import { DAY } from "../../support/clock.ts";
import { clip } from "../../support/text.ts";
import { peopleOf, standingAnswer } from "../context/said.ts";
import { correctionOf } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";

// Far more than is told of a message, so that a secret across the later cut is still recognised.
const REDACTED_CHARACTERS = 20_000;

export interface Line extends Pick<PastMessage, "at" | "thread"> {
  speaker: string;
  /** Redacted. */
  text: string;
  attachments: Attachment[];
  /** The names in it, to be left out of what advisors see. */
  people: string[];
}

/** Which messages were withheld is known for a day. After that, whatever looks like a code is taken for one. */
function mayHoldCode({ services }: TaskHandle, { id, text, at }: PastMessage): boolean {
  const typed = readTyped(text);
  if (typed?.kind !== "bare") return typed?.kind === "command";
  return services.handOff.withheld(id) || (typed.shape !== "word" && services.clock.now() - at > DAY);
}

/** `names` has the senders' names by id. Oldest first. */
export function linesOf(handle: TaskHandle, messages: PastMessage[], names: Map<string, string>): Line[] {
  const { services, task } = handle;
  const safe = (text: string): string => services.redact(clip(text, REDACTED_CHARACTERS)).text;
  const unnamed: string[] = [];
  // A long answer takes several messages.
  const told = new Set<string | undefined>();

  function speakerOf({ id, isBot }: PastMessage["sender"]): string {
    if (isBot) return "(a bot)";
    if (!names.has(id) && !unnamed.includes(id)) unnamed.push(id);
    const name = names.get(id) ?? `Person ${unnamed.indexOf(id) + 1}`;
    // Outside a mention, a name of one character would not be recognised and replaced.
    return `${name.length === 1 ? "@" : ""}${name}${id === task.asker ? " (the user)" : ""}`;
  }

  // The bot's answers are told as stored. Its other cards may hold a captcha, or another chat's request for approval.
  function answerIn({ id, at, thread }: PastMessage): Line[] {
    const post = services.outbox.postOf(task.chat, id);
    const answered = post?.id === post?.task && !told.has(post?.task) ? handle.other(post?.task) : undefined;
    told.add(answered?.task.id);
    const text = answered && standingAnswer(answered);
    if (!answered || !text) return [];
    const people = [answered, correctionOf(answered) ?? answered].flatMap((one) => peopleOf(one.task));
    return [{ at, thread, speaker: `${services.botName()} (you)`, text, attachments: [], people }];
  }

  return messages.toReversed().flatMap((message): Line[] => {
    if (message.fromThisBot) return answerIn(message);
    if (mayHoldCode(handle, message)) return [];
    const { at, thread, sender, mentions } = message;
    const mentioned = mentions.map(({ name }) => name).filter((name) => name && name !== services.botName());
    const attachments = message.attachments.map((file) => ({
      ...file,
      name: file.name && safe(file.name),
      cardPreview: file.cardPreview && safe(file.cardPreview),
    }));
    const text = safe(resolveMentions(message.text, mentions, undefined));
    const people = [names.get(sender.id) ?? [], mentioned].flat();
    return [{ at, thread, speaker: speakerOf(sender), text, attachments, people }];
  });
}
