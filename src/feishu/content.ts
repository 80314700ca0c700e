import { z } from "zod";
import { type Attachment, type ChatMessage, type Mention, type Unreadable, unreadablePart } from "../chat/events.ts";
import { compiled } from "../support/compiled.ts";
import { parseJson } from "../support/json.ts";
import { readCard, timeOf } from "./card-content.ts";
import { link, type Parts, readPost } from "./post-content.ts";

export interface RawMessage {
  id: string;
  type: string;
  /** JSON, in a shape that depends on the type. */
  content: string;
  mentions: Mention[];
  /** Undefined where Feishu does not say. */
  edited?: boolean;
}

// A default spares each absent field the making of an error, which is most of what a message would cost to read.
const field = z.string().default("").catch("");
const time = z.coerce
  .number()
  .default(0)
  .catch(0)
  .transform((ms) => (ms > 0 ? timeOf(ms) : ""));
/** The fields of every type but posts and cards. */
const flat = z.object({
  text: z.string().optional().catch(undefined),
  image_key: field,
  file_key: field,
  file_name: field,
  speech_to_text: field,
  duration: z.coerce.number().positive().optional().catch(undefined),
  name: field,
  latitude: field,
  longitude: field,
  topic: field,
  options: z.array(z.string()).default([]).catch([]),
  summary: z.unknown().optional(),
  start_time: time,
  end_time: time,
  due_time: time,
});

const flatParser = compiled(flat);

const UNREADABLE_TYPES = new Map<string, Unreadable>([
  ["folder", "folder"],
  ["media", "video"],
  ["audio", "voice"],
  ["sticker", "sticker"],
  ["share_chat", "contact"],
  ["share_user", "contact"],
]);

/** Editing wraps each line in `<p>`. Tags that do not enclose the whole text were typed, and stay. */
function withoutParagraphs(text: string): string {
  if (!text.startsWith("<p>") || !text.endsWith("</p>")) return text;
  return text.slice("<p>".length, -"</p>".length).replace(/<\/p>\n?<p>/g, "\n");
}

function readText(typed: string, { edited }: RawMessage): Parts {
  const text = (edited === false ? typed : withoutParagraphs(typed)).replace(
    /\[([^[\]\n]+)\]\(((?:https?|mailto):[^\s()[\]]+)\)/g,
    (_, label: string, target: string) => link(label, target),
  );
  return { text, attachments: [] };
}

function readFlat(data: z.infer<typeof flat>, message: RawMessage): Parts | undefined {
  const holding = (kind: Attachment["kind"], key: string, details?: Partial<Attachment>): Parts | undefined =>
    key ? { text: "", attachments: [{ kind, message: message.id, key, ...details }] } : undefined;
  const described = (title: string, details: Record<string, string>): Parts | undefined => {
    const lines = Object.entries(details).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
    const text = [`[${message.type}] ${title}`, ...lines].join("\n");
    return title || lines.length > 0 ? { text, attachments: [] } : undefined;
  };
  switch (message.type) {
    case "text":
      return data.text === undefined ? undefined : readText(data.text, message);
    case "image":
      return holding("image", data.image_key);
    case "file":
      return holding("file", data.file_key, { name: data.file_name || undefined });
    case "audio":
      if (data.speech_to_text) return { text: data.speech_to_text, attachments: [], spoken: true };
      return holding("voice", data.file_key, { durationMs: data.duration });
    case "location":
      return described(data.name, { latitude: data.latitude, longitude: data.longitude });
    case "vote":
      return described(data.topic, { options: data.options.join(" / ") });
    case "todo": {
      const summary = readPost(data.summary, message);
      const task = described(summary?.text ?? field.parse(data.summary), { due: data.due_time });
      return task && { ...task, attachments: summary?.attachments ?? [] };
    }
    case "calendar":
    case "general_calendar":
    case "share_calendar_event":
    case "video_chat":
      return described(data.topic || field.parse(data.summary), { start: data.start_time, end: data.end_time });
    default:
      return undefined;
  }
}

function read(message: RawMessage, json: unknown): Parts | undefined {
  const { id, type } = message;
  if (type === "merge_forward") return { text: "", attachments: [{ kind: "forward", message: id, key: "" }] };
  if (type === "post") return readPost(json, message);
  if (type === "interactive") return readCard(json, id);
  const { data } = flatParser.safeParse(json);
  return data && readFlat(data, message);
}

/**
 * A message of which nothing can be read, malformed ones included, is `unsupported`. Its one attachment says what it
 * was.
 */
export function readContent(message: RawMessage): Pick<ChatMessage, "text" | "attachments" | "spoken" | "unsupported"> {
  const parsed = parseJson(message.content);
  const json = parsed.ok ? parsed.value : undefined;
  const parts = read(message, json);
  if (parts) return parts;
  const what = UNREADABLE_TYPES.get(message.type);
  const name = flatParser.safeParse(json).data?.file_name || (what ? undefined : message.type);
  return { text: "", attachments: [unreadablePart(message.id, what ?? "unknown", name)], unsupported: message.type };
}
