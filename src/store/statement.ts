// Drizzle works out anew, for each value that it binds or reads, what kind of thing it is. That costs more than most
// statements do, so where the driver can be reached it is worked out once.
import { Column, Param, Placeholder } from "drizzle-orm";
import type { Database } from "./database.ts";

export type Values = Record<string, unknown>;

export interface Query<Statement> {
  prepare(): Statement;
  toSQL(): { sql: string; params: unknown[] };
}

function binderOf(parameter: unknown): (values: Values) => unknown {
  if (parameter instanceof Param) {
    const given = binderOf(parameter.value);
    return (values) => parameter.encoder.mapToDriverValue(given(values));
  }
  if (!(parameter instanceof Placeholder)) return () => parameter;
  return (values) => {
    const value = values[parameter.name];
    if (value === undefined && !(parameter.name in values)) throw new Error(`No value was given for ${parameter.name}`);
    return value;
  };
}

/** What a select or a `returning` gives. Should Drizzle come to keep this elsewhere, it reads the rows itself. */
function fieldsOf(query: Query<unknown>): [string, unknown][] {
  const { _: about, config } = query as {
    _?: { selectedFields?: object };
    config?: { returning?: { path: string[]; field: unknown }[] };
  };
  if (about?.selectedFields) return Object.entries(about.selectedFields);
  return (config?.returning ?? []).map(({ path, field }) => [path.join("."), path.length === 1 && field]);
}

/** Undefined unless the query gives plain columns. */
function readerOf(query: Query<unknown>): ((cells: unknown[]) => Values) | undefined {
  const fields = fieldsOf(query);
  const columns = fields.flatMap(([name, column], at) => (column instanceof Column ? { name, column, at } : []));
  if (fields.length === 0 || columns.length < fields.length) return undefined;
  return (cells) => {
    const row: Values = {};
    for (const { name, column, at } of columns)
      row[name] = cells[at] === null ? null : column.mapFromDriverValue(cells[at]);
    return row;
  };
}

/** In place of `query.prepare()`. It is sure to have only `execute`, and `get` and `all` if it gives rows, or else `run`. */
export function statementOf<Statement>(db: Database, query: Query<Statement>): Statement {
  if (!db.prepareInDriver) return query.prepare();
  const { sql, params } = query.toSQL();
  const driver = db.prepareInDriver(sql);
  const rowOf = readerOf(query);
  if (driver.reader && !rowOf) return query.prepare();
  const binders = params.map(binderOf);
  const bound = (values: Values = {}): unknown[] => binders.map((bind) => bind(values));
  if (!rowOf) {
    const run = (values?: Values): unknown => driver.run(bound(values));
    return { run, execute: (values?: Values) => ({ sync: () => run(values) }) } as Statement;
  }
  const asCells = driver.raw();
  const all = (values?: Values): Values[] => asCells.all(bound(values)).map((cells) => rowOf(cells as unknown[]));
  return {
    all,
    execute: (values?: Values) => ({ sync: () => all(values) }),
    get(values?: Values) {
      const cells = asCells.get(bound(values));
      return cells && rowOf(cells as unknown[]);
    },
  } as Statement;
}
