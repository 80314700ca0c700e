import { z } from "zod";
import type { ChatEvent, Toast } from "../chat/events.ts";
import { compiled } from "../support/compiled.ts";
import { parseJson } from "../support/json.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { actionOfName, actionValue } from "./actions.ts";
import { type RawMessage, readContent } from "./content.ts";

const id = z.string().min(1).max(200);
const optional = z.string().nullish();
const milliseconds = z.coerce.number().min(1e12).optional().catch(undefined);
const person = z.object({ open_id: optional, union_id: optional, user_id: optional });

/**
 * Some clients send no `open_id`. Another id still tells people apart, though it matches no owner or allow-list. A
 * `user_id` can be any text, so it is marked and cannot pass for an `open_id`.
 */
const idOf = ({ open_id, union_id, user_id }: z.infer<typeof person>): string =>
  open_id || union_id || (user_id ? `user_id:${user_id}` : "");

const message = z
  .object({
    sender: z
      .object({ sender_type: z.string(), sender_id: person.transform(idOf).nullish() })
      .refine(({ sender_type, sender_id }) => sender_type !== "user" || sender_id, { path: ["sender_id", "open_id"] }),
    message: z.object({
      message_id: id,
      chat_id: id,
      chat_type: z.string(),
      message_type: z.string().min(1),
      content: optional,
      create_time: milliseconds,
      update_time: milliseconds,
      parent_id: optional,
      thread_id: optional,
      mentions: z
        .array(z.object({ key: z.string(), name: optional, id: z.object({ open_id: optional }).nullish() }))
        .nullish(),
    }),
  })
  .transform(({ sender, message }): ChatEvent | undefined => {
    if (sender.sender_type !== "user" || !sender.sender_id || !message.content) return undefined;
    const mentions = (message.mentions ?? []).map(({ key, id, name }) => ({
      key,
      id: id?.open_id ?? "",
      name: name ?? "",
    }));
    const { create_time: sentAt, update_time: updatedAt } = message;
    const content = contentOf({
      id: message.message_id,
      type: message.message_type,
      content: message.content,
      mentions,
      edited: sentAt && updatedAt ? updatedAt > sentAt : undefined,
    });
    if (!content.text && content.attachments.length === 0) return undefined;
    return {
      type: "message",
      id: message.message_id,
      chat: message.chat_id,
      direct: message.chat_type === "p2p",
      sender: sender.sender_id,
      mentions,
      parent: message.parent_id || undefined,
      thread: message.thread_id || undefined,
      sentAt,
      ...content,
    };
  });

/** An event has only a lossy copy of a card, so the card is fetched later. Its words are not the sender's own. */
function contentOf(raw: RawMessage): ReturnType<typeof readContent> {
  const content = readContent(raw);
  if (raw.type !== "interactive") return content;
  return { text: "", attachments: [{ kind: "forward", message: raw.id, key: "", cardPreview: content.text }] };
}

const click = z.object({
  operator: person.transform(idOf).refine(Boolean, { path: ["open_id"] }),
  context: z.object({ open_message_id: id, open_chat_id: id }),
  action: z.object({
    name: optional,
    value: z.unknown().optional(),
    form_value: z.record(z.string(), z.unknown()).nullish(),
  }),
});

function clickOf({ operator, context, action }: z.infer<typeof click>, id: string): ChatEvent | undefined {
  const json = typeof action.value === "string" ? parseJson(action.value) : ok(action.value);
  const meant = actionValue.safeParse(json.ok && json.value).data ?? actionOfName(action.name ?? "");
  if (!meant) return undefined;
  return {
    type: "click",
    id,
    chat: context.open_chat_id,
    sender: operator,
    message: context.open_message_id,
    action: meant,
    input: Object.values(action.form_value ?? {}).find((value) => typeof value === "string"),
  };
}

const recall = z.object({ message_id: id, chat_id: id });
const botMoved = z.object({ chat_id: id });

type Reading = Result<ChatEvent | undefined, string>;
type Reader = (event: unknown, id: string) => Reading;

const complaint = (error: z.ZodError, root: string): Reading =>
  fail(`${[root, ...(error.issues[0]?.path ?? [])].join(".")} is missing or has the wrong type.`);

function reader<Event>(schema: z.ZodType<Event>, convert: (event: Event, id: string) => ChatEvent | undefined): Reader {
  const parser = compiled(schema);
  return (event, id) => {
    const parsed = parser.safeParse(event);
    return parsed.success ? ok(convert(parsed.data, id)) : complaint(parsed.error, "event");
  };
}

const READERS = new Map<string, Reader>([
  ["im.message.receive_v1", reader(message, (event) => event)],
  ["card.action.trigger", reader(click, clickOf)],
  [
    "im.message.recalled_v1",
    reader(recall, (event) => ({ type: "recall", id: event.message_id, chat: event.chat_id })),
  ],
  ["im.chat.member.bot.added_v1", reader(botMoved, (event, id) => ({ type: "joined", id, chat: event.chat_id }))],
  ["im.chat.member.bot.deleted_v1", reader(botMoved, (event, id) => ({ type: "left", id, chat: event.chat_id }))],
]);

const current = compiled(
  z.object({ header: z.object({ event_id: id, event_type: z.string() }), event: z.unknown().optional() }),
);
const legacy = z.object({ type: z.literal("event_callback") });

/** Succeeds with undefined for what the bot ignores: other event types, bots' messages, emptied recalled ones. */
export function parseEvent(envelope: unknown): Reading {
  const parsed = current.safeParse(envelope);
  if (!parsed.success) return legacy.safeParse(envelope).success ? ok(undefined) : complaint(parsed.error, "body");
  const { header, event } = parsed.data;
  return READERS.get(header.event_type)?.(event, header.event_id) ?? ok(undefined);
}

/** Always an object, even with no toast: Feishu shows the user an error if a click gets an empty response. */
export const answerOf = (toast?: Toast): object => (toast ? { toast: { type: toast.tone, content: toast.text } } : {});
