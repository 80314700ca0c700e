// Vendors take a narrow part of JSON Schema, and refuse the whole request for one tool that strays from it. A schema is
// only ever loosened here: each tool checks its input against the original.

type Schema = Record<string, unknown>;

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
/** Length limits are not among these, as Ark can refuse them. */
const KEPT: Record<string, string[]> = { string: ["pattern"], number: ["minimum", "maximum"] };
const SCALARS = [{ type: "string" }, { type: "number" }, { type: "boolean" }];
const ANY_VALUE = [
  ...SCALARS,
  { type: "object" },
  { type: "array", items: { anyOf: [...SCALARS, { type: "object" }] } },
];
/** References can multiply a small schema without end. */
const MOST_REFERENCES = 200;
const DEEPEST = 12;

const isSchema = (value: unknown): value is Schema =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const schemaOf = (value: unknown): Schema => (isSchema(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const merged = (first: Schema, second: Schema): Schema => ({
  ...first,
  ...second,
  ...(Boolean(first.properties && second.properties) && {
    properties: { ...schemaOf(first.properties), ...schemaOf(second.properties) },
  }),
  required: [...new Set([...listOf(first.required), ...listOf(second.required)])],
});

const typeOf = (value: unknown): string => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

function typesOf(schema: Schema, choices: unknown[]): string[] {
  const stated = TYPES.filter((type) => [schema.type].flat().includes(type));
  if (stated.length > 0) return stated;
  if (choices.length > 0) return [...new Set(choices.map(typeOf))];
  if (schema.properties || schema.additionalProperties) return ["object"];
  return schema.items || schema.prefixItems ? ["array"] : [];
}

class Simplifier {
  #references = 0;

  constructor(private readonly root: Schema) {}

  /** With `$ref` and `allOf` written out. A reference to one of `within`, which would never end, keeps only its type. */
  #flat({ $ref, allOf, ...own }: Schema, within: unknown[]): Schema {
    const parts = listOf(allOf).map((part) => this.#flat(schemaOf(part), within));
    if (typeof $ref === "string" && $ref.startsWith("#")) {
      const keys = $ref.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
      const target = schemaOf(keys.slice(1).reduce<unknown>((node, key) => Object(node)[key], this.root));
      const follows = !within.includes(target) && this.#references++ < MOST_REFERENCES;
      if (follows) within.push(target);
      parts.push(follows ? this.#flat(target, within) : { type: target.type });
    }
    return [...parts, own].reduce(merged, {});
  }

  #ofType(type: string, schema: Schema, choices: unknown[], within: unknown[], depth: number): Schema {
    const kind = type === "integer" ? "number" : type;
    const kept = (KEPT[kind] ?? []).filter((key) => key in schema).map((key) => [key, schema[key]]);
    const fitting = type === "null" ? [] : choices.filter((choice) => typeOf(choice) === kind);
    const plain = { type, ...Object.fromEntries(kept), ...(fitting.length > 0 && { enum: fitting }) };
    const inner = (child: unknown): Schema => this.simplify(child, within, depth + 1);
    if (type === "array") {
      const tuple = [...listOf(schema.prefixItems), ...listOf(schema.items)];
      return { ...plain, items: inner(tuple.length > 0 ? { anyOf: tuple } : schema.items) };
    }
    if (type !== "object") return plain;
    const properties = Object.entries(schemaOf(schema.properties)).map(([name, child]) => [name, inner(child)]);
    const required = listOf(schema.required).filter((name) => properties.some(([known]) => known === name));
    const others = schema.additionalProperties;
    return {
      ...plain,
      ...(isSchema(schema.properties) && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
      ...(others !== undefined && { additionalProperties: schemaOf(others).type ? inner(others) : others !== false }),
    };
  }

  /** Either one `type` or an `anyOf` of such schemas, never both. */
  simplify(given: unknown, outer: unknown[], depth: number): Schema {
    if (depth > DEEPEST) return { anyOf: ANY_VALUE };
    const within = [...outer];
    const { anyOf, oneOf, description, default: usual, ...schema } = this.#flat(schemaOf(given), within);
    const branches = listOf(anyOf ?? oneOf).map((branch) => merged(schema, schemaOf(branch)));
    const choices = "const" in schema ? [schema.const] : listOf(schema.enum);
    const forms =
      branches.length > 0
        ? branches.map((branch) => this.simplify(branch, within, depth + 1)).flatMap((form) => form.anyOf ?? form)
        : typesOf(schema, choices).map((type) => this.#ofType(type, schema, choices, within, depth));
    const notes = [description, typeof schema.format === "string" && `Format: ${schema.format}.`];
    const note = notes.filter((text) => typeof text === "string").join(" ");
    return {
      ...(forms.length === 1 ? schemaOf(forms[0]) : { anyOf: forms.length > 0 ? forms : ANY_VALUE }),
      ...(note && { description: note }),
      ...(usual !== undefined && usual !== null && forms.length === 1 && { default: usual }),
    };
  }
}

/** The root must be one object, so alternatives there become one that has the properties of all. */
function asOneObject(forms: Schema[]): Schema {
  const properties = new Map<string, Map<string, unknown>>();
  for (const [name, schema] of forms.flatMap((form) => Object.entries(schemaOf(form.properties)))) {
    properties.set(name, (properties.get(name) ?? new Map()).set(JSON.stringify(schema), schema));
  }
  const either = ([first, ...others]: unknown[]): unknown =>
    others.length === 0 ? first : { anyOf: [first, ...others].flatMap((form) => schemaOf(form).anyOf ?? form) };
  const required = [...properties.keys()].filter((name) => forms.every((form) => listOf(form.required).includes(name)));
  return {
    type: "object",
    properties: Object.fromEntries([...properties].map(([name, schemas]) => [name, either([...schemas.values()])])),
    ...(required.length > 0 && { required }),
  };
}

function simplified(parameters: Schema): Schema {
  const { anyOf, ...schema } = new Simplifier(parameters).simplify({ ...parameters, type: "object" }, [parameters], 0);
  return anyOf ? { ...schema, ...asOneObject(listOf(anyOf).map(schemaOf)) } : schema;
}

// Every draft offers the same tools.
const portable = new WeakMap<Schema, Schema>();

export function portableSchema(parameters: Schema): Schema {
  const schema = portable.get(parameters) ?? simplified(parameters);
  portable.set(parameters, schema);
  return schema;
}
