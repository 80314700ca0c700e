import { type Card, type CardElement, componentsOf, STREAM_LIFE_MS, textNodeOf } from "./card.ts";
import { factsOf, mentionsIn, readableMarkdown } from "./card-markdown.ts";
import { textOfChart } from "./chart-spec.ts";
import { APP, type CardState, type Message, type Tenant } from "./tenant.ts";

/** A message as a person in the chat sees it at one moment. */
export interface Seen {
  id: string;
  chatId: string;
  /** An open id. */
  sender: string;
  fromBot: boolean;
  type: string;
  at: number;
  parentId?: string;
  threadId?: string;
  recalled: boolean;
  /** All that can be read, with a card's header and folds, as markdown with its escapes resolved. */
  text: string;
  /** The labels of a card's buttons. */
  buttons: string[];
  streaming: boolean;
  /** Who is notified: open ids, or `all`. */
  mentions: string[];
  /** Pictures and files, to be looked up in `resources`. */
  resourceKeys: string[];
  card?: Card;
}

export const isStreaming = ({ streamingSince }: CardState, now: number): boolean =>
  streamingSince !== undefined && now - streamingSince < STREAM_LIFE_MS;

const isMarkdown = (node: CardElement): boolean => node.tag !== "plain_text";

const chartNodeOf = ({ chart_spec: spec }: CardElement): CardElement | undefined =>
  spec && { tag: "plain_text", content: textOfChart(spec) };

function readCard(card: Card, tenant: Tenant): Pick<Seen, "text" | "buttons" | "mentions" | "resourceKeys"> {
  const elements = [...componentsOf(card.body?.elements)].map(({ element }) => element);
  const nodes = [
    card.header?.title,
    card.header?.subtitle,
    ...elements.map((element) => textNodeOf(element) ?? chartNodeOf(element) ?? element.header?.title ?? element.label),
  ].filter((node) => node !== undefined);
  const facts = nodes.filter(isMarkdown).map((node) => factsOf(node.content ?? "", tenant.switches.tagsLiveInCode));
  return {
    text: nodes.map((node) => (isMarkdown(node) ? readableMarkdown(node.content ?? "") : node.content)).join("\n"),
    buttons: elements.filter(({ tag }) => tag === "button").map(({ text }) => text?.content ?? ""),
    mentions: facts.flatMap((fact) => fact.mentions),
    resourceKeys: [...elements.flatMap(({ img_key }) => img_key ?? []), ...facts.flatMap((fact) => fact.imageKeys)],
  };
}

interface PostNode {
  tag: string;
  text?: string;
  user_id?: string;
}

function textOf({ type, content, sender }: Message, { resources }: Tenant): string {
  if (type === "text") return JSON.parse(content).text;
  if (type === "file") {
    // A bot sends only the key; the name is the one that it uploaded the file with.
    const { file_name: name, file_key: key } = JSON.parse(content);
    return name ?? resources.get(key)?.name ?? "";
  }
  if (type !== "post") return "";
  const parsed = JSON.parse(content);
  const post: { title?: string; content: PostNode[][] } = sender === APP.openId ? Object.values(parsed)[0] : parsed;
  const nodeText = ({ tag, text = "", user_id: id = "" }: PostNode): string => {
    if (tag === "at") return sender === APP.openId ? `<at user_id="${id}"></at>` : id;
    return tag === "md" ? readableMarkdown(text) : text;
  };
  return [post.title, ...post.content.map((line) => line.map(nodeText).join(""))].filter(Boolean).join("\n");
}

export function see(message: Message, tenant: Tenant): Seen {
  const { id, chatId, sender, type, parentId, threadId, card, recalled = false } = message;
  const fromBot = sender === APP.openId;
  const envelope = { id, chatId, sender, fromBot, type, at: message.createdAt, parentId, threadId, recalled };
  const blank = { ...envelope, text: "", buttons: [], streaming: false, mentions: [], resourceKeys: [] };
  if (recalled) return blank;
  if (card) {
    return {
      ...blank,
      ...readCard(card.json, tenant),
      streaming: isStreaming(card, tenant.clock.now()),
      card: card.json,
    };
  }
  const text = textOf(message, tenant);
  const named = (openId: string | undefined): string | undefined => openId && `@${tenant.nameOf(openId) ?? openId}`;
  const mentioned = (key: string): string => named(message.mentions.find((one) => one.key === key)?.openId) ?? key;
  return {
    ...blank,
    text: fromBot
      ? text.replace(/<at user_id="([^"<>]*)">[^<]*<\/at>/g, (tag, openId) => named(openId) ?? tag)
      : text.replace(/@_user_\d+/g, mentioned),
    mentions: fromBot ? mentionsIn(text) : message.mentions.map(({ openId }) => openId),
    resourceKeys: message.content.match(/(?:img|file)_v3_\d+/g)?.filter((key) => tenant.resources.has(key)) ?? [],
  };
}
