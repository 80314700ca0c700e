import { eq, lt } from "drizzle-orm";
import type { Clock } from "../support/clock.ts";
import type { Database } from "./database.ts";
import { signOuts } from "./schema/sign-outs.ts";

export interface SignOuts {
  signOut(cookie: string, expiresAt: number): Promise<void>;
  isSignedOut(cookie: string): Promise<boolean>;
}

export const createSignOuts = (db: Database, clock: Clock): SignOuts => ({
  async signOut(cookie, expiresAt) {
    db.delete(signOuts).where(lt(signOuts.expiresAt, clock.now())).run();
    db.insert(signOuts).values({ cookie, expiresAt }).onConflictDoNothing().run();
  },
  isSignedOut: async (cookie) => db.select().from(signOuts).where(eq(signOuts.cookie, cookie)).get() !== undefined,
});
