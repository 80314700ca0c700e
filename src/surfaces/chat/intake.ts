import type { Services } from "../../assistant/task/services.ts";
import type { ChatEvent, ChatMessage, Receive } from "../../chat/events.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Inbox, InboxEntry } from "../../store/inbox.ts";
import { removedSecret } from "../../support/redact/redactor.ts";
import { isAddressed } from "./addressed.ts";
import { isAllowed } from "./audience.ts";
import { handleClick } from "./clicks.ts";
import type { Command } from "./command.ts";
import type { Identity } from "./identity.ts";

export interface IntakeParts {
  settings: Pick<Settings, "allowChats" | "allowUsers" | "owners">;
  inbox: Inbox;
  identity: Identity;
  commands: Command[];
  /** Calls back once the events that are arriving together have all come in. */
  defer(call: () => void): void;
  onCommitted(entries: InboxEntry[]): void;
}

/** The one way in, for the webhook and the long connection alike: redact, commit, and only then ack. */
export function createIntake(services: Services, parts: IntakeParts): Receive {
  const { db, clock, log, redact, handOff } = services;
  const { settings, inbox, identity, commands, defer, onCommitted } = parts;
  let group: { events: ChatEvent[]; committed: Promise<void> } | undefined;

  // One sync to disk serves every event that came in the same turn of the event loop.
  function commit(event: ChatEvent): Promise<void> {
    if (!group) {
      const events: ChatEvent[] = [];
      const committed = new Promise<void>(defer).then(() => {
        group = undefined;
        const at = clock.now();
        onCommitted(db.transaction(() => events.flatMap((one) => inbox.add(one, at) ?? []), { behavior: "immediate" }));
      });
      group = { events, committed };
    }
    group.events.push(event);
    return group.committed;
  }

  function redacted(message: ChatMessage): ChatMessage {
    let secretRemoved = false;
    const safe = (text: string): string => {
      const redaction = redact(text);
      secretRemoved ||= removedSecret(redaction);
      return redaction.text;
    };
    const text = safe(message.text);
    const attachments = message.attachments.map((file) => ({
      ...file,
      name: file.name && safe(file.name),
      cardPreview: file.cardPreview && safe(file.cardPreview),
    }));
    if (text === message.text && attachments.length === 0) return message;
    return { ...message, text, attachments, ...(secretRemoved ? { secretRemoved } : {}) };
  }

  const take: Receive = async (event) => {
    if (!isAllowed(event, settings)) {
      log.debug({ chat: event.chat, type: event.type }, "outside the allow-lists");
      return undefined;
    }
    const addressed =
      event.type !== "message" || identity.id === undefined || isAddressed(services, event, identity.id);
    const taken = handOff.intercept(event, addressed);
    if (taken) return taken.toast;
    if (event.type === "click") return handleClick(services, inbox, commands, event);
    // The app may be permitted to read all messages in a group. Those not addressed to the bot are never stored.
    if (!addressed) return undefined;
    await commit(event.type === "message" ? redacted(event) : event);
    return undefined;
  };

  return async (event) => {
    if (event.type !== "click") return take(event);
    const answered = services.outbox.clicked(event.message);
    return take(event).finally(answered);
  };
}
