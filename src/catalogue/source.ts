import { type Document, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import { parseJson } from "../support/json.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import type { CatalogueFile } from "./schema.ts";

export type Path = readonly PropertyKey[];

/** A file's data, and a way to find the line of any value in it. */
export interface Source {
  data: unknown;
  has(path: Path): boolean;
  /** `mine.yaml:12`: the line of `path`, or of as much of it as the file has. */
  locate(path: Path): string;
}

interface Parsed {
  document: Document;
  at(offset: number): string;
}

function parseYaml({ name, text }: CatalogueFile): Parsed {
  const lineCounter = new LineCounter();
  // Text copied from a page or a chat brings a code fence, and no-break spaces that would become part of a key.
  const plain = text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^```\w*$/gm, "")
    .replaceAll("\u00a0", " ");
  const document = parseDocument(plain, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  return { document, at: (offset) => `${name}:${lineCounter.linePos(offset).line}` };
}

function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

function syntaxProblem({ document, at }: Parsed): string | undefined {
  // Later errors mostly follow from the first.
  const [error] = document.errors;
  if (error) {
    const remedy = "Indent with spaces, put a space after each colon, and quote text that holds : or #";
    const cause = error.code === "MULTIPLE_DOCS" ? "remove the --- between its parts" : `${error.message}. ${remedy}`;
    return `${at(error.pos[0])}: not valid YAML: ${cause}.`;
  }
  let loop: string | undefined;
  visit(document, {
    Alias(_, { source, range }, ancestors) {
      if (!ancestors.some((node) => isCollection(node) && node.anchor === source)) return;
      loop ??= `${at(range?.[0] ?? 0)}: this alias lies inside its own anchor. Write the value out.`;
    },
  });
  return loop;
}

/** The YAML parser is slow to warm up, so a JSON file goes through it only when a line number is needed. */
export function readSource(file: CatalogueFile): Result<Source, string[]> {
  const { name, text } = file;
  if (text.includes("\0") || text.includes("\ufffd")) return fail([`${name}: this is not UTF-8. Save it as UTF-8.`]);
  let parsed: Parsed | undefined;
  const yaml = (): Parsed => {
    parsed ??= parseYaml(file);
    return parsed;
  };
  const places: Omit<Source, "data"> = {
    has: (path) => yaml().document.hasIn(path),
    locate: (path) => yaml().at(offsetOf(yaml().document, path)),
  };
  const json = text.startsWith("{") ? parseJson(text) : undefined;
  if (json?.ok) return ok({ data: json.value, ...places });
  const problem = syntaxProblem(yaml());
  if (problem) return fail([problem]);
  try {
    return ok({ data: yaml().document.toJS(), ...places });
  } catch (error) {
    return fail([`${name}: not valid YAML: ${messageOf(error)}. Write the value out in place of the alias.`]);
  }
}
