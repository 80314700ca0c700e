import { z } from "zod";
import type { Card } from "../card.ts";
import { CARD_BYTES, checkedCard, newCardState, taggedNodes } from "../card-rules.ts";
import { embedded, fields, Refusal } from "../route.ts";
import type { CardState, Tenant } from "../tenant.ts";

const TEXT_BYTES = 150 * 1024;

const entityReference = z.object({ type: z.literal("card"), data: z.object({ card_id: z.string() }) });
const postBody = z.object({ title: z.string().optional(), content: z.array(z.array(z.object({ tag: z.string() }))) });
const post = z
  .partialRecord(z.enum(["zh_cn", "en_us", "ja_jp"]), postBody)
  .refine((all) => Object.keys(all).length > 0);

const cardRefusal = (code: number, reason: string): Refusal =>
  new Refusal(230099, `Failed to create card content, ext=ErrCode: ${code}; ErrMsg: ${reason}; `);

export function checkSize(type: string, bytes: number): void {
  if (bytes > (type === "text" ? TEXT_BYTES : CARD_BYTES)) {
    throw new Refusal(230025, "The length of the message content reaches its limit.");
  }
}

/** Message calls wrap a card's fault in 230099. */
export function inlineCard(content: string, tenant: Tenant): Card {
  try {
    return checkedCard(embedded(content, 200621), tenant);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw cardRefusal(error.code === 300305 ? 11310 : error.code, error.message);
  }
}

function cardOf(content: string, tenant: Tenant): CardState {
  const reference = content.includes("card_id") ? entityReference.safeParse(embedded(content, 230001)).data : undefined;
  if (!reference) return newCardState(inlineCard(content, tenant), tenant.clock.now());
  const entity = tenant.cards.get(reference.data.card_id);
  const { clock, switches } = tenant;
  if (!entity || clock.now() - entity.createdAt < switches.newCardUnknownMs)
    throw cardRefusal(11310, "cardid is invalid");
  if (entity.sent) throw cardRefusal(200780, "card binding biz count over limit");
  if (switches.sendsThatOnlyBind > 0) {
    switches.sendsThatOnlyBind--;
    entity.sent = true;
    throw new Refusal(2200, "Internal Error", 500);
  }
  return entity;
}

/** `shown` is a card, or the content of any other message. */
export function checkAudit(shown: Card | string, tenant: Tenant): void {
  if (tenant.switches.audited?.test(JSON.stringify(shown))) {
    throw new Refusal(230028, "The messages do NOT pass the audit, ext=contain sensitive data");
  }
}

function checkUpload(key: string | undefined, kind: string, tenant: Tenant): void {
  const resource = tenant.resources.get(key ?? "");
  if (!resource) throw new Refusal(230001, `invalid ${kind}_key`);
  if (!resource.byBot) throw new Refusal(230017, "Bot is NOT the owner of the resource.");
  if (resource.kind !== kind) throw new Refusal(230055, "The type of file upload does not match the type of message.");
}

/** Checks what the bot sends, and returns the card if it is one. */
export function checkContent(type: string, content: string, tenant: Tenant): CardState | undefined {
  if (type === "interactive") return cardOf(content, tenant);
  const parsed = embedded(content, 230001);
  if (type === "text") fields(z.object({ text: z.string().min(1) }), parsed, 230001);
  else if (type === "post") {
    fields(post, parsed, 230001);
    for (const node of taggedNodes(parsed)) {
      if (node.tag === "img") checkUpload((node as { image_key?: string }).image_key, "image", tenant);
    }
  } else checkUpload(fields(z.record(z.string(), z.string()), parsed, 230001)[`${type}_key`], type, tenant);
  return undefined;
}
