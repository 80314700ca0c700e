import { expect, it } from "vitest";
import { portableSchema } from "../../src/models/tool-schema.ts";
import { schemaFault } from "../../src/sandbox/models/strict-schema.ts";

const TEXT = { type: "string" };
const object = (properties: object, more = {}) => ({ type: "object", properties, ...more });

it.each([
  [
    "alternatives at the root",
    object(
      { name: TEXT },
      { anyOf: ["text", "url"].map((key) => object({ [key]: TEXT }, { required: ["name", key] })) },
    ),
    object({ name: TEXT, text: TEXT, url: TEXT }, { required: ["name"] }),
  ],
  [
    "a type beside anyOf",
    object({ a: { type: "string", description: "A.", anyOf: [{ const: "x" }, { pattern: "^y" }] } }),
    object({
      a: {
        description: "A.",
        anyOf: [
          { ...TEXT, enum: ["x"] },
          { ...TEXT, pattern: "^y" },
        ],
      },
    }),
  ],
  [
    "a described reference",
    object({ a: { $ref: "#/$defs/A", description: "Own." } }, { $defs: { A: { ...TEXT, description: "Shared." } } }),
    object({ a: { ...TEXT, description: "Own." } }),
  ],
  [
    "a reference to itself",
    object({ child: { $ref: "#", description: "More." } }),
    object({ child: { type: "object", description: "More." } }),
  ],
  ["no type", object({ a: { enum: ["x"] } }), object({ a: { ...TEXT, enum: ["x"] } })],
  [
    "allOf",
    object({ a: { allOf: [object({ b: TEXT }), object({ c: TEXT })] } }),
    object({ a: object({ b: TEXT, c: TEXT }) }),
  ],
  [
    "a required property that is not there",
    object({ a: TEXT }, { required: ["a", "b"] }),
    object({ a: TEXT }, { required: ["a"] }),
  ],
])("repairs %s", (_, given, repaired) => {
  expect(schemaFault(given)).toBeDefined();
  expect(portableSchema(given)).toEqual(repaired);
  expect(schemaFault(repaired)).toBeUndefined();
});

it("leaves a plain schema as it is, even with properties named like keywords", () => {
  const limit = { type: "integer", minimum: 1, default: 5, description: "How many." };
  const plain = object({ anyOf: TEXT, type: limit }, { required: ["type"], additionalProperties: false });
  expect(portableSchema(plain)).toEqual(plain);
});

it("gives a value of no known type every type, and a list its items", () => {
  const repaired = portableSchema(object({ a: { type: "unknown" }, b: true, c: { type: ["array", "null"] } }));
  expect(schemaFault(repaired)).toBeUndefined();
  expect(repaired.properties).toMatchObject({
    a: { anyOf: expect.arrayContaining([TEXT, { type: "object" }]) },
    c: { anyOf: [{ type: "array", items: expect.anything() }, { type: "null" }] },
  });
});

it("stays small when references multiply", () => {
  const level = (n: number) =>
    object(Object.fromEntries([..."abcdef"].map((key) => [key, { $ref: `#/$defs/${n + 1}` }])));
  const $defs = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [n, level(n)]));
  expect(JSON.stringify(portableSchema({ ...level(0), $defs })).length).toBeLessThan(300_000);
});
