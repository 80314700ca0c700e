import { excerpt } from "../../support/text.ts";
import { simplified, TRADITIONAL } from "./simplified.ts";

export interface Clause {
  written: string;
  /** What the rules match: simplified, lower case and half width, with each character where `written` has it. */
  folded: string;
}

/** Stands for code or a quotation, whose words are not the writer's own. */
const QUOTED = "□";
const QUOTATION = /`[^`\n]{1,300}`|“[^“”]{1,600}”|"[^"\n]{1,600}"|「[^「」]{1,600}」|『[^『』]{1,600}』|^ ?>.*/gm;
/** Chat Chinese often has a space where a comma would be. */
const BETWEEN_CLAUSES = /(?<=[,;:!?，。；：！？…～~—\n])|(?<=\.)(?!\w)|(?<=\p{sc=Han}) (?=\p{sc=Han})/u;
const AROUND_A_CLAUSE = /^[\s-]+|[\s,.;:!?，。；：！？…～~—\p{Extended_Pictographic}\p{Variation_Selector}]{1,20}$/gu;

/** What someone means is said at the start or the end; the middle of a long text is pasted material. */
const READ_AT_EACH_END = 1000;
const LONGEST_WORDS = 60;

const MAY_FOLD = new RegExp(`[^a-z \\u4e00-\\u9fff]|[${TRADITIONAL}]`, "g");

export const fold = (text: string): string =>
  text.replace(MAY_FOLD, (character) => {
    const folded = character === "’" ? "'" : simplified(character.normalize("NFKC").toLowerCase());
    return folded.length === 1 ? folded : character;
  });

/** The writer's own words: no code, quotations or emphasis marks. */
export function proseOf(text: string): string {
  const prose = text
    .split("```")
    .filter((_, index) => index % 2 === 0)
    .join(`\n${QUOTED}\n`);
  const isLong = prose.length > 2 * READ_AT_EACH_END;
  return (isLong ? `${prose.slice(0, READ_AT_EACH_END)}\n${prose.slice(-READ_AT_EACH_END)}` : prose)
    .replace(QUOTATION, QUOTED)
    .replaceAll("*", "")
    .replace(/[^\S\n]+/g, " ");
}

export const clausesOf = (text: string): Clause[] =>
  proseOf(text)
    .split(BETWEEN_CLAUSES)
    .map((clause) => clause.replace(AROUND_A_CLAUSE, ""))
    .filter((written) => written !== "")
    .map((written) => ({ written, folded: fold(written) }));

export const oneOf = (...forms: string[]): string => `(?:${forms.join("|")})`;
export const anywhere = (...forms: string[]): RegExp => new RegExp(oneOf(...forms));
export const opening = (...forms: string[]): RegExp => new RegExp(`^${oneOf(...forms)}`);
export const whole = (...forms: string[]): RegExp => new RegExp(`^${oneOf(...forms)}$`);

export const PARTICLES = "[了啊呀吧呢嘛啦哦喔哈呗诶欸耶吗么的]{0,3}";

export const wordsOf = (clause: Clause | undefined): string | undefined =>
  clause && excerpt(clause.written, LONGEST_WORDS);

/** The first clause that has the form, as it was written. */
export const findClause = (clauses: Clause[], form: RegExp): string | undefined =>
  wordsOf(clauses.find(({ folded }) => form.test(folded)));
