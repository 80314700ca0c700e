import { type Unreadable, unreadablePart } from "../chat/events.ts";
import { beijingTime } from "../support/clock.ts";
import { parseJson } from "../support/json.ts";
import { textOfCard } from "./cards/text.ts";
import { link, type Parts } from "./post-content.ts";

// Cards are walked without a schema: other bots write them, in three formats that keep gaining elements.
type Node = Record<string, unknown>;

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null && !Array.isArray(value);
const nodeOf = (value: unknown): Node => (isNode(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isFilled = (value: unknown): boolean =>
  typeof value === "object" ? Object.keys(value ?? {}).length > 0 : !!value;
const printed = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

/** The fields that hold what a reader sees, in reading order. */
const CHILDREN = [
  ...["header", "title", "subtitle", "text_tag_list", "label", "content", "text", "alt", "fields", "body"],
  ...["elements", "columns", "extra", "actions"],
];
const INPUT_VALUES = [
  ...["default_value", "initial_option", "selected_values", "initial_date", "initial_time", "initial_datetime"],
];
const INPUTS = /^(input|overflow|(multi_)?select_(static|person)|date_picker|picker_(date|time|datetime))$/;
/** Elements that say nothing when they are empty. */
const MAY_BE_EMPTY =
  /^(hr|br|div|note|action|form|column(_set)?|collapsible_panel|interactive_container|text(_tag)?|plain_text|markdown|(lark_)?md|\w+_icon)$/;
const UPGRADE_NOTICE = /^\s*(请升级至最新版本客户端|(please )?upgrade to the latest .{0,20}(version|client))/i;
const PEOPLE = /<(at|person)\b[^<>]*>[^<>]*<\/\1>/g;
const PICTURES = /!\[([^[\]]*)\]\(img_[\w-]+\)/g;
/** A mention's placeholder that stands for nobody in particular, since a card names people only by id. */
const SOMEONE = "@_user_0";

/** The versions are translations of one another, so one is enough. */
function inOneLanguage(versions: unknown): unknown {
  const { zh_cn, en_us, ...others } = nodeOf(versions);
  return [zh_cn, en_us, ...Object.values(others)].find(isFilled);
}

function fieldOf(node: Node, key: string): unknown {
  if (isFilled(node[key])) return node[key];
  return inOneLanguage(node[`i18n_${key}`] ?? (key === "content" ? node.i18n : undefined));
}

/** Beside its simplified copy, an event may carry the card itself as a string. */
function unwrapped(json: unknown): Node {
  const outer = nodeOf(json);
  const given = outer.user_dsl ?? outer.card;
  const inner = typeof given === "string" ? parseJson(given) : { ok: true, value: given };
  return inner.ok && isNode(inner.value) && isFilled(inner.value) ? inner.value : outer;
}

function addressOf(node: Node): string {
  const opens = listOf(node.behaviors).map((behavior) => nodeOf(behavior).default_url);
  return [node.href, node.url, nodeOf(node.multi_url).url, ...opens].find((url) => typeof url === "string") ?? "";
}

const joined = (pieces: string[], between: string): string => pieces.filter((piece) => piece.trim()).join(between);

class CardReader {
  /** With the element's tag where that is all that is known of it. */
  readonly skipped = new Map<Unreadable, string | undefined>();

  skip(what: Unreadable, name?: string): string {
    this.skipped.set(what, name);
    return "";
  }

  read(value: unknown): string {
    // In the simplified copy, an inner list is one line.
    const line = (child: unknown): string =>
      Array.isArray(child) ? child.map((part) => this.read(part)).join("") : this.read(child);
    if (Array.isArray(value)) return joined(value.map(line), "\n");
    return isNode(value) ? this.#element(value) : printed(value ?? "");
  }

  #element(node: Node): string {
    const tag = printed(node.tag);
    if (tag === "text" && UPGRADE_NOTICE.test(printed(node.text))) return this.skip("cardBody");
    if (tag === "table") return this.#table(node);
    const text = this.#children(node);
    if (INPUTS.test(tag)) return this.#input(node, text);
    switch (tag) {
      case "a":
        return link(text, addressOf(node));
      case "button":
        return addressOf(node) ? `[${text}](${addressOf(node)})` : `[${text}]`;
      case "at":
      case "person":
      case "avatar":
        return SOMEONE;
      case "person_list":
        return listOf(node.persons)
          .map(() => SOMEONE)
          .join(" ");
      case "checker":
        return `[${node.checked ? "x" : " "}] ${text}`;
      case "chart":
        return `[chart] ${printed(node.chart_spec)}`;
      case "img":
      case "img_combination":
      case "select_img":
        return text + this.skip("cardPicture");
      case "audio":
        return text + this.skip("voice");
      case "video":
      case "media":
        return text + this.skip("video");
      default:
        return text || (!tag || MAY_BE_EMPTY.test(tag) ? "" : this.skip("unknown", tag));
    }
  }

  #children(node: Node): string {
    const pieces = CHILDREN.map((key) => {
      const child = fieldOf(node, key);
      const isMarkdown = key === "content" && typeof child === "string" && node.tag !== "plain_text";
      return isMarkdown ? this.#markdown(child) : this.read(child);
    });
    return pieces.filter(Boolean).join("\n");
  }

  #markdown(source: string): string {
    const content = source
      .replace(PEOPLE, SOMEONE)
      .replace(PICTURES, (_, alt: string) => alt + this.skip("cardPicture"));
    return textOfCard({ content });
  }

  #input(node: Node, label: string): string {
    const options = listOf(node.options).map((option) => this.read(option));
    const value = INPUT_VALUES.map((key) => node[key]).find(isFilled);
    const shown =
      node.input_type === "password"
        ? ""
        : joined(
            [value].flat().map((one) => this.read(one)),
            ", ",
          );
    return `[${joined([label, shown || this.read(node.placeholder), joined(options, " / ")], ": ")}]`;
  }

  #cell(value: unknown, type: unknown): string {
    if (Array.isArray(value)) return value.map((one) => this.#cell(one, type)).join(", ");
    if (type === "persons" && value) return SOMEONE;
    if (type === "date" && typeof value === "number") return timeOf(value);
    if (typeof value === "string" && /markdown|lark_md/.test(printed(type))) return this.#markdown(value);
    return this.read(value) || (isFilled(value) && isNode(value) ? printed(value) : "");
  }

  #table(node: Node): string {
    const columns = listOf(node.columns).map(nodeOf);
    if (columns.length === 0) return this.skip("unknown", "table");
    const rows = listOf(node.rows).map((row) =>
      columns.map(({ name, data_type }, at) =>
        this.#cell(Array.isArray(row) ? row[at] : nodeOf(row)[printed(name)], data_type),
      ),
    );
    const heads = columns.map((column) => this.read(fieldOf(column, "display_name") ?? column.name));
    const lineOf = (cells: string[]): string =>
      `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;
    return [heads, heads.map(() => "---"), ...rows].map(lineOf).join("\n");
  }
}

/** Feishu's times are milliseconds. One that no date can hold is left as it is. */
export const timeOf = (ms: number): string =>
  Math.abs(ms) < 1e14 ? `${beijingTime(ms).slice(0, 16)} (UTC+8)` : String(ms);

/** Reads anybody's card: either schema, a template, or the simplified copy that events carry. */
export function readCard(json: unknown, message: string): Parts {
  const card = unwrapped(json);
  const reader = new CardReader();
  const variables = Object.entries(nodeOf(nodeOf(card.data).template_variable ?? card.template_variable));
  const values = variables.map(([name, value]) => `${name}: ${printed(value)}`);
  const text = joined([reader.read(card), ...values, addressOf(nodeOf(card.card_link))], "\n");
  const { skipped } = reader;
  if (values.length > 0) reader.skip("cardTemplate");
  if (!text && skipped.size === 0) reader.skip("cardBody");
  // The notice that stands in for a card's body comes with a picture of its own.
  if (skipped.has("cardBody")) skipped.delete("cardPicture");
  return { text, attachments: [...skipped].map(([what, name]) => unreadablePart(message, what, name)) };
}
