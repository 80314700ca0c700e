import { getTableColumns, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "./database.ts";
import { type Query, statementOf, type Values } from "./statement.ts";

export const given = sql.placeholder;

/** For a prepared statement's `limit`. SQLite compiles a statement anew on each run if its limit is a bare parameter. */
export const atMost = (count: number | Placeholder): Placeholder => sql`${count} + 0` as unknown as Placeholder;

/**
 * Prepares a statement on its first use with each database. Building one costs several times more than running it.
 * On Workers `get` reads every row that matches, so give it a unique key or a limit.
 */
export function prepared<Statement>(build: (db: Database) => Query<Statement>): (db: Database) => Statement {
  const statements = new WeakMap<Database, Statement>();
  return (db) => {
    const known = statements.get(db);
    if (known) return known;
    const statement = statementOf(db, build(db));
    statements.set(db, statement);
    return statement;
  };
}

interface Write<Rows> {
  execute(values: Values): { sync(): Rows };
}

type Placeholders<Table extends SQLiteTable> = Record<keyof Table["$inferSelect"], SQL>;

type Build<Table extends SQLiteTable, Rows> = (db: Database, values: Placeholders<Table>) => Query<Write<Rows>>;

/** Callers write different columns, so there is a statement for each set of them. */
function preparedWrite<Table extends SQLiteTable, Rows>(
  table: Table,
  build: Build<Table, Rows>,
): (db: Database, row: Values, key?: unknown) => Rows {
  const columns = new Map<string, { column: SQLiteColumn; bit: number }>(
    Object.entries(getTableColumns(table)).map(([name, column], at) => [name, { column, bit: 2 ** at }]),
  );
  const shapes = new Map<number, (db: Database) => Write<Rows>>();

  function addShape(bits: number, values: Values): (db: Database) => Write<Rows> {
    const names = [...columns.keys()].filter((name) => name in values);
    // Drizzle would encode a placeholder's null too, as "null" or 0, so the values are encoded by the caller.
    const placeholders = Object.fromEntries(names.map((name) => [name, sql`${given(name)}`]));
    const shape = prepared((db) => build(db, placeholders as Placeholders<Table>));
    shapes.set(bits, shape);
    return shape;
  }

  return (db, row, key) => {
    const values: Values = { $key: key };
    let bits = 0;
    for (const name in row) {
      const known = columns.get(name);
      const value = row[name];
      if (!known || value === undefined) continue;
      values[name] = value === null ? null : known.column.mapToDriverValue(value);
      bits += known.bit;
    }
    return (shapes.get(bits) ?? addShape(bits, values))(db).execute(values).sync();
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
