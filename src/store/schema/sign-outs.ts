import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The cockpit's cookies that were signed out before their time. Without its signature, a value opens nothing. */
export const signOuts = sqliteTable("sign_outs", {
  cookie: text("cookie").primaryKey(),
  expiresAt: integer("expires_at").notNull(),
});
