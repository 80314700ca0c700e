import { getTableColumns, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "./database.ts";

export const given = sql.placeholder;

/** For a prepared statement's `limit`. SQLite compiles a statement anew on each run if its limit is a bare parameter. */
export const atMost = (count: number | Placeholder): Placeholder => sql`${count} + 0` as unknown as Placeholder;

/** Prepares a statement on its first use with each database. Building one costs several times more than running it. */
export function prepared<Statement>(build: (db: Database) => { prepare(): Statement }): (db: Database) => Statement {
  const statements = new WeakMap<Database, Statement>();
  return (db) => {
    const statement = statements.get(db) ?? build(db).prepare();
    statements.set(db, statement);
    return statement;
  };
}

interface Write<Rows> {
  execute(values: Record<string, unknown>): { sync(): Rows };
}

type Placeholders<Table extends SQLiteTable> = Record<keyof Table["$inferSelect"], SQL>;

type Build<Table extends SQLiteTable, Rows> = (db: Database, values: Placeholders<Table>) => { prepare(): Write<Rows> };

/** Callers write different columns, so there is a statement for each set of them. */
function preparedWrite<Table extends SQLiteTable, Rows>(
  table: Table,
  build: Build<Table, Rows>,
): (db: Database, row: Record<string, unknown>, key?: unknown) => Rows {
  const columns: [string, SQLiteColumn][] = Object.entries(getTableColumns(table));
  const shapes = new Map<string, (db: Database) => Write<Rows>>();
  return (db, row, key) => {
    const written = columns.filter(([name]) => row[name] !== undefined);
    const names = written.map(([name]) => name);
    // Drizzle would encode a placeholder's null too, as "null" or 0, so the values are encoded here.
    const placeholders = (): object => Object.fromEntries(names.map((name) => [name, sql`${given(name)}`]));
    const shape = shapes.get(names.join()) ?? prepared((db) => build(db, placeholders() as Placeholders<Table>));
    shapes.set(names.join(), shape);
    const values = written.map(([name, column]) => [
      name,
      row[name] === null ? null : column.mapToDriverValue(row[name]),
    ]);
    return shape(db)
      .execute({ ...Object.fromEntries(values), $key: key })
      .sync();
  };
}

/** `build` gets a placeholder for each column that the row has. */
export const preparedInsert = <Table extends SQLiteTable, Rows>(
  table: Table,
  build: Build<Table, Rows>,
): ((db: Database, row: Table["$inferInsert"]) => Rows) => preparedWrite(table, build);

/** Changes the row whose `column` holds `key`. */
export function preparedUpdate<Table extends SQLiteTable>(
  table: Table,
  column: SQLiteColumn,
): (db: Database, key: string | number, change: Partial<Table["$inferSelect"]>) => void {
  const write = preparedWrite<SQLiteTable, unknown>(table, (db, values) =>
    db
      .update(table as SQLiteTable)
      .set(values)
      .where(sql`${column} = ${given("$key")}`),
  );
  return (db, key, change) => void write(db, change, key);
}
