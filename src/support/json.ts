import { LIMITS } from "./limits.ts";
import { fail, ok, type Result } from "./result.ts";

function countUpTo(most: number, text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && count < most; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function nestsTooDeeply(text: string): boolean {
  // Most texts have too few brackets to nest that deeply, and counting them is far quicker than scanning.
  const tooMany = LIMITS.jsonDepth + 1;
  if (countUpTo(tooMany, text, "{") + countUpTo(tooMany, text, "[") < tooMany) return false;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === "\\") index++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === "}" || character === "]") depth--;
    else if ((character === "{" || character === "[") && ++depth > LIMITS.jsonDepth) return true;
  }
  return false;
}

/** The failure is a sentence that never quotes the input, which may hold a secret. */
export function parseJson(text: string): Result<unknown, string> {
  if (nestsTooDeeply(text)) return fail(`The JSON nests deeper than ${LIMITS.jsonDepth} levels; flatten it.`);
  try {
    return ok(JSON.parse(text.startsWith("\uFEFF") ? text.slice(1) : text));
  } catch {
    return fail("This is not valid JSON; check its quotes, commas and brackets.");
  }
}
