import { readDate } from "./dates.ts";
import { type Cell, isFilled } from "./grid.ts";
import { readNumber } from "./numbers.ts";

/** What people and programs write where there is no value. */
export const NO_VALUE = /^(?:[-–—－/?]+|n\/?a|n\.a\.|nan|null|none|\\N|无|暂无|空|#[A-Z/0]+[!?]?)$/i;

export function kindOf(cell: Cell | undefined): "empty" | "number" | "date" | "text" {
  if (!isFilled(cell)) return "empty";
  if (typeof cell !== "string") return typeof cell === "number" ? "number" : "text";
  if (readNumber(cell)) return "number";
  return readDate(cell) ? "date" : "text";
}

export const isValue = (cell: Cell | undefined): boolean => ["number", "date"].includes(kindOf(cell));

/** Without knowing its column's decimal mark. */
export function roughNumber(cell: Cell | undefined): number | undefined {
  if (typeof cell !== "string") return typeof cell === "number" ? cell : undefined;
  const values = readNumber(cell)?.values;
  return values?.["."] ?? values?.[","];
}
