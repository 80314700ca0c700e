import type { ColumnType } from "./column.ts";
import type { Remarks } from "./grid.ts";

export interface Table {
  /** Within its file: a sheet's name, or nothing where the file is one table. */
  name: string;
  columns: { name: string; type: ColumnType }[];
  rowCount: number;
  /** Each is the JSON of some rows, as lists of cells. As text they pass between processes and into the store unparsed. */
  parts: string[];
  remarks: Remarks;
}
