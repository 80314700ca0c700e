import type { Catalogue } from "../../catalogue/schema.ts";
import { type Defect, isAutomation, isIndependentSource, linesOf, type SourceFile } from "./sources.ts";

/**
 * Splits identifiers into words between spaces: `askSomeOne2` and `SOME_ONE` both hold ` some one `; `someones` does
 * not.
 */
function spaced(text: string): string {
  const parted = text.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ").toLowerCase();
  return ` ${parted.match(/[a-z]+|\d+|\P{ASCII}/gu)?.join(" ") ?? ""} `;
}

/** "Acme-compatible" names a protocol that many vendors speak, and so depends on none of them. */
const PROTOCOL_NAME = /\b[a-z]+(?:-compatible| ?兼容)/gi;

/** Each line that holds one of `names` as whole words, with the first name that it holds. */
function mentions(files: readonly SourceFile[], names: readonly string[]): { where: string; name: string }[] {
  const wanted = [...new Set(names)].map((name) => ({ name, words: spaced(name) })).filter(({ words }) => words.trim());
  return files.flatMap(linesOf).flatMap(({ where, line }) => {
    const text = spaced(line.replace(PROTOCOL_NAME, ""));
    const found = wanted.find(({ words }) => text.includes(words));
    return found ? [{ where, name: found.name }] : [];
  });
}

export function advisorsNamed(files: readonly SourceFile[], { advisors, providers, search }: Catalogue): Defect[] {
  const names = [
    ...search.map(({ id }) => id),
    ...advisors.flatMap(({ id, title, names }) => [id, title, ...names]),
    ...providers.filter(({ self_hosted }) => !self_hosted).map(({ id }) => id),
  ];
  const independent = files.filter(({ path }) => isIndependentSource(path));
  return mentions(independent, names).map(({ where, name }) => ({
    where,
    message: `This provider-independent file names ${name}. Read it from the catalogue instead.`,
  }));
}

export function credentialsNamed(files: readonly SourceFile[], { advisors, providers }: Catalogue): Defect[] {
  const credentials = [
    "XIAREN_ASSISTANT_API_KEY",
    ...providers.flatMap(({ settings }) => (settings ? [`${settings}_API_KEY`] : [])),
    ...advisors
      .flatMap(({ command }) => command?.environment ?? [])
      .filter((name) => /_(KEY|TOKEN|SECRET)$/.test(name)),
  ];
  const automation = files.filter(({ path }) => isAutomation(path));
  return mentions(automation, credentials).map(({ where, name }) => ({
    where,
    message: `This workflow or script names the model credential ${name}. Remove it: CI must pass with no advisor.`,
  }));
}
