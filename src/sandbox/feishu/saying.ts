import { keep } from "./routes/files.ts";
import { contentOf } from "./routes/messages.ts";
import { ALICE, APP, type Chat, type Draft, GROUP, type Message, type Tenant } from "./tenant.ts";

/** What a person sends. Text with images becomes a rich-text post, as in the Feishu client. */
export interface Saying {
  text?: string;
  images?: Uint8Array[];
  file?: { name: string; bytes: Uint8Array };
  /** A voice message, which can mention nobody. */
  voice?: { bytes: Uint8Array; durationMs: number };
  /** Files and folders in a post, as the client sends several at once or one with words. A folder has no bytes. */
  files?: { name: string; bytes?: Uint8Array }[];
  /** Any app's card, as that app wrote it. An event carries only a notice in place of its body. */
  card?: object;
  /** The text has been edited, which wraps each line in `<p>`. */
  edited?: boolean;
  /** How long before its first delivery the message was sent. */
  lateMs?: number;
  /** The event names the sender by `union_id` and `user_id` only. */
  withoutOpenId?: boolean;
  /** The paragraphs of a rich-text post, as Feishu's nodes. */
  post?: object[][];
  /** A merged forward of these messages. */
  forward?: Saying[];
  /** Any other type, with its content as Feishu sends it. */
  other?: { type: string; content: object };
  /** An open id; Alice by default. */
  from?: string;
  /** Sent by another bot. */
  fromBot?: boolean;
  /** The chat of the quoted message or thread by default, else the group. */
  chat?: string;
  /** In the sender's direct chat with the bot. */
  direct?: boolean;
  /** Open ids, or `all`, mentioned before the text. By default the bot in a group, and nobody in a direct chat. */
  mentions?: string[];
  /** The id of a message to quote. */
  quote?: string;
  /** The id of a message in whose thread to reply. */
  thread?: string;
}

function chatOf(saying: Saying, parent: Message | undefined, tenant: Tenant): Chat {
  if (saying.direct) return tenant.directChat(saying.from ?? ALICE);
  const id = saying.chat ?? parent?.chatId ?? GROUP;
  const chat = tenant.chats.get(id) ?? { id, kind: "group", name: id, hasBot: true };
  tenant.chats.set(id, chat);
  return chat;
}

function draftOf(saying: Saying, mentioned: string[], tenant: Tenant): Draft {
  const { text, file, voice, post, other, from: sender = ALICE } = saying;
  if (!tenant.people.has(sender)) tenant.people.set(sender, sender.replace(/^ou_/, ""));
  const draft = (type: string, content: object): Draft => ({ sender, type, content: JSON.stringify(content) });
  if (other) return draft(other.type, other.content);
  if (saying.card) return draft("interactive", saying.card);
  if (saying.forward) return { sender, type: "merge_forward", content: "Merged and Forwarded Message" };
  if (voice) {
    const key = keep(tenant, { kind: "file", name: "voice.ogg", bytes: voice.bytes, byBot: false });
    return draft("audio", { file_key: key, duration: voice.durationMs });
  }
  if (file)
    return draft("file", { file_key: keep(tenant, { ...file, kind: "file", byBot: false }), file_name: file.name });
  const images = (saying.images ?? []).map((bytes) =>
    keep(tenant, { kind: "image", name: "image", bytes, byBot: false }),
  );
  const files = saying.files?.map(({ name, bytes }) => ({
    file_key: bytes ? keep(tenant, { kind: "file", name, bytes, byBot: false }) : tenant.newId("file_v3_"),
    file_name: name,
    is_folder: !bytes,
  }));
  if (images.length === 1 && text === undefined && !post && !files) return draft("image", { image_key: images[0] });

  const all = mentioned.map((openId, index) => ({ key: openId === "all" ? "@_all" : `@_user_${index + 1}`, openId }));
  const mentions = all.filter(({ openId }) => openId !== "all");
  if (!post && !files && images.length === 0) {
    const typed = [...all.map(({ key }) => key), text ?? ""].join(" ");
    const wrapped = `<p>${typed.replaceAll("\n", "</p><p>")}</p>`;
    return { ...draft("text", { text: saying.edited ? wrapped : typed }), mentions };
  }
  const opening = [
    ...all.map(({ key, openId }) => ({ tag: "at", user_id: key, user_name: tenant.nameOf(openId) ?? "" })),
    ...(text ? [{ tag: "text", text: all.length > 0 ? ` ${text}` : text, style: [] }] : []),
  ];
  const lines = [opening, ...(post ?? []), ...images.map((key) => [{ tag: "img", image_key: key }])];
  return { ...draft("post", { title: "", content: lines.filter((line) => line.length > 0), files }), mentions };
}

