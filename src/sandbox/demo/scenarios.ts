import type { Language } from "../../support/language.ts";
import { LANGUAGES } from "../../support/language.ts";
import { allFail, captcha, conflict, freeQuestion, silent, sure, unsure, why } from "./consulting-scenarios.ts";
import { type Scenario, type Wording, wordingFor } from "./scenario.ts";
import { challengedPicture, forbiddenPicture, poorReading } from "./tool-scenarios.ts";

const STAGINGS = {
  sure,
  why,
  unsure,
  silent,
  allFail,
  conflict,
  challengedPicture,
  forbiddenPicture,
  poorReading,
  captcha,
};

export type Example = { id: string } & Record<Language, Scenario>;

export const EXAMPLES: Example[] = Object.entries(STAGINGS).map(([id, stage]) => ({
  id,
  zh: stage(wordingFor("zh")),
  en: stage(wordingFor("en")),
}));

export interface Cue {
  scenario: Scenario;
  t: Wording;
}

/** The example whose question `text` holds, else the free question in `language`. */
export function cueIn(text: string, language: Language): Cue {
  for (const played of LANGUAGES) {
    const example = EXAMPLES.find((one) => text.includes(one[played].question));
    if (example) return { scenario: example[played], t: wordingFor(played) };
  }
  const t = wordingFor(language);
  return { scenario: freeQuestion(t), t };
}
