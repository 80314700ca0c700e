import { atOnce } from "../../support/gradual.ts";
import { actionValue } from "../actions.ts";
import { linesOfChart } from "./chart.ts";
import { decodeEntities } from "./escape.ts";
import { fenceFor, sectionsOf } from "./fences.ts";
import { targetOf } from "./links.ts";
import type { Card } from "./render.ts";

type Node = Record<string, unknown>;

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null;

/**
 * The fields that hold text, in reading order. Covers both card schemas, and the simplified copy that Feishu returns.
 */
const CHILDREN = ["header", "title", "subtitle", "text", "alt", "fields", "body", "elements", "columns", "actions"];
const MENTION = /<at id=(ou_[\w-]+)><\/at>/g;

/** A link that shows its own address becomes that address again, set off from any words that it touches. */
const bareAddresses = (text: string): string =>
  text.replace(/\[(https?:\/\/[^\s[\]]+)\]\(([^\s()[\]]+)\)/gi, (link, address: string, target: string, at: number) => {
    const gap = (neighbour: string): string => (neighbour.trim() ? " " : "");
    return targetOf(address) === target
      ? gap(text.charAt(at - 1)) + address + gap(text.charAt(at + link.length))
      : link;
  });

function unescaped(markdown: string): string {
  const sections = atOnce(sectionsOf(markdown)).map((section) => {
    const text = section.lines.join("\n");
    if (section.kind === "code") return `${fenceFor(text)}${section.language}\n${text}\n${fenceFor(text)}`;
    return bareAddresses(decodeEntities(text.replace(/<\/?(?:font|at)\b[^<>]*>| {2}$/gm, "")));
  });
  return sections.join("\n");
}

function linesOf(value: unknown, button: (node: Node) => string[]): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap((child) => linesOf(child, button));
  if (!isNode(value)) return [];
  if (value.tag === "button") return button(value);
  if (value.tag === "chart") return linesOfChart(value.chart_spec);
  if (typeof value.content === "string") return [value.tag === "plain_text" ? value.content : unescaped(value.content)];
  return CHILDREN.flatMap((key) => linesOf(value[key], button));
}

const join = (lines: string[]): string => lines.filter((line) => line.trim()).join("\n");

/** What a reader sees on anybody's card, without its buttons. */
export const textOfCard = (card: unknown): string => join(linesOf(card, () => []));

function typedCommand({ text, behaviors, form_action_type }: Node): string[] {
  const action = actionValue.safeParse(Array.isArray(behaviors) && behaviors[0]?.value).data;
  return action ? [`${textOfCard(text)} → /${action.command} ${action.argument}${form_action_type ? " …" : ""}`] : [];
}

/** One of the bot's cards as a text message: buttons become typed commands, and only its own mentions stay live. */
export function plainTextOf(card: Card): string {
  const mentions = card.body.elements.flatMap(({ content = "" }) =>
    content.startsWith("<at ") ? [...content.matchAll(MENTION)] : [],
  );
  const text = join(linesOf(card, typedCommand))
    .replace(/<(?=\/?(?:at|[bius])\b)/gi, "＜")
    .replace(/\](?=\(\w{1,20}:)/g, "] ");
  return mentions.map(([, user]) => `<at user_id="${user}"></at> `).join("") + (text || "…");
}
