import type { Write } from "../../chat/outbox.ts";
import type { StoredMessage, StoredPost } from "../../store/outbox.ts";
import { MINUTE } from "../../support/clock.ts";
import type { Claim } from "./pacer.ts";
import { notice, type Page, type Rendering } from "./pages.ts";

/**
 * Feishu closes a stream after this long, even if it is written to. Renewing is known to work only once it has closed.
 */
const STREAM_LIFE_MS = 10 * MINUTE;

/** One call that brings a message closer to its page. */
export interface Step {
  action: Write["action"];
  post: StoredPost;
  message: StoredMessage;
  page: Page;
  /** `notice` stands in for a refused page; `leftover` clears a message that no page needs any more. */
  role: "page" | "notice" | "leftover";
  /** How many messages the post had before this one. It is part of the uuid by which Feishu detects a repeated send. */
  ordinal: number;
  /** Some message of the post is in the chat. */
  begun: boolean;
}

/** A message whose id was never learnt cannot be changed, unless it shows a card entity, which has an id of its own. */
const isOutOfReach = (message: StoredMessage): boolean => message.messageId === "" && message.form !== "entity";

export const wasPatched = ({ form, sequence }: StoredMessage): boolean => form === "inline" && sequence > 0;

function actionFor(message: StoredMessage, page: Page, now: number): Step["action"] | undefined {
  if (message.frozen || isOutOfReach(message)) return undefined;
  const working = page.kind === "card" && page.working;
  // Feishu allows a text message only twenty edits, so it is not used to show progress.
  if (message.form === "text" && working) return undefined;
  if (message.messageId === null) return message.form === "entity" && !message.cardId ? "create" : "send";
  if (message.shown === page.digest || message.form === "media") return undefined;
  if (message.form !== "entity") return message.form === "text" ? "edit" : "patch";
  if (!working || message.streamingSince === null) return "update";
  if (now - message.streamingSince >= STREAM_LIFE_MS) return "renew";
  return page.live && page.frame === message.frame ? "stream" : "update";
}

/** The next call, the number of a page that has no message yet, or undefined when the chat shows the newest state. */
export function nextStep(
  post: StoredPost,
  messages: StoredMessage[],
  rendering: Rendering,
  now: number,
): Step | number | undefined {
  const { pages, working, language } = rendering;
  const current = new Map(messages.map((message) => [message.page, message]));
  // A message that was replaced before its id was known may never have arrived.
  const begun = messages.some(
    (message) => message.messageId || (message.messageId === "" && current.get(message.page) === message),
  );
  const stepFor = (message: StoredMessage, page: Page, role: Step["role"]): Step | undefined => {
    const action = actionFor(message, page, now);
    return action && { action, post, message, page, role, ordinal: messages.indexOf(message), begun };
  };
  for (const [number, page] of pages.entries()) {
    const message = current.get(number);
    if (!message) return number;
    if (isOutOfReach(message) && !working && ![message.shown, message.refused].includes(page.digest)) return number;
    const step =
      message.refused === page.digest
        ? stepFor(message, notice("refused", language), "notice")
        : stepFor(message, page, "page");
    if (step) return step;
  }
  if (working || pages.length === 0) return undefined;
  return messages
    .filter(
      (message) =>
        message.messageId !== null && (current.get(message.page) !== message || message.page >= pages.length),
    )
    .map((message) => stepFor(message, notice("moved", language), "leftover"))
    .find(Boolean);
}

export const cardTarget = (row: number): string => `message ${row}`;

export function claimOf({ action, post, message, page }: Step): Claim {
  const { to } = post;
  if (action === "send") {
    const target = "user" in to ? to.user : "chat" in to ? to.chat : post.chat;
    return { api: "replyTo" in to ? "reply" : "send", target: `to ${target}`, urgent: true };
  }
  const urgent = action === "create" || page.kind !== "card" || !page.working;
  return { api: action, target: cardTarget(message.id), urgent };
}
