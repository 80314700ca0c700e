import { customType } from "drizzle-orm/sqlite-core";

function renamed(value: object, names: Map<string, string>): object {
  const result: Record<string, unknown> = {};
  for (const key in value) result[names.get(key) ?? key] = value[key as keyof object];
  return result;
}

/** A JSON column. Stored keys can never change, so `storedAs` gives them for the fields that the code calls otherwise. */
export function renamedJson<Value extends object>(column: string, storedAs: Record<string, string>) {
  const writtenAs = new Map(Object.entries(storedAs));
  const readAs = new Map([...writtenAs].map(([field, key]) => [key, field]));
  return customType<{ data: Value; driverData: string }>({
    dataType: () => "text",
    toDriver: (value) => JSON.stringify(renamed(value, writtenAs)),
    fromDriver: (text) => renamed(JSON.parse(text), readAs) as Value,
  })(column);
}
