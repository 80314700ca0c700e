// The database's folder is made only together with the database, so a folder without one means that it was lost.
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** An empty file that permits a new database. A first start writes it too, so that it may be cut short. */
const permitOf = (database: string): string => join(dirname(database), "start-afresh");

/** Makes the folder on a first start. Returns a sentence, and touches nothing, if there was a database and is none. */
export function prepareFolder(database: string): string | undefined {
  const permit = permitOf(database);
  if (mkdirSync(dirname(database), { recursive: true, mode: 0o700 })) writeFileSync(permit, "");
  if (existsSync(permit)) return undefined;
  const file = statSync(database, { throwIfNoEntry: false });
  if (file?.size) return undefined;
  return (
    `The database ${database} is ${file ? "empty (0 bytes)" : "missing"}, but its folder shows that there was one. ` +
    "It may have been deleted or badly copied, or a volume may not be mounted. Restore a backup, or correct XIAREN_HOME. " +
    `To start afresh on purpose, without the earlier tasks and memory, create an empty file named ${permit}.`
  );
}

/** Call once the database is there. */
export const withdrawPermit = (database: string): void => rmSync(permitOf(database), { force: true });
