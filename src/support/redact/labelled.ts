// A label, a link and a value: `password: …`, `密钥是…`. The label says where to look, and the value decides.
import type { Candidate, Rule } from "./rule.ts";
import {
  isCode,
  isLocation,
  isMessage,
  isMixed,
  isName,
  isOrdinary,
  isPlaceholder,
  isRandom,
  namesSecret,
} from "./values.ts";

const raw = String.raw;

const SUFFIX = raw`(?:[ _.-]?id|[_.-](?:base|data|prod|dev|test|old|new)|_?\d)?`;
const LABEL_END = raw`(?:\\?["'\x60]|\*\*)?\]?(?: ?[(（][^()（）\n"']{1,16}[)）])?`;
const SPACES = "[ \\t]{0,16}";

/** The ways in which a label is tied to its value. The first that fits is taken. */
const LINKS = {
  paired: raw`["']?,?\s{1,40}["']?value["']? ?[:=] ?|</(?:name|key)>\s{0,40}<(?:value|string)>`,
  element: raw`"?>(?:<!\[CDATA\[)?(?=[^<>\s]{4,256}(?:</|\]\]>))`,
  below: raw`${LABEL_END} ?(?:[:：](?: [|>]-?)?)? {0,2}\n\s{0,40}`,
  assigned: raw`${LABEL_END}(?:: ?&?str(?:ing)?(?= ?=))?${SPACES}(?::=|=>|[:=：＝](?!=))(?:\*\*(?= ))?${SPACES}`,
  spoken: raw`${LABEL_END}(?: ?(?:[刚剛已被也都还還就]|已[经經]|好像|应该){0,2}(?:是|(?:[设設][置定]?|修?改|[换換]|重置)?[为為成]了?)[:：]? ?|(?: (?:for|of)(?: [\w-]{1,16}){1,3})? (?:is|was|to):? )`,
  argument: raw`(?:["'], ?|\()(?=["'])`,
  beside: raw`[ \t]{1,8}(?:\| {1,8})?|(?<=[^ -~])`,
};

const QUOTE = raw`\\?["'\x60“「]`;
const QUOTED = raw`(?<=")(?:[^"\\\n]|\\[^"\n]|(?<!\\"[^"]{0,256})\\"){1,512}(?=\\?")|(?<=')[^'\n]{1,512}(?=')`;
/** Visible ASCII up to a quote, a closing tag, a mention or the next parameter, less the punctuation at its end. */
const BARE = raw`(?:(?![&,;]\w{1,40}=|\\[n"]|</|\]\]>|@_user_|@_all)[!#-&(-_a-~]){4,4096}(?<![.,;:)\]}])`;

function labelled(words: string): RegExp {
  const links = Object.entries(LINKS).map(([name, link]) => `(?<${name}>${link})`);
  return new RegExp(
    `(?<word>${words})${SUFFIX}(?:${links.join("|")})(?<quote>${QUOTE})?(?<value>${QUOTED}|${BARE})`,
    "gi",
  );
}

/** The label with what is joined to its front: `DB_PASSWORD`, `--api-key`. */
function nameOf({ before, parts }: Candidate): string {
  let start = before.length;
  while (start > 0 && before.length - start < 40 && /[\w.-]/.test(before.charAt(start - 1))) start--;
  return before.slice(start) + parts.word;
}

const isEnvironmentVariable = (candidate: Candidate): boolean =>
  candidate.parts.assigned === "=" && /^[A-Z\d_]+$/.test(nameOf(candidate));

const TAKES_A_VALUE = /^--?[a-z]|^(?:requirepass|masterauth|auth_pass|rootpw|bindpw)$/i;

