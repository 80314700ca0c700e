import type { Question } from "./transport.ts";

/** The whole conversation as one text, for an advisor that does not remember the earlier exchanges. */
export const withHistory = ({ history, text }: Question): string =>
  [...history.map(({ question, answer }) => `【我之前问】\n${question}\n\n【你回答】\n${answer}`), text].join("\n\n");
