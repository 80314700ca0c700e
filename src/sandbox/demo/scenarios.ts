import type { Language } from "../../support/language.ts";
import { LANGUAGES } from "../../support/language.ts";
import { allFail, captcha, caught, conflict, freeQuestion, silent, sure, unsure, why } from "./consulting-scenarios.ts";
import { wikiAnswer } from "./knowledge-scenarios.ts";
import { type Scenario, type Translate, translateTo } from "./scenario.ts";
import { reminder, spreadsheet, standingFact, summary } from "./team-scenarios.ts";
import { challengedPicture, forbiddenPicture, poorReading } from "./tool-scenarios.ts";
import { document, workItem } from "./writing-scenarios.ts";

const STAGINGS = {
  sure,
  caught,
  summary,
  standingFact,
  reminder,
  spreadsheet,
  wikiAnswer,
  document,
  workItem,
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
  zh: stage(translateTo("zh")),
  en: stage(translateTo("en")),
}));

export interface Cue {
  scenario: Scenario;
  t: Translate;
}

/** The example whose question `text` holds, else the free question in `language`. */
export function cueIn(text: string, language: Language): Cue {
  for (const played of LANGUAGES) {
    const example = EXAMPLES.find((one) => text.includes(one[played].question));
    if (example) return { scenario: example[played], t: translateTo(played) };
  }
  const t = translateTo(language);
  return { scenario: freeQuestion(t), t };
}
