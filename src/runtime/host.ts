import type { TransportModule } from "../advisors/module.ts";
import type { Catalogue } from "../catalogue/schema.ts";
import type { Platform } from "../chat/platform.ts";
import type { Settings } from "../settings/settings.ts";
import type { Database } from "../store/database.ts";
import type { Shared } from "../store/shared.ts";
import type { Clock } from "../support/clock.ts";
import type { Send } from "../support/http.ts";
import type { Language } from "../support/language.ts";
import type { Logger } from "../support/log.ts";
import type { Slots } from "../support/slots.ts";
import type { ReasoningContext } from "../surfaces/capabilities/capability.ts";
import type { ReaderParts } from "../tools/reading/reader.ts";
import type { ToolboxParts } from "../tools/toolbox.ts";

/** All that a runtime lends to the core. */
export interface Host {
  settings: Settings;
  catalogue: Catalogue;
  db: Database;
  shared: Shared;
  clock: Clock;
  fetch: typeof fetch;
  /** Takes the place of `fetch` for calls to models and Feishu. */
  send?: Send;
  /** Awaited before a stretch of work, so that events which have arrived meanwhile are acked first. */
  giveWay?(): Promise<void>;
  log: Logger;
  /** Counts the requests in flight to each vendor. A bot makes its own. */
  requestSlots?: Slots;
  /** The advisor transports that this runtime can host, beside `api` and `peer`. */
  modules: Record<string, TransportModule>;
  /** The language of someone who has asked nothing yet. Feishu does not tell it; the sandbox's page does. */
  newcomersLanguage?(): Language | undefined;
  /** The project's own files, for `check`. */
  sources?: ReasoningContext["sources"];
}

export interface BotHost extends Host {
  toolParts: Pick<ToolboxParts, "ocr" | "quickJs" | "fetchPublic" | "mcpServers" | "converters"> &
    Pick<ReaderParts, "converters">;
  /** Calls back when the events now arriving have all come in, so that one commit serves them. */
  defer(call: () => void): void;
  /** Says who the bot is, where a start is too frequent to spend a metered call on. */
  identify?: Platform["identify"];
  /** The platform keeps the time, so a leap in it is a sleep and never a mistake. */
  hasTrueClock?: boolean;
  /** Removes what the runtime keeps of a task outside the database. */
  onForgotten?(task: string): void;
}
