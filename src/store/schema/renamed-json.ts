import { customType } from "drizzle-orm/sqlite-core";

function renamed(value: object, names: Record<string, string | undefined>): object {
  const result: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) result[names[key] ?? key] = field;
  return result;
}

/** A JSON column. Stored keys can never change, so `storedAs` gives them for the fields that the code calls otherwise. */
export function renamedJson<Value extends object>(column: string, storedAs: Record<string, string>) {
  const readAs = Object.fromEntries(Object.entries(storedAs).map(([field, key]) => [key, field]));
  return customType<{ data: Value; driverData: string }>({
    dataType: () => "text",
    toDriver: (value) => JSON.stringify(renamed(value, storedAs)),
    fromDriver: (text) => renamed(JSON.parse(text), readAs) as Value,
  })(column);
}
