import { z } from "zod";

/**
 * For a schema that every message passes. It is compiled to plain code when it is first used, so that a start is no
 * slower. Where code cannot be generated, as on Workers, zod keeps to its ordinary parser.
 */
export function compiled<Schema extends z.ZodType>(schema: Schema): Pick<Schema, "safeParse"> {
  let parser: Schema | undefined;
  return {
    safeParse(value, options) {
      parser ??= z.compile(schema);
      return parser.safeParse(value, options);
    },
  };
}
