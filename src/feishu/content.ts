import { z } from "zod";
import type { Attachment, ChatMessage, Mention } from "../chat/events.ts";
import { parseJson } from "../support/json.ts";
import { fenceFor } from "./cards/fences.ts";
import { textOfCard } from "./cards/text.ts";

export interface RawMessage {
  id: string;
  type: string;
  /** JSON, in a shape that depends on the type. */
  content: string;
  mentions: Mention[];
}

type Content = Pick<ChatMessage, "text" | "attachments" | "unsupported">;

const field = z.string().catch("");
const node = z.object({
  tag: field,
  text: field,
  href: field,
  user_id: field,
  image_key: field,
  language: field,
  emoji_type: field,
});
const paragraphs = z.array(z.array(node));
const bare = z.object({ title: field, content: paragraphs.optional(), content_v2: paragraphs.catch([]) });
const filled = bare.refine((post) => post.content || post.content_v2.length > 0);
const post = z.union([filled, z.record(z.string(), filled).transform((locales) => Object.values(locales)[0])]);
const text = z.object({ text: z.string() });
const image = z.object({ image_key: z.string().min(1) });
const file = z.object({ file_key: z.string().min(1), file_name: z.string().optional() });

/**
 * Feishu makes a link of every address, even in pasted code. A link whose target only repeats its label becomes text
 * again.
 */
function link(label: string, target: string): string {
  const isAutomatic = ["", "mailto:", "http://", "https://"].some((scheme) => scheme + label === target);
  return isAutomatic || !target ? label : `[${label || target}](${target})`;
}

function placeholderOf(user: string, mentions: Mention[]): string | undefined {
  if (user === "all" || user === "@_all") return "@_all";
  return mentions.find(({ key, id }) => key === user || id === user)?.key;
}

const MARKDOWN_PARTS =
  /(`{3,})[\s\S]*?(?:\n[ \t]{0,16}\1|$)|`[^`\n]*`|<at user_id="([^"<]*)">[^<]*<\/at>|!\[[^[\]]*\]\((img_[\w-]+)\)/g;

function readPost({ title, content = [], content_v2 }: z.infer<typeof bare>, message: RawMessage): Content {
  const images = new Set<string>();
  const attach = (key: string): string => {
    if (key) images.add(key);
    return "";
  };
  const markdownOf = (part: z.infer<typeof node>): string => {
    switch (part.tag) {
      case "a":
        return link(part.text, part.href);
      case "at":
        return placeholderOf(part.user_id, message.mentions) ?? part.user_id;
      case "img":
        return attach(part.image_key);
      case "emotion":
        return `[${part.emoji_type}]`;
      case "media":
        return "[video]";
      case "hr":
        return "---";
      case "code_block": {
        const fence = fenceFor(part.text);
        return `${fence}${part.language.toLowerCase()}\n${part.text.replace(/\n$/, "")}\n${fence}`;
      }
      case "md":
        return part.text.replace(MARKDOWN_PARTS, (whole, _fence, user?: string, key?: string) =>
          key ? attach(key) : (user && placeholderOf(user, message.mentions)) || whole,
        );
      default:
        return part.text;
    }
  };
  const isBlock = (part?: z.infer<typeof node>): boolean => part?.tag === "code_block" || part?.tag === "hr";
  const lines = (content_v2.length > 0 ? content_v2 : content).map((parts) =>
    parts
      .map((part, at) => (at > 0 && (isBlock(part) || isBlock(parts[at - 1])) ? "\n" : "") + markdownOf(part))
      .join(""),
  );
  return {
    text: (title ? [title, ...lines] : lines).join("\n").trimEnd(),
    attachments: [...images].map((key) => ({ kind: "image", message: message.id, key })),
  };
}

function read(message: RawMessage, json: unknown): Content | undefined {
  const holding = (kind: Attachment["kind"], key: string, name?: string): Content => ({
    text: "",
    attachments: [{ kind, message: message.id, key, name }],
  });
  switch (message.type) {
    case "text": {
      const typed = text.safeParse(json).data?.text;
      if (typed === undefined) return undefined;
      const restore = (_: string, label: string, target: string): string => link(label, target);
      return { text: typed.replace(/\[([^[\]\n]+)\]\(((?:https?|mailto):[^\s()[\]]+)\)/g, restore), attachments: [] };
    }
    case "post": {
      const { data } = post.safeParse(json);
      return data && readPost(data, message);
    }
    case "image": {
      const { data } = image.safeParse(json);
      return data && holding("image", data.image_key);
    }
    case "file": {
      const { data } = file.safeParse(json);
      return data && holding("file", data.file_key, data.file_name);
    }
    case "merge_forward":
      return holding("forward", "");
    case "interactive": {
      const shown = textOfCard(json);
      return shown ? { text: shown, attachments: [] } : undefined;
    }
    default:
      return undefined;
  }
}

/** Malformed content is reported as `unsupported`, like an unknown type, so that its sender gets an explanation. */
export function readContent(message: RawMessage): Content {
  const json = parseJson(message.content);
  return read(message, json.ok ? json.value : undefined) ?? { text: "", attachments: [], unsupported: message.type };
}
