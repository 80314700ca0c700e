// What a value looks like, whatever its label says.

const JUDGED_CHARACTERS = 64;
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNPRONOUNCEABLE = /^[^aeiouy]*$|[^aeiouy]{4}|^[a-f]+$/i;
const SLUG = /^[a-z]{1,12}\d{0,4}(?:[-_.](?:[a-z]{1,12}\d{0,4}|\d{1,4})){1,8}$/;
const SHORT_PART = /^[A-Za-z]{0,10}(?:\d{1,4}[A-Za-z]{0,8})?$/;
const CLASS_NAME = /^(?:[A-Z]{1,2}[a-z]{3,12}\d{0,3}){3,8}$/;

function isInShortParts(value: string): boolean {
  const parts = value.split(/[-./]/, 9);
  return parts.length > 2 && parts.length < 9 && /[a-z]/.test(value) && parts.every((part) => SHORT_PART.test(part));
}

/** `my-app-tls`, `Model2.5-72B-Instruct`, `OAuth2AccessToken`: a name that someone gave to a thing. */
export const isName = (value: string): boolean =>
  value.length <= JUDGED_CHARACTERS && (SLUG.test(value) || CLASS_NAME.test(value) || isInShortParts(value));

/** Made by a machine: it changes between cases and digits all the time, or little of it can be read as words. */
export function isRandom(value: string): boolean {
  if (value.length < 8 || /^[^A-Za-z]*$|^[a-z]{8,11}$/.test(value) || isName(value)) return false;
  const pieces = value.slice(0, JUDGED_CHARACTERS).match(PIECES) ?? [];
  let all = 0;
  let inWords = 0;
  for (const piece of pieces) {
    all += piece.length;
    // Three letters make a syllable by chance so often that they count for less.
    if (piece.length > 2 && !UNPRONOUNCEABLE.test(piece)) inWords += piece.length > 3 ? piece.length : 2;
  }
  return inWords < all * 0.55 || (all >= 16 && all / pieces.length < 3);
}

const TEMPLATE =
  /^(?:[$#]\{|\$\(|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+(?:[A-Z][a-z]+)*(?:$|[[.]|->)|\$_[A-Z]|%\(|%\w+%$|%[sv]\b|\{\{|\{[\w.]*\}?$|<[^>]*>?$|ENC\()/;
const FILLER =
  /\[REDACTED|^[*x.…•_#?-]+$|x{5}|\*{3}|\.{3}|^(?:\w{2,4}[-_])?(?:your|insert|replace|change[-_]?me)|example(?![@#!]?\d)|placeholder|[-_]here$/i;

/** Stands for a value that is given elsewhere, or not at all. */
export const isPlaceholder = (value: string): boolean => TEMPLATE.test(value) || FILLER.test(value);

const SECRET_NAME = /^[a-z_-]*(?:pass(?:word|wd)?|pwd|secret|token|key)(?:[_-][a-z_-]+)?\d?$|^[a-z]+_pw$/i;

/** `db_pass`, `accessToken`: the name of a secret. `Password1` is the thing itself. */
export const namesSecret = (value: string): boolean =>
  value.length <= 40 && SECRET_NAME.test(value) && !/^[A-Z][a-z]+\d$/.test(value);

const CALL = /^[A-Za-z_$][\w$]{0,60}(?:(?:\??\.|::|->)[A-Za-z_$][\w$]{0,60}){0,8}(?=[(<[])/;
const MEMBER = /^[A-Za-z_]+\d{0,2}(?:(?:\??\.|::|->)[A-Za-z_]+\d?){1,8}(?:$|[!)},;])/;
const SYNTAX = /^(?:[[{(|>]|\^[([]|[&:!*@][a-z_]+$|--?[a-z][a-z-]*(?:=|$)|[A-Za-z_]+[,)])/;

/** An expression. A random password may hold a bracket too, but does not begin with a readable name. */
export function isCode(value: string): boolean {
  if (SYNTAX.test(value)) return true;
  const name = (CALL.exec(value) ?? MEMBER.exec(value))?.[0];
  return name !== undefined && !(/\d/.test(name) && isRandom(name));
}

/** A path or an address: where a secret is kept, or is sent. */
export const isLocation = (value: string): boolean =>
  /^(?:~\/|\.{1,2}\/|\/[a-z.][a-z\d_.-]*(?:\/|$)|[A-Za-z]:\\|[a-z]{2,12}:\/\/|classpath:)|@[a-z\d.-]{1,64}\.(?:com|cn|org|net)$|\.(?:pem|key|crt|json|ya?ml|txt|jks|p12|[jt]sx?|py)$/.test(
    value,
  );

const COMMON_WORDS = [
  "string|bytes|number|integer|bool(?:ean)?|text|(?:var)?char|object|unknown|null|none|undefined|true|false|await",
  "required|optional|empty|blank|invalid|incorrect|wrong|expired|missing|hidden|hashed|encrypted|masked|plain(?:text)?",
  "default|enabled?|disabled?|value|input|hash|same|unchanged|failed|error|denied|reset|bearer|basic|[bs]crypt",
];
const TECHNICAL_NAMES = [
  String.raw`(?:sha|md|aes|rsa|des|sm|hs|rs|es|ed|pkcs|pbkdf|argon|base|utf|oauth|tls|u?int|http|win(?:dows)?)[-_]?\d{1,5}(?:[-_]?[a-z]{1,3}\d?)?`,
  String.raw`(?:ora|err(?:or)?|cve)-?[\d-]+|v?\d{1,4}(?:[-~/.:]\d{1,3}){1,3}\+?|[\d.]+%|[a-z]+(?:error|exception)`,
];
const ORDINARY = new RegExp(`^(?:${[...COMMON_WORDS, ...TECHNICAL_NAMES].join("|")})[!?]?$`, "i");

/** What people say about secrets: a type, a state, an algorithm, a range of lengths, a date, an error's name. */
export const isOrdinary = (value: string): boolean => ORDINARY.test(value);

/** Letters with digits or symbols, as password rules demand. */
export const isMixed = (value: string): boolean => /[a-z]/i.test(value) && /\d|[@#$%^&*]|!.|^[A-Z]\w+!$/.test(value);

/** A message or a validation rule, which programs keep under the name of the field that it is about. */
export const isMessage = (value: string): boolean =>
  /^["']?[\s,+)]|[^ -~]|^(?:required|nullable|sometimes)\||: ?$/.test(value) ||
  (value.includes(" ") &&
    /\b(?:must|should|is|are|not|the|a|your|enter|too|least|required|invalid|password)\b/i.test(value));
