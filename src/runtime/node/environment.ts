import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { parse } from "dotenv";
import { PROXY_NAMES } from "../../settings/proxy.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { decodeText } from "../../tools/reading/decode.ts";

export const ENV_FILE = ".env";

/** The text of a file as an editor saved it, in any usual encoding; empty if there is no such file. */
export function readOptionalText(path: string): Result<string, string> {
  try {
    const bytes = readFileSync(path);
    const text = bytes.length === 0 ? "" : decodeText(bytes)?.text;
    return text === undefined ? fail(`${path} is not a text file; save it as UTF-8.`) : ok(text);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT"
      ? ok("")
      : fail(`${path} cannot be read: ${messageOf(error)}`);
  }
}

const ASSIGNMENT = /^\s*(export\s+)?[\w.-]+\s*(=|:\s)/;
const OUR_NAME =
  /^\s*(export\s+|set\s+|\$env:)?(FEISHU_\w+|XIAREN_\w+|[A-Z]+_(API_KEY|BASE_URL|MODEL)|HOST|PORT|(?:HTTPS?|NO)_PROXY|(?:https?|no)_proxy)\b/;
/** dotenv would cut `TOKEN=ab#cd` at the hash, where shells and Docker do not. */
const HASH_WITHIN = /^([^=#]+=\s*)([^\s'"`#]+#[^\s']*)(?=\s*$|\s+#)/;
/** dotenv would make a line break of the `\n` in `"C:\new"`. */
const BACKSLASH_WITHIN = /^([^=#]+=\s*)"([^"'\\]*\\[^"']*)"(?=\s*$|\s+#)/;

export function parseEnvFile(text: string): Result<Record<string, string>, string[]> {
  const lines = text
    .split(/\r\n|\r|\n/)
    // A Chinese input method types these in place of the ASCII ones.
    .map((line) => line.replace(/^(\s*(?:export\s+)?\w+\s*)＝/, "$1=").replace(/^(\s*)＃/, "$1#"))
    .map((line) =>
      OUR_NAME.test(line) ? line.replace(HASH_WITHIN, "$1'$2'").replace(BACKSLASH_WITHIN, "$1'$2'") : line,
    );
  // dotenv passes over a line that it cannot read, and the setting would silently stay unset.
  const problems = lines.flatMap((line, index) => {
    const name = OUR_NAME.exec(line)?.[2];
    return name && !ASSIGNMENT.test(line) ? [`${ENV_FILE} line ${index + 1}: write ${name}=value.`] : [];
  });
  return problems.length > 0 ? fail(problems) : ok(parse(lines.join("\n")));
}

/**
 * The process's variables, with `.env` in the working folder as defaults. An empty variable does not override the file.
 */
export function loadEnvironment(variables: NodeJS.ProcessEnv = process.env): Result<Record<string, string>, string[]> {
  const text = readOptionalText(ENV_FILE);
  if (!text.ok) return fail([text.error]);
  const file = parseEnvFile(text.value);
  if (!file.ok) return file;
  const set = Object.entries(variables).flatMap(([name, value]) => (value?.trim() ? [[name, value]] : []));
  const environment: Record<string, string> = { ...file.value, ...Object.fromEntries(set) };
  // These have two spellings, and the process's variable overrides the file's in either.
  for (const name of PROXY_NAMES) {
    const lower = name.toLowerCase();
    if (variables[name]?.trim() && !variables[lower]?.trim()) delete environment[lower];
  }
  // No shell expands `~` in the file, so without this the data would go into a folder named "~".
  for (const name of ["XIAREN_HOME", "XIAREN_BROWSER"]) {
    const path = environment[name];
    if (path) environment[name] = path.replace(/^(~|\$HOME|\$\{HOME\})(?=[\\/]|$)/, () => homedir());
  }
  return ok(environment);
}
