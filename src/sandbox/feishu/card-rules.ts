import { DAY } from "../../support/clock.ts";
import { byteLength } from "../../support/text.ts";
import { type Card, type CardElement, componentsOf, type Placed } from "./card.ts";
import { factsOf } from "./card-markdown.ts";
import { cardSchema, chartSpecSchema } from "./card-schema.ts";
import { fields, Refusal } from "./route.ts";
import type { CardState, Tenant } from "./tenant.ts";

export const CARD_BYTES = 30 * 1024;
export const CARD_LIFE_MS = 14 * DAY;
const MAX_ELEMENTS = 200;
const MAX_NESTING = 5;

/** Every node with a tag, the `plain_text` inside a button too. */
export function* taggedNodes(value: unknown): Generator<CardElement> {
  if (typeof value !== "object" || value === null) return;
  if ("tag" in value) yield value as CardElement;
  for (const [key, child] of Object.entries(value)) if (key !== "value") yield* taggedNodes(child);
}

function checkUnique(names: (string | undefined)[], code: number, what: string): void {
  const repeated = names.find((name, index) => name !== undefined && names.indexOf(name) !== index);
  if (repeated) throw new Refusal(code, `duplicate ${what}: ${repeated}`);
}

function checkPlace({ element, containers }: Placed): void {
  const inForm = containers.some(({ tag }) => tag === "form");
  if (containers.filter(({ tag }) => tag !== "column").length > MAX_NESTING) {
    throw new Refusal(11310, `containers nest more than ${MAX_NESTING} levels`);
  }
  if (inForm && element.tag === "table") throw new Refusal(11310, "a form cannot hold a table");
  if (inForm && ["button", "input"].includes(element.tag) && !element.name) {
    throw new Refusal(11310, "an interactive component in a form needs a name");
  }
  if (!inForm && element.form_action_type) throw new Refusal(11310, "form_action_type needs a form");
  if (element.tag !== "form") return;
  if (containers.length > 0) throw new Refusal(11310, "a form must be at the root of the card");
  if (![...componentsOf(element.elements)].some((child) => child.element.form_action_type === "submit")) {
    throw new Refusal(11310, "a form needs a submit button");
  }
}

function checkContent(nodes: CardElement[], tenant: Tenant): void {
  const facts = nodes
    .filter(({ tag }) => tag === "markdown" || tag === "lark_md")
    .map((node) => factsOf(node.content ?? "", tenant.switches.tagsLiveInCode));
  const tables = facts.reduce((sum, fact) => sum + fact.tables, nodes.filter(({ tag }) => tag === "table").length);
  if (tables > tenant.switches.tablesPerCard || facts.some((fact) => fact.tables > 4)) {
    throw new Refusal(11310, "card table number over limit");
  }
  for (const key of [...nodes.flatMap((node) => node.img_key ?? []), ...facts.flatMap((fact) => fact.imageKeys)]) {
    if (tenant.resources.get(key)?.kind !== "image")
      throw new Refusal(200570, `card contains invalid image keys: ${key}`);
  }
  for (const { chart_spec: spec } of nodes.filter(({ tag }) => tag === "chart")) {
    if (tenant.switches.refusesCharts || !chartSpecSchema.safeParse(spec).success)
      throw new Refusal(200550, "chart spec is invalid");
  }
  const unknown = facts.flatMap((fact) => fact.mentions).find((id) => id !== "all" && !tenant.nameOf(id));
  if (unknown !== undefined) throw new Refusal(100290, `there is an invalid user resource (at/person): ${unknown}`);
}

/** Refuses with CardKit's codes. */
export function checkedCard(value: unknown, tenant: Tenant): Card {
  if (byteLength(JSON.stringify(value)) > CARD_BYTES) throw new Refusal(200860, "card over max size");
  if ((value as Card | null)?.schema !== "2.0") throw new Refusal(300303, "only schema 2.0 is supported");
  const nodes = [...taggedNodes(value)];
  const removed = nodes.find(({ tag }) => tag === "action" || tag === "note");
  if (removed) throw new Refusal(200861, `cards of schema V2 no longer support this capability: ${removed.tag}`);
  fields(cardSchema, value, 10002);
  const card = value as Card;
  if (card.config?.update_multi === false) throw new Refusal(300302, "update_multi must be true");
  if (!card.body?.elements?.length && !card.header) throw new Refusal(300307, "the card is empty");
  if (nodes.length > MAX_ELEMENTS) throw new Refusal(300305, "the number of elements exceeds the limit");
  const ids = nodes.map((node) => node.element_id);
  const malformed = ids.find((id) => id !== undefined && !/^[a-z]\w{0,19}$/i.test(id));
  if (malformed !== undefined) throw new Refusal(300301, `malformed element_id: ${malformed}`);
  checkUnique(ids, 300301, "element_id");
  const components = [...componentsOf(card.body?.elements)];
  components.forEach(checkPlace);
  checkUnique(
    components.map(({ element }) => element.name),
    11310,
    "name",
  );
  checkContent(nodes, tenant);
  return card;
}

export function newCardState(json: Card, now: number): CardState {
  const streamingSince = json.config?.streaming_mode ? now : undefined;
  return { json, createdAt: now, sequence: 0, uuids: new Set(), streamingSince, interactions: 0, sent: false };
}
