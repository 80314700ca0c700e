// Reads what follows `/config` as a change of policy, in either language.
import type { Policy } from "../../../settings/policy.ts";
import { LANGUAGES, type Language } from "../../../support/language.ts";
import { LIMITS } from "../../../support/limits.ts";
import { fail, ok, type Result } from "../../../support/result.ts";
import { excerpt } from "../../../support/text.ts";
import { MODES } from "../../../vocabulary/reasoning.ts";
import { CONFIG_WORDING } from "./config-wording.ts";

export const KEYS = ["instructions", "mode", "confidenceThreshold", "secondOpinion"] as const;
export type Key = (typeof KEYS)[number];

const inEachLanguage = (pick: (say: typeof CONFIG_WORDING.en) => string): string[] =>
  LANGUAGES.map((language) => pick(CONFIG_WORDING[language]));

const OTHER_NAMES: Record<Key, string[]> = {
  instructions: ["persona", "指令"],
  mode: [],
  confidenceThreshold: ["门槛"],
  secondOpinion: ["second_opinion", "second opinion", "secondopinion"],
};
const RESET = [...inEachLanguage((say) => say.reset), "default", "重置", "恢复默认"];
const ON = [...inEachLanguage((say) => say.on), "true", "开启", "打开"];
const OFF = [...inEachLanguage((say) => say.off), "false", "关闭"];

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

function shareIn(text: string): number | undefined {
  const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const share = Number(digits) / (percent ? 100 : 1);
  return share <= 1 ? share : undefined;
}

const READERS: { [Name in Key]: (typed: string) => Policy[Name] | undefined } = {
  instructions: (typed) => (typed && [...typed].length <= LIMITS.instructionCharacters ? typed : undefined),
  mode: (typed) => MODES.find((mode) => inEachLanguage((say) => say.modes[mode]).includes(folded(typed))),
  confidenceThreshold: (typed) => shareIn(folded(typed)),
  secondOpinion: (typed) => ([...ON, ...OFF].includes(folded(typed)) ? ON.includes(folded(typed)) : undefined),
};

/** Chinese needs no space after the key. */
function keyAndValue(argument: string): [Key, string] | undefined {
  for (const key of KEYS) {
    const name = [...inEachLanguage((say) => say.keys[key]), ...OTHER_NAMES[key]].find(
      (one) => folded(argument.slice(0, one.length)) === one,
    );
    if (name && !/^[a-z]{2}$/i.test(argument.slice(name.length - 1, name.length + 1)))
      return [key, argument.slice(name.length).replace(/^[\s:：=]+/, "")];
  }
  return undefined;
}

/** A field that is to be put back is undefined. `all` is what a bare reset puts back. The failure is for the person. */
export function changeIn(argument: string, all: readonly Key[], language: Language): Result<Partial<Policy>, string> {
  const say = CONFIG_WORDING[language];
  if (RESET.includes(folded(argument))) return ok(Object.fromEntries(all.map((key) => [key, undefined])));
  const [key, typed = ""] = keyAndValue(argument) ?? [];
  if (!key) return fail(say.unknownKey(excerpt(argument.split(/\s/)[0] ?? "", 40), Object.values(say.keys)));
  if (RESET.includes(folded(typed))) return ok({ [key]: undefined });
  const value = READERS[key](typed);
  return value === undefined ? fail(say.badValue(say.keys[key], say.expected[key])) : ok({ [key]: value });
}
