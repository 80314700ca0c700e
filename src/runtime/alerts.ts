import type { Alerts } from "../chat/alerts.ts";
import type { Outbox } from "../chat/outbox.ts";
import type { Shared } from "../store/shared.ts";
import { newId } from "../support/ids.ts";
import { type Phrase, phraseOf } from "../support/language.ts";
import type { Logger } from "../support/log.ts";
import type { Redactor } from "../support/redact/redactor.ts";
import { messageOf } from "../support/result.ts";
import { ALERT_WORDING } from "./alert-wording.ts";

/** Every post is stored under a chat. Alerts go straight to people, so they are stored under this name. */
const NO_CHAT = "owners";

/** An owner's language is not known, so an alert is written in both. */
const TITLE = `${ALERT_WORDING.zh.title} · ${ALERT_WORDING.en.title}`;

export function createAlerts(parts: {
  owners: string[];
  shared: Shared;
  post: Outbox["post"];
  redact: Redactor;
  log: Logger;
}): Alerts {
  const { owners, shared, post, redact, log } = parts;
  // Every successful call clears its incidents, and should not cost a write each time.
  const cleared = new Set<string>();

  async function raise(incident: string, message: Phrase): Promise<void> {
    cleared.delete(incident);
    if (!(await shared.openIncident(incident))) return;
    const safe = phraseOf(message, (text) => redact(text).text);
    log.error({ incident }, safe.en);
    const view = {
      header: { tone: "red", title: TITLE } as const,
      blocks: [{ kind: "text", text: safe.zh } as const, { kind: "text", text: safe.en, style: "note" } as const],
    };
    for (const user of owners)
      post({ id: newId("alert"), chat: NO_CHAT, to: { user }, content: { kind: "view", view } });
  }

  const report = (incident: string) => (error: unknown) =>
    log.warn({ incident, error: messageOf(error) }, "an alert was not stored");
  return {
    raise: (incident, message) => void raise(incident, message).catch(report(incident)),
    clear(incident) {
      if (cleared.has(incident)) return;
      cleared.add(incident);
      shared.closeIncident(incident).catch(report(incident));
    },
  };
}
