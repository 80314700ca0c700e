import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseCatalogue } from "../../catalogue/parse.ts";
import type { Catalogue, CatalogueFile } from "../../catalogue/schema.ts";
import { fail, type Result } from "../../support/result.ts";
import { readOptionalText } from "./environment.ts";
import { packagePath } from "./package-path.ts";

/** Swaps in the JSON that the build made of each shipped file, since the YAML parser would slow the start. */
function preparsed(files: CatalogueFile[]): CatalogueFile[] {
  const built = readOptionalText(packagePath("dist/catalogue.json"));
  const jsonOf = new Map<string, string>(built.ok && built.value ? JSON.parse(built.value) : []);
  return files.map(({ name, text }) => ({ name, text: jsonOf.get(text) ?? text }));
}

/** The shipped catalogue, overridden by the operator's own files and then by `extra`. */
export function loadCatalogue(home: string, extra: CatalogueFile[] = []): Result<Catalogue, string[]> {
  const problems: string[] = [];
  const filesIn = (folder: string): CatalogueFile[] =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
      .sort()
      .flatMap((name) => {
        const path = join(folder, name);
        const text = readOptionalText(path);
        if (!text.ok) problems.push(text.error);
        return text.ok ? { name: path, text: text.value } : [];
      });
  const [shipped, own] = [filesIn(packagePath(".ai/catalogue")), filesIn(join(home, "catalogue"))];
  return problems.length > 0 ? fail(problems) : parseCatalogue(preparsed(shipped), [...own, ...extra]);
}
