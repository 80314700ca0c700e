import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { parseEnvFile, readOptionalText } from "../../runtime/node/environment.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { markedEncoding } from "../../tools/reading/decode.ts";

/** Undefined unsets. */
export type Changes = Record<string, string | undefined>;

/** One assignment. A quoted value may span lines, and what looks like an assignment inside it is none. */
const ENTRY =
  /^([ \t]*(?:export[ \t]+)?)([\w.-]+)[ \t]*(?:[=＝]|:[ \t])[ \t]*('[^']*'|"(?:\\.|[^"\\])*"|`[^`]*`|[^\s#]*).*$/gm;

function quoted(value: string): string {
  if (/^[\w@%+=:,./-]+$/.test(value)) return value;
  const quote = ["'", "`"].find((mark) => !value.includes(mark)) ?? '"';
  return quote + value + quote;
}

function withSetting(text: string, name: string, value: string | undefined, newline: string): string {
  const last = [...text.matchAll(ENTRY)].findLast((entry) => entry[2] === name)?.index;
  const assignment = value === undefined ? [] : [`${name}=${quoted(value)}`];
  if (last === undefined) {
    const ended = text === "" || /[\r\n]$/.test(text) ? text : text + newline;
    return assignment.length > 0 ? ended + assignment.join("") + newline : text;
  }
  return text.replace(ENTRY, (entry: string, lead: string, found: string, old: string, at: number) => {
    if (found !== name) return entry;
    // The old value may be the only copy of a secret.
    const kept = old || entry.includes("#") ? [entry.replace(/(^|\r\n|\r|\n)/g, "$1# ")] : [];
    return [...kept, ...(at === last ? assignment.map((line) => lead + line) : [])].join(newline);
  });
}

/** Every other line stays as it is, and a line that is replaced stays as a comment. */
export function editEnvText(text: string, changes: Changes): Result<string, string[]> {
  const before = parseEnvFile(text);
  if (!before.ok) return before;
  const newline = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
  const edited = Object.entries(changes)
    .filter(([name, value]) => (before.value[name] || undefined) !== value)
    .reduce((current, [name, value]) => withSetting(current, name, value, newline), text);
  const after = parseEnvFile(edited);
  if (!after.ok) return after;
  const misread = Object.entries({ ...before.value, ...changes }).filter(
    ([name, value]) => (after.value[name] ?? "") !== (value ?? ""),
  );
  if (misread.length === 0) return ok(edited);
  return fail(misread.map(([name]) => `${name} would not be read back as it is. Mend its quotes, or set it by hand.`));
}

/** All or nothing, and readable by this user alone from the first byte. */
export function writeEnvFile(file: string, changes: Changes): Result<void, string[]> {
  const text = readOptionalText(file);
  if (!text.ok) return fail([text.error]);
  const edited = editEnvText(text.value, changes);
  if (!edited.ok) return edited;
  // If the file is a symbolic link, its target is replaced and the link is kept.
  const path = existsSync(file) ? realpathSync(file) : file;
  const partial = `${path}.${process.pid}`;
  try {
    const mark = existsSync(path) && markedEncoding(readFileSync(path)) ? "\ufeff" : "";
    writeFileSync(partial, mark + edited.value, { mode: 0o600, flag: "wx", flush: true });
    renameSync(partial, path);
    return ok(undefined);
  } catch (error) {
    rmSync(partial, { force: true });
    return fail([`${path} cannot be written: ${messageOf(error)}. Run setup in a folder that you can write to.`]);
  }
}