function forwardInto(container: Message, sayings: Saying[], chat: Chat, tenant: Tenant): void {
  for (const saying of sayings) {
    const child = tenant.post(chat, draftOf(saying, saying.mentions ?? [], tenant));
    child.upperId = container.id;
    forwardInto(child, saying.forward ?? [], chat, tenant);
  }
}

function reachesBot(message: Message, chat: Chat, fromBot: boolean, tenant: Tenant): boolean {
  if (!chat.hasBot) return false;
  if (chat.kind === "p2p") return tenant.grants("im:message.p2p_msg:readonly");
  const addressed = message.mentions.some(({ openId }) => openId === APP.openId) || message.content.includes("@_all");
  if (addressed && tenant.grants("im:message.group_at_msg.include_bot:readonly")) return true;
  if (fromBot) return false;
  // `im:message.group_msg:readonly` is an older name of the same permission, so withholding one withholds both.
  return (addressed && tenant.grants("im:message.group_at_msg:readonly")) || tenant.grants("im:message.group_msg");
}

export const personIds = (openId: string): object => ({ open_id: openId, union_id: openId.replace(/^ou_/, "on_") });

/** Posts the message, and builds its `im.message.receive_v1` event. */
export function utter(saying: Saying, tenant: Tenant): { id: string; event: object; permitted: boolean } {
  const parentId = saying.thread ?? saying.quote;
  const parent = parentId === undefined ? undefined : tenant.message(parentId);
  const chat = chatOf(saying, parent, tenant);
  const draft = draftOf(saying, saying.mentions ?? (chat.kind === "p2p" ? [] : [APP.openId]), tenant);
  const message = tenant.post(chat, draft, parent, saying.thread !== undefined);
  message.createdAt -= saying.lateMs ?? 0;
  message.updatedAt = message.createdAt + (saying.edited ? 1 : 0);
  forwardInto(message, saying.forward ?? [], chat, tenant);
  const mentions = message.mentions.map(({ key, openId }) => ({
    key,
    id: personIds(openId),
    mentioned_type: openId === APP.openId ? "bot" : "user",
    name: tenant.nameOf(openId) ?? openId,
    tenant_key: APP.tenantKey,
  }));
  const event = {
    sender: {
      sender_id: { ...personIds(message.sender), ...(saying.withoutOpenId && { open_id: "", user_id: "u1" }) },
      sender_type: saying.fromBot ? "bot" : "user",
      tenant_key: APP.tenantKey,
    },
    message: {
      message_id: message.id,
      root_id: message.rootId,
      parent_id: message.parentId,
      thread_id: message.threadId,
      create_time: String(message.createdAt),
      update_time: String(message.updatedAt),
      chat_id: chat.id,
      chat_type: chat.kind === "p2p" ? "p2p" : "group",
      message_type: message.type,
      content: contentOf(message, false),
      mentions: mentions.length > 0 ? mentions : undefined,
    },
  };
  return { id: message.id, event, permitted: reachesBot(message, chat, saying.fromBot ?? false, tenant) };
}
