type Schema = Record<string, unknown>;

/** What Moonshot's validator is reported to refuse in a tool's parameters. */
export function schemaFault(schema: Schema, path = ""): string | undefined {
  const { type, anyOf, $ref, description, items, properties = {}, required = [] } = schema;
  const at = (fault: string): string => `<At path '${path || "root"}': ${fault}>`;
  if (anyOf && type) return at("when using anyOf, type should be defined in anyOf items instead of the parent schema");
  if ($ref) return description ? at("conflicting keywords found after $ref expansion: description") : undefined;
  if (!anyOf && !type) return at("type is not defined");
  const missing = (required as string[]).find((name) => !Object.hasOwn(Object(properties), name));
  if (missing) return at(`required property '${missing}' is not defined in properties`);
  const children = [
    ...Object.entries(Object(properties)).map(([name, child]) => [`properties.${name}`, child]),
    ...Object.values(Object(anyOf)).map((child) => ["anyOf", child]),
    ...(items ? [["items", items]] : []),
  ];
  return children.map(([key, child]) => schemaFault(Object(child), path ? `${path}.${key}` : `${key}`)).find(Boolean);
}