/** Whether the syntax says that a value follows. Mere nearness asks more of the value. */
function isStated(candidate: Candidate): boolean {
  const { below, argument, beside, quote } = candidate.parts;
  if (beside !== undefined) {
    const isSql = quote === "'" && /\b(?:user|role) /i.test(candidate.before);
    return isSql || candidate.before.startsWith("ENV ") || TAKES_A_VALUE.test(nameOf(candidate));
  }
  if (argument !== undefined)
    return /(?:\bset|define\(.|Property\(.|put\(.)[\w.]{0,40}$/.test(candidate.before.slice(-60));
  return below === undefined;
}

/** In Vue and Angular, the quoted value of such an attribute is an expression. */
const TEMPLATE_BINDING = /(?:v-[a-z]+:| :| \[)[\w-]*$/;

function couldBeSecret(candidate: Candidate): boolean {
  const { value, before, after, parts } = candidate;
  if (value.length < 4 || isPlaceholder(value) || isOrdinary(value) || namesSecret(value)) return false;
  if (parts.quote && (isMessage(value) || TEMPLATE_BINDING.test(before.slice(-16)))) return false;
  if (!parts.quote && isCode(value) && !(isEnvironmentVariable(candidate) && isRandom(value))) return false;
  // The line below a label may be the next field instead.
  if (parts.below !== undefined && (!/^["'`]? *(?:\n|$)/.test(after) || /^\w+=[^=]/.test(value))) return false;
  return !isLocation(value);
}

/** "pass" ends many words, and in nginx names where requests go. */
const NO_PASSWORD = /^(?:by|com|sur|over|under|tres|encom|low|high|multi|render|(?:proxy|fastcgi|uwsgi|grpc)_)pass$/i;
const COUNTED = /^ ?(?:[位个個次天年秒]|字符|char|digit|bit|byte|time|day)/;
const SETTING_ENDS = /^(?: *(?:\n|$)|&|;\w| +[#-]| \w+=|[，；]| +[^ -~]{1,4}[:：])/;

/** A plain word is a password only where it can be neither a variable nor part of a sentence. */
function isWordSet(candidate: Candidate): boolean {
  const { value, before, after, parts } = candidate;
  if (isEnvironmentVariable(candidate)) return true;
  if (/^[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+$|^(?:[A-Z][a-z]+){2,}$|^[A-Z_]+$|[^A-Za-z]/.test(value)) return false;
  if (parts.spoken)
    return !/默[认認]|[a-z] $/.test(before.slice(-8) + parts.spoken) && /^(?:[，。,；\n]|$)/.test(after);
  return parts.assigned === undefined || (!/ :?=|=>/.test(parts.assigned) && SETTING_ENDS.test(after));
}

function isPassword(candidate: Candidate): boolean {
  if (!couldBeSecret(candidate)) return false;
  const { value, after, parts } = candidate;
  const name = nameOf(candidate);
  if (NO_PASSWORD.test(name)) return false;
  const isBarePass = /^pass$/i.test(name);
  // A test runner's verdict.
  if (name === "PASS" && parts.assigned !== "=") return false;
  const stated = isStated(candidate);
  if (/^\d+$/.test(value))
    return !isBarePass && !COUNTED.test(after) && (stated || (value.length >= 6 && value.length <= 10));
  if (!stated) {
    // In a list of field names, the next one follows as an argument would.
    const isField = parts.argument !== undefined && /^[a-z_]+\d?$/.test(value);
    return value.length >= 6 && !isField && !isBarePass && (isMixed(value) || (value.length >= 12 && isRandom(value)));
  }
  if (isMixed(value) || isRandom(value)) return true;
  return !isBarePass && (parts.quote !== undefined || isWordSet(candidate));
}

/** Paging cursors, document ids, public keys and the keys of stored things open nothing. */
const NO_KEY =
  /(?:(?:page|next|continuation|file|doc|obj|node|folder|sheet|wiki|app|unexpected)[ _-]?token|(?:public|pub|primary|foreign|cache|idempotency|image|file|partition|row|object|storage|routing|host|site)[ _-]?key)$/i;
const SURELY_A_KEY =
  /(?:secret|token|credentials?|(?:api|access|secret|private|encrypt(?:ion)?|app|sign(?:ing)?|auth|account|master|license)[ _-]?key|[钥鑰]|令牌)$/i;
const ABOUT_STORAGE = /\b(?:redis|kafka|etcd|s3|oss|gpg|cache|duplicate)\b|缓存|主键/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const ABOUT_A_VENDOR = /api|方舟|火山|我的|\bmy /i;

function isKey(candidate: Candidate): boolean {
  const { value, before, parts } = candidate;
  const label = before.slice(-16) + parts.word;
  if (value.length < 8 || NO_KEY.test(label) || /[\s{]|^0x[\da-f]{40}$|^sha\d+[:-]/i.test(value)) return false;
  if (!couldBeSecret(candidate)) return false;
  if (!SURELY_A_KEY.test(label)) {
    const isBareKey = /^key$/i.test(nameOf(candidate));
    if (isBareKey && (ABOUT_STORAGE.test(before) || /:.*:/.test(value))) return false;
    if (isBareKey && UUID.test(value)) return ABOUT_A_VENDOR.test(before);
    return value.length >= 16 && isRandom(value);
  }
  const isSecretWord = /secret/i.test(label.slice(-11));
  if (!isStated(candidate) && !(isSecretWord && /^\w+\d$/.test(value))) return value.length >= 16 && isRandom(value);
  // People make up signing secrets, so those may read as words.
  if (isSecretWord && (parts.quote || isEnvironmentVariable(candidate))) return true;
  return isRandom(value) || (isMixed(value) && !isName(value));
}

export const LABELLED_RULES: Rule[] = [
  {
    shape: "password",
    pattern: labelled("pass(?:word|wd|phrase|code)?|pwd?|psw|masterauth|密[码碼]|口令|授[权權][码碼]"),
    isSecret: isPassword,
  },
  {
    shape: "secret",
    pattern: labelled(raw`secret|token|credentials?|key|auth|sig|[as]k(?<![a-z]..)|[密秘金私][钥鑰]|令牌|[凭憑][证證]`),
    isSecret: isKey,
  },
];
