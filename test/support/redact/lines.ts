// Model-written lines for measuring both errors. In a line, ⏎ is a line break, «…» is what must go, and {a32} is 32
// made-up characters of an alphabet below, so that the repository holds nothing that looks like a key.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const DIGITS = "0123456789";
const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const ALPHABETS: Record<string, string> = {
  a: LOWER + UPPER + DIGITS,
  b: `${LOWER + UPPER + DIGITS}+/`,
  p: `${LOWER + UPPER + DIGITS}!@#$%^&*_-`,
  h: `${DIGITS}abcdef`,
  H: `${DIGITS}ABCDEF`,
  U: UPPER + DIGITS,
  n: LOWER + DIGITS,
  l: LOWER,
  d: DIGITS,
};

/** Fills in each `{a32}` and `{uuid}`, the same way for the same text and seed. */
export function madeUp(template: string, seed = 0): string {
  return template
    .replaceAll("{uuid}", "{h8}-{h4}-4{h3}-a{h3}-{h12}")
    .replace(/\{([abphHUnld])(\d+)\}/g, (_, kind, length, at) => {
      const alphabet = ALPHABETS[kind] ?? "";
      const bytes = createHash("shake256", { outputLength: Number(length) }).update(`${seed} ${at} ${template}`);
      return [...bytes.digest()].map((byte) => alphabet[byte % alphabet.length]).join("");
    });
}

const linesOf = (name: string, seed: number): string[] =>
  readFileSync(new URL(`lines/${name}.txt`, import.meta.url), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => madeUp(line, seed).replaceAll("⏎", "\n"));

/** A secret counts as missed if any six of its characters in a row are left. A harmless line must not change at all. */
export function score(part: "tuning" | "aside", redact: (text: string) => { text: string }, seed = 0) {
  const secret = linesOf(`${part}-secret`, seed);
  const harmless = linesOf(`${part}-harmless`, seed);
  const missed = secret.filter((line) => {
    const left = redact(line.replace(/[«»]/g, "")).text;
    const around = line.replace(/«[^»]*»/g, "");
    return [...line.matchAll(/«([^»]*)»/g)]
      .flatMap(([, value = ""]) =>
        Array.from({ length: Math.max(1, value.length - 5) }, (_, at) => value.slice(at, at + 6)),
      )
      .some((piece) => left.split(piece).length > around.split(piece).length);
  });
  return { secret, harmless, missed, damaged: harmless.filter((line) => redact(line).text !== line) };
}
