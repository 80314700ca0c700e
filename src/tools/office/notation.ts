// What Word and PowerPoint show by position or by font, and what plain text has to spell out: ½ is not 12.

/** What goes before each part of a formula. A closing bracket goes after it. */
export const FORMULA_PARTS = new Map([
  ["num", "("],
  ["den", "/("],
  ["sup", "^("],
  ["sub", "_("],
  ["rad", "√("],
]);

/** The boxes and ticks of forms, by font and code. */
const SYMBOLS = new Map([
  ["Wingdings A8", "☐"],
  ["Wingdings FC", "✓"],
  ["Wingdings FD", "☒"],
  ["Wingdings FE", "☑"],
  ["Wingdings 2 52", "☑"],
  ["Wingdings 2 A3", "☐"],
]);

export const symbolOf = (font = "", code = ""): string =>
  SYMBOLS.get(`${font} ${code.slice(-2).toUpperCase()}`) ?? "\ufffd";

/** Raised digits would run into a number before them. */
export const raised = (text: string, before: string): string =>
  /^[-−+]?\d/.test(text) && /\d/.test(before.slice(-1)) ? `^(${text})` : text;
