import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { LANGUAGES } from "../../support/language.ts";

/** Cards that ask a person for help. A challenge dies with the process, so the next one closes whatever is here. */
export const helpCards = sqliteTable("help_cards", {
  id: text("id").primaryKey(),
  advisorTitle: text("advisor_title").notNull(),
  language: text("language", { enum: LANGUAGES }).notNull(),
});

/** Events kept from the inbox because they may hold a code. Their text is stored nowhere. */
export const withheldEvents = sqliteTable(
  "withheld_events",
  {
    id: text("id").primaryKey(),
    sender: text("sender").notNull(),
    receivedAt: integer("received_at").notNull(),
  },
  (table) => [index("withheld_events_by_time").on(table.receivedAt)],
);
