import { z } from "zod";
import { type Attachment, type Mention, type Unreadable, unreadablePart } from "../chat/events.ts";
import { fenceFor } from "./cards/fences.ts";

export interface Parts {
  text: string;
  attachments: Attachment[];
  spoken?: true;
}

interface Holder {
  id: string;
  mentions: Mention[];
}

const field = z.string().default("").catch("");
const fields = z.object({
  tag: field,
  text: field,
  href: field,
  user_id: field,
  image_key: field,
  file_key: field,
  file_name: field,
  is_folder: z.boolean().default(false).catch(false),
  language: field,
  emoji_type: field,
  style: z.array(z.string()).default([]).catch([]),
});
// An element of any other shape becomes one without a tag, so that it costs only itself and not the post.
const node = z.union([fields, z.unknown().transform((value) => fields.parse({ text: value }))]);
type Node = z.infer<typeof fields>;

const rows = z
  .array(z.unknown())
  .catch([])
  .transform((list) => (list.length === 0 || list.some(Array.isArray) ? list : [list]))
  .transform((list) => list.map((row) => [row].flat().map((part) => node.parse(part))));
const body = z.object({ title: field, content: rows, content_v2: rows, files: z.array(node).catch([]) });
type Body = z.infer<typeof body>;

const hasWords = ({ title, content, content_v2 }: Body): boolean =>
  title !== "" || [...content, ...content_v2].some((row) => row.length > 0);

/** A post may be wrapped in its language, with its files inside the wrapper or beside it. */
function bodyOf(json: unknown): Body | undefined {
  const outer = body.safeParse(json).data;
  if (!outer || hasWords(outer)) return outer;
  const inner = Object.values(json as object)
    .map(bodyOf)
    .find((one) => one && (hasWords(one) || one.files.length > 0));
  return inner ? { ...inner, files: [...inner.files, ...outer.files] } : outer;
}

/**
 * Feishu makes a link of every address, even in pasted code. A link whose target only repeats its label becomes text
 * again.
 */
export function link(label: string, target: string): string {
  const isAutomatic = ["", "mailto:", "http://", "https://"].some((scheme) => scheme + label === target);
  return isAutomatic || !target ? label : `[${label || target}](${target})`;
}

function placeholderOf(user: string, mentions: Mention[]): string | undefined {
  if (user === "all" || user === "@_all") return "@_all";
  return mentions.find(({ key, id }) => key === user || id === user)?.key;
}

function fileOf({ file_key: key, file_name, is_folder, tag }: Node, message: string): Attachment {
  const name = file_name || undefined;
  if (is_folder || tag === "folder") return unreadablePart(message, "folder", name);
  return key ? { kind: "file", message, key, name } : unreadablePart(message, "unknown", name);
}

const MARKDOWN_PARTS =
  /(`{3,})[\s\S]*?(?:\n[ \t]{0,16}\1|$)|`[^`\n]*`|<at user_id="([^"<]*)">[^<]*<\/at>|!\[[^[\]]*\]\((img_[\w-]+)\)/g;

const isBlock = (part?: Node): boolean => part?.tag === "code_block" || part?.tag === "hr";

function readRows(paragraphs: Node[][], { id, mentions }: Holder): { lines: string[]; attachments: Attachment[] } {
  const attachments: Attachment[] = [];
  const attach = (attachment: Attachment): string => {
    attachments.push(attachment);
    return "";
  };
  const skip = (what: Unreadable, name: string): string => attach(unreadablePart(id, what, name || undefined));
  const picture = (key: string): string => (key ? attach({ kind: "image", message: id, key }) : skip("unknown", "img"));
  const markdownOf = (part: Node): string => {
    switch (part.tag) {
      case "text":
        return part.text && part.style.includes("lineThrough") ? `~~${part.text}~~` : part.text;
      case "a":
        return link(part.text, part.href);
      case "at":
        return placeholderOf(part.user_id, mentions) ?? part.user_id;
      case "img":
        return picture(part.image_key);
      case "file":
      case "folder":
        return attach(fileOf(part, id));
      case "emotion":
        return `[${part.emoji_type}]`;
      case "media":
        return skip("video", part.file_name);
      case "audio":
        return skip("voice", part.file_name);
      case "hr":
        return "---";
      case "br":
        return "\n";
      case "code_block": {
        const fence = fenceFor(part.text);
        return `${fence}${part.language.toLowerCase()}\n${part.text.replace(/\n$/, "")}\n${fence}`;
      }
      case "md":
        return part.text.replace(MARKDOWN_PARTS, (whole, _fence, user?: string, key?: string) =>
          key ? picture(key) : (user && placeholderOf(user, mentions)) || whole,
        );
      default:
        return link(part.text, part.href) || skip("unknown", part.file_name || part.tag);
    }
  };
  const lines = paragraphs.map((parts) =>
    parts
      .map((part, at) => (at > 0 && (isBlock(part) || isBlock(parts[at - 1])) ? "\n" : "") + markdownOf(part))
      .join(""),
  );
  return { lines, attachments };
}

/** Reads a rich-text post. Undefined if nothing at all is found in it. */
export function readPost(json: unknown, message: Holder): Parts | undefined {
  const post = bodyOf(json);
  if (!post) return undefined;
  const plain = readRows(post.content, message);
  const { lines, attachments } = post.content_v2.flat().length > 0 ? readRows(post.content_v2, message) : plain;
  // Markdown has a form for a picture, but none for a video or a file, so those are looked for in both copies.
  const all = [
    ...attachments,
    ...plain.attachments.filter(({ kind }) => kind !== "image"),
    ...post.files.map((file) => fileOf(file, message.id)),
  ];
  const distinct = new Map(all.map((one) => [one.key || `${one.unreadable} ${one.name}`, one]));
  const text = (post.title ? [post.title, ...lines] : lines).join("\n").trimEnd();
  return text || distinct.size > 0 ? { text, attachments: [...distinct.values()] } : undefined;
}
