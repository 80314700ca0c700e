export type DecimalMark = "." | ",";

export interface WrittenNumber {
  /** Its value for each decimal mark with which it makes sense. */
  values: Partial<Record<DecimalMark, number>>;
  /** A currency's sign, `%`, or nothing. */
  unit: string;
}

export const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

const LONGEST = 40;
const CURRENCY = "US\\$|HK\\$|[¥$€£₹₩]|RMB|CNY|USD|EUR|GBP|JPY|HKD";
const WRITTEN = new RegExp(
  `^([+-]?) ?(${CURRENCY})? ?([+-]?)([\\d.,](?:[\\d.,' ]*\\d)?\\.?)(?:e([+-]?\\d{1,3}))? ?([万亿]?) ?(%|元|${CURRENCY})?(-?)$`,
  "i",
);
const DIGITS: Record<DecimalMark, RegExp> = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:,\d{2})*(?:[,' ]\d{3})+)(?:\.\d*)?$/,
  ",": /^(?:\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?$/,
};
const EXPONENTS: Record<string, number> = { 万: 4, 亿: 8, "%": -2 };
const SAME_CURRENCY: Record<string, string> = { 元: "¥", RMB: "¥", CNY: "¥", USD: "$", US$: "$", EUR: "€", GBP: "£" };

/** Reads `1,234.50`, `1.234,50`, `¥12`, `12%`, `(12)`, `1.2万` and the like. */
export function readNumber(text: string): WrittenNumber | undefined {
  if (text.length > LONGEST) return undefined;
  const normal = text.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'");
  // Accountants put a loss in brackets.
  const signed = normal.replace(/^([^\d(]*)\((.+)\)$/, "-$1$2");
  const [, first, before, second, digits = "", exponent = "0", scale = "", after = "", last] =
    WRITTEN.exec(signed) ?? [];
  if (!/\d/.test(digits)) return undefined;
  const sign = [first, second, last].includes("-") ? "-" : "";
  // Moving the decimal point in the text keeps 7% from becoming 0.07000000000000001.
  const power = Number(exponent) + (EXPONENTS[scale] ?? 0) + (EXPONENTS[after] ?? 0);
  const values: WrittenNumber["values"] = {};
  for (const mark of [".", ","] as const) {
    if (!DIGITS[mark].test(digits)) continue;
    const bare = digits.replace(mark === "." ? /[,' ]/g : /[.' ]/g, "").replace(",", ".");
    const value = Number(`${sign}${bare}e${power}`);
    if (Number.isFinite(value)) values[mark] = value;
  }
  if (Object.keys(values).length === 0) return undefined;
  const unit = (before ?? after).toUpperCase();
  return { values, unit: SAME_CURRENCY[unit] ?? unit };
}
