// Stores tables for `run_js`, and tells the model and the user of them.
import type { TableStore } from "../../store/tables.ts";
import type { Language } from "../../support/language.ts";
import { type Redactor, removedSecret } from "../../support/redact/redactor.ts";
import { clip, excerpt } from "../../support/text.ts";
import type { Cell, Remarks } from "./grid.ts";
import type { Table } from "./table.ts";
import { TABLE_WORDING, type TableSentences } from "./wording.ts";

export interface KeeperParts {
  tables: TableStore;
  redact: Redactor;
}

/** Where tables come from. */
export interface TableSource {
  chat: string;
  task: string;
  /** The same when the same thing is read again, as after a restart. */
  key: string;
  name: string;
  /** The one person who may compute on them, if not the whole chat. */
  onlyFor?: string;
}

export interface KeptTables {
  ids: number[];
  names: string[];
  /** For the model: each table's columns, row count and first rows, and what was changed. */
  text: string;
  changes?: string;
  doubts?: string;
}

const FIRST_ROWS = 5;
/** A table this short is shown whole. */
const FEW_ROWS = 20;
const FIRST_ROWS_CHARACTERS = 4000;
const CELL_CHARACTERS = 100;
const COLUMNS_CHARACTERS = 3000;
const REMARKS_CHARACTERS = 1500;

/** What has a secret's shape is gone already. The bot's own keys are known only here, not in a job's process. */
function withoutKnownSecrets(part: string, redact: Redactor): string {
  const holdsSecret = redact.holdsKnownSecret ?? ((text: string) => removedSecret(redact(text)));
  if (!holdsSecret(part)) return part;
  const safe = (cell: Cell): Cell => (holdsSecret(String(cell)) ? redact(String(cell)).text : cell);
  return JSON.stringify((JSON.parse(part) as Cell[][]).map((row) => row.map(safe)));
}

function firstRowsOf({ parts: [part = "[]"], rowCount }: Table, characters: number): string[] {
  const rows = (JSON.parse(part) as Cell[][]).slice(0, rowCount <= FEW_ROWS ? FEW_ROWS : FIRST_ROWS);
  let left = characters;
  return rows
    .map((row) => JSON.stringify(row.map((cell) => (typeof cell === "string" ? clip(cell, CELL_CHARACTERS) : cell))))
    .filter((line, at) => {
      left -= line.length;
      return at === 0 || left >= 0;
    })
    .map((line) => clip(line, characters));
}

function describe(table: Table, name: string, characters: number): string {
  const columns = table.columns.map((column) => `${JSON.stringify(column.name)} (${column.type})`).join(", ");
  const rows = characters > 0 ? firstRowsOf(table, characters) : [];
  return [
    `Table ${JSON.stringify(name)}: ${table.rowCount} rows. Columns: ${clip(columns, COLUMNS_CHARACTERS)}`,
    ...(rows.length > 0
      ? [rows.length < table.rowCount ? `Only the first ${rows.length} rows:` : "All its rows:", ...rows]
      : []),
  ].join("\n");
}

function remarksOf(tables: Table[], kind: keyof Remarks, say: TableSentences): string | undefined {
  const all = tables.flatMap(({ name, remarks }) =>
    remarks[kind].map((sentence) => (tables.length > 1 ? `[${name}] ${sentence}` : sentence)),
  );
  let left = REMARKS_CHARACTERS;
  const told = all.filter((sentence, at) => {
    left -= sentence.length;
    return at === 0 || left >= 0;
  });
  return (
    [...told, ...(told.length < all.length ? [say.moreRemarks(all.length - told.length)] : [])].join(" ") || undefined
  );
}

/** `showsRows` is false where the model reads them in a document's text anyway. */
export function keepTables(
  { tables: store, redact }: KeeperParts,
  { name: sourceName, ...source }: TableSource,
  found: Table[],
  { language, showsRows }: { language: Language; showsRows: boolean },
): KeptTables {
  const say = TABLE_WORDING[language];
  const safe = (text: string): string => redact(text).text;
  const tables = found.map((table) => ({
    ...table,
    parts: table.parts.map((part) => withoutKnownSecrets(part, redact)),
  }));
  const nameOf = (table: Table): string =>
    [sourceName, table.name]
      .filter(Boolean)
      .map((name) => excerpt(safe(name), 80))
      .join("/");
  const kept = store.keep(
    source,
    tables.map((table) => ({
      name: nameOf(table),
      columns: table.columns.map(({ name }) => safe(name)),
      parts: table.parts,
    })),
  );
  const [changes, doubts] = (["changes", "doubts"] as const)
    .map((kind) => remarksOf(tables, kind, say))
    .map((text) => text && safe(text));
  const characters = showsRows ? FIRST_ROWS_CHARACTERS / Math.min(tables.length, 10) : 0;
  const text = [
    "run_js has all rows: tables.find((table) => table.name === NAME).rows, each an object by column name (not a list, as below). Compute there, and do not retype rows.",
    ...tables.map((table, at) => describe(table, kept[at]?.name ?? "", characters)),
    changes,
  ];
  return {
    ids: kept.map(({ id }) => id),
    names: kept.map(({ name }) => name),
    text: safe(text.filter(Boolean).join("\n")),
    changes,
    doubts,
  };
}
