import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import Sqlite from "better-sqlite3";
import { newId } from "../../support/ids.ts";
import type { Release } from "../../support/slots.ts";

/**
 * A site's kept browser profile. A browser allows one process on a profile, so the bot and `xiaren login` share it
 * through locks. They are SQLite's, because the system releases those when a process dies.
 */
export class Profile {
  readonly #folder: string;

  constructor(home: string, site: string) {
    this.#folder = resolve(home, "browser", site);
  }

  get path(): string {
    return resolve(this.#folder, "profile");
  }

  /** `browser` is held while a browser uses the profile, and `window` while `xiaren login` wants or uses it. */
  lock(name: "browser" | "window"): Release | undefined {
    // The profile holds the owner's login.
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const file = new Sqlite(resolve(this.#folder, `${name}.lock`), { timeout: 0 });
    try {
      file.exec("BEGIN EXCLUSIVE");
      return () => void file.close();
    } catch (error) {
      file.close();
      if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") return undefined;
      throw error;
    }
  }

  isWanted(): boolean {
    const release = this.lock("window");
    release?.();
    return release === undefined;
  }

  /** Changes each time that a person has made the site usable in the window. */
  lastLogin(): string {
    try {
      return readFileSync(resolve(this.#folder, "last-login"), "utf8");
    } catch {
      return "";
    }
  }

  noteLogin(): void {
    writeFileSync(resolve(this.#folder, "last-login"), newId("login"));
  }
}
