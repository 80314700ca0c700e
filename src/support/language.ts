export const LANGUAGES = ["zh", "en"] as const;
export type Language = (typeof LANGUAGES)[number];

/** All that one feature says, in each language: `zh` has the type of `en`, so neither can lack a sentence. */
export type Wording<Sentences> = Record<Language, Sentences>;

/** A sentence whose reader is not known yet; read it as `phrase[language]`. */
export type Phrase = Wording<string>;

export const phraseOf = <Sentences>(
  wording: Wording<Sentences>,
  pick: (say: Sentences, language: Language) => string,
): Phrase => ({
  zh: pick(wording.zh, "zh"),
  en: pick(wording.en, "en"),
});

/** Judges by the prose alone, since Chinese questions are full of English code, logs and product names. */
export function languageOf(text: string, usual?: Language): Language {
  const prose = text
    .split("```")
    .filter((_, index) => index % 2 === 0)
    .join(" ");
  const hanzi = prose.match(/\p{Script=Han}/gu)?.length ?? 0;
  const words = prose.match(/[a-z]+/gi)?.length ?? 0;
  if (hanzi === 0) {
    const readsAsEnglish = /\b(what|how|why|who|which|please|you|your|i|my|me|we|that|this)\b/i.test(prose);
    return readsAsEnglish ? "en" : (usual ?? (words > 0 ? "en" : "zh"));
  }
  const opensInEnglish = /^\s*(what|how|why|who|which|can|could|please|translate|explain|is|are|does|do|ask)\s+[a-z]/i;
  return words > hanzi && opensInEnglish.test(prose) ? "en" : "zh";
}
