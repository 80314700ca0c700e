import { z } from "zod";
import type { OutboxStore, StoredMessage } from "../../store/outbox.ts";
import type { Clock } from "../../support/clock.ts";
import { digestOf } from "../../support/digest.ts";
import { LIVE_ELEMENT } from "../cards/elements.ts";
import { plainTextOf } from "../cards/text.ts";
import type { Call, FeishuClient } from "../client.ts";
import { type CallFailure, isUnexplained } from "../codes.ts";
import { messagePath } from "../platform.ts";
import type { Page } from "./pages.ts";
import type { Step } from "./plan.ts";

const CARDS = "/open-apis/cardkit/v1/cards";
/** Faster than Feishu's default of one character every 70 ms, which cannot keep up with a model. */
const TYPING = { print_frequency_ms: { default: 30 }, print_step: { default: 4 }, print_strategy: "fast" };

const created = z.object({ data: z.object({ card_id: z.string().min(1) }) });
const sent = z.object({ data: z.object({ message_id: z.string().min(1) }) });

function entityOf(page: Page): object {
  if (page.kind !== "card") throw new Error("only a card can be a card entity");
  const streaming = page.working ? { streaming_mode: true, streaming_config: TYPING } : { streaming_mode: false };
  return { type: "card_json", data: JSON.stringify({ ...page.card, config: { ...page.card.config, ...streaming } }) };
}

function contentOf({ form, cardId }: StoredMessage, page: Page): { msg_type: string; content: string } {
  const as = (type: string, content: object): ReturnType<typeof contentOf> => ({
    msg_type: type,
    content: JSON.stringify(content),
  });
  if (page.kind !== "card") return as(page.kind, { [`${page.kind}_key`]: page.key });
  if (form === "entity") return as("interactive", { type: "card", data: { card_id: cardId } });
  return form === "inline" ? as("interactive", page.card) : as("text", { text: plainTextOf(page.card) });
}

function sending({ post, message, page, ordinal }: Step): Call {
  const body = {
    ...contentOf(message, page),
    uuid: `${digestOf(`${post.chat} ${post.id}`)}-${post.position}-${ordinal}`,
  };
  const { to } = post;
  if ("replyTo" in to) return { method: "POST", path: `${messagePath(to.replyTo)}/reply`, body };
  const [type, id] = "chat" in to ? ["chat_id", to.chat] : ["open_id", to.user];
  return {
    method: "POST",
    path: "/open-apis/im/v1/messages",
    query: { receive_id_type: type },
    body: { receive_id: id, ...body },
  };
}

function changing({ action, message, page }: Step, sequence: number): Call {
  const card = `${CARDS}/${encodeURIComponent(message.cardId ?? "")}`;
  const path = messagePath(message.messageId ?? "");
  if (action === "renew") {
    const settings = JSON.stringify({ config: { streaming_mode: true } });
    return { method: "PATCH", path: `${card}/settings`, body: { settings, sequence } };
  }
  if (action === "stream" && page.kind === "card") {
    return { method: "PUT", path: `${card}/elements/${LIVE_ELEMENT}/content`, body: { content: page.live, sequence } };
  }
  if (action === "patch") return { method: "PATCH", path, body: { content: contentOf(message, page).content } };
  if (action === "edit") return { method: "PUT", path, body: contentOf(message, page) };
  return { method: "PUT", path: card, body: { card: entityOf(page), sequence } };
}

export interface CallParts {
  store: OutboxStore;
  client: FeishuClient;
  clock: Clock;
}

/** Makes the step's call. Before it, stores what is needed to repeat it after a crash; after it, stores the result. */
export async function perform(
  step: Step,
  { store, client, clock }: CallParts,
  signal: AbortSignal,
): Promise<CallFailure | undefined> {
  const { action, message, page } = step;
  const save = (change: Partial<StoredMessage>): undefined => void store.changeMessage(message.id, change);
  const note = (change: Partial<StoredMessage>): undefined => store.unsynced(() => save(change));
  const now = clock.now();
  const working = page.kind === "card" && page.working;
  const written = { shown: page.digest, frame: page.kind === "card" ? page.frame : null };

  if (action === "create") {
    // A store that cannot be written fails here, before it costs a call. Nobody sees an entity until it is sent.
    note({ writtenAt: now });
    const result = await client.call({ method: "POST", path: CARDS, body: entityOf(page) }, created, signal);
    return result.ok
      ? note({ ...written, cardId: result.value.data.card_id, streamingSince: working ? clock.now() : null })
      : result.error;
  }

  if (action === "send") {
    const isRepeat = message.doubtSince !== null;
    // If an earlier try arrived, Feishu answers this one with that message, and what it shows is then unknown.
    const shown = isRepeat && message.shown !== page.digest ? null : page.digest;
    save({ doubtSince: message.doubtSince ?? now, writtenAt: now, ...(message.form !== "entity" && { shown }) });
    const result = await client.call(sending(step), sent, signal);
    if (result.ok) return save({ messageId: result.value.data.message_id, doubtSince: null });
    const isRefused = result.error.code && Number(result.error.status) < 500 && !isUnexplained(result.error);
    if (!isRepeat && isRefused) save({ doubtSince: null });
    return result.error;
  }

  const sequence = message.sequence + 1;
  // A renewal leaves `writtenAt` alone, so that the write after it need not wait another second.
  save({ sequence, shown: null, frame: null, ...(action !== "renew" && { writtenAt: now }) });
  const result = await client.call(changing(step, sequence), z.unknown(), signal);
  if (!result.ok) return result.error;
  if (action === "renew") return note({ streamingSince: clock.now() });
  return note({ ...written, streamingSince: working ? (message.streamingSince ?? clock.now()) : null });
}
