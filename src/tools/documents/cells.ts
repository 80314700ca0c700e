import { BEIJING_OFFSET_MS } from "../../support/clock.ts";
import { dateText } from "../tables/dates.ts";
import { type Cell, isFilled } from "../tables/grid.ts";

/** A base's field types for a date, the time of creation and the time of the last change. */
export const DATE_FIELDS = [5, 1001, 1002];
/** Where a link, a person, a file, a place or a related record keeps what a reader sees. */
const SHOWN_FIELDS = ["text", "full_address", "name", "link", "values", "link_record_ids"];

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** One value for whatever a cell of a Feishu sheet or base holds. */
export function cellOf(value: unknown, fieldType = 0): Cell {
  if (typeof value === "number") return DATE_FIELDS.includes(fieldType) ? dateText(value + BEIJING_OFFSET_MS) : value;
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (Array.isArray(value)) {
    const cells = value.map((one) => cellOf(one, fieldType)).filter(isFilled);
    const isOneText = value.every((one) => isObject(one) && "text" in one);
    return cells.length > 1 ? cells.join(isOneText ? "" : ", ") : (cells[0] ?? null);
  }
  if (!isObject(value)) return null;
  // A formula or a lookup wraps its result with the result's type.
  if ("value" in value) return cellOf(value.value, Number(value.type));
  return cellOf(SHOWN_FIELDS.map((field) => value[field]).find(Boolean));
}
