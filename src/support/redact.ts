export interface Redaction {
  text: string;
  /** The kinds of thing that were removed, each once. */
  shapes: string[];
}

export type Redactor = typeof redact;

const MARK = "[REDACTED]";

interface Shape {
  name: string;
  /** Matches the secret, after an optional group `lead` that stays. */
  pattern: RegExp;
  isSecret?: (value: string, lead: string) => boolean;
}

const raw = String.raw;
const hasDigit = (value: string): boolean => /\d/.test(value);
const looksRandom = (value: string): boolean => hasDigit(value) || /[a-z][A-Z]{2}/.test(value);

const CONTROLS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
  /\x1b\[[\d;?]{0,32}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff]/g;
/** Joiners and variation selectors belong in emoji and in some scripts; after ASCII or Han they can only hide something. */
const STRAY_INVISIBLES = /(?<=[ -~\t\n\p{Script=Han}：＝])(?!\ufe0f\u20e3)\p{Default_Ignorable_Code_Point}+/gu;

const PREFIXED_KEYS = [
  raw`(?:AKIA|ASIA)[A-Z0-9]{16}`,
  raw`(?:LTAI|AKLT|AKTP|AKID|AIza)[\w-]{12,}`,
  raw`(?:gh[pousr]|github_pat|npm|hf|gsk|[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16}\w*`,
  raw`github_pat_\w{20,}`,
  raw`(?:xox[a-z]|xapp|glpat)-[\w-]{10,}`,
].join("|");

const PASSWORD_WORD = raw`pass(?:word|wd|phrase)|(?<![a-z])pwd|(?<=_)pass|密[码碼]|口令`;
const KEY_WORD = raw`secret|token|credential|(?:api|access|secret|private|encrypt(?:ion)?|app|signing|auth|account|master|license)[ _-]?key(?:[_-]?id)?|[密秘][钥鑰]|[金私][钥鑰]|令牌|[凭憑][证證]`;
const ASSIGN = raw`(?:\\?["'\x60]|\*\*)?\]?[ \t]{0,8}(?::=|=>|[:=：＝](?!=)|(?:就?是|(?:设置?|設[置定]?|改|重置)?[为為成])[:：]?|(?<= )is:? )(?:\*\*(?= ))?[ \t]{0,8}`;
/** Visible ASCII up to a quote or a separator; `&` ends it only where another query parameter begins. */
const BARE_VALUE = raw`(?:(?!&\w{1,40}=|[,;](?:\s|$|\w{1,40}=)|\\[n"])[!#-&(-_a-~]){1,4096}`;
const QUOTED_VALUE = raw`(?<=")(?:[^"\\\n]|\\[^"\n]|(?<!\\"[^"]{0,256})\\"){1,512}(?=\\?")|(?<=')[^'\n]{1,512}(?=')`;
const VALUE = `(?:${QUOTED_VALUE}|${BARE_VALUE})`;
/** Rules out a sentence after a colon, as in "Forgot password: click the link". */
const NO_SENTENCE = "(?!(?<=: )[a-z]{1,12} [a-z]{1,12} [a-z])";
const OPENING_QUOTE = raw`(?:\\?["'\x60“「])?`;

const PLACEHOLDER =
  /^(?:\[REDACTED\]|\$\{|\$\(|\$[A-Z_]+$|\$[a-z_]+$|%\w+%?$|\{\{|\{\w*\}|<[^>]*>?$|[*x.…•_-]+$|(?:sk-)?(?:your|xxx|\.\.\.)|[你您]的)/i;
const CODE =
  /^(?:[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*(?:[(<[].*)|[a-z_]+(?:\??\.[A-Za-z_]+)+[!)}\]]*|[[{(|>].*)$/;
const KEYWORD =
  /^(?:string|str|bytes|number|int|bool(?:ean)?|any|text|varchar|null|nil|none|undefined|true|false|yes|no|await|new|required|optional|empty|invalid|incorrect|wrong|expired|missing)\W*$/i;
const NAMES_A_SECRET = /^[A-Za-z_]*(?:password|passwd|pwd|secret|token|key)\d?\W*$/i;

/** Tells a literal from a variable, a type, a call or the next word of a sentence. */
function isAssignedSecret(value: string, lead: string, shortest: number): boolean {
  if (value.length < shortest || PLACEHOLDER.test(value) || KEYWORD.test(value)) return false;
  const isWord = /^[A-Za-z_-]+[.,!?:)}\]]*$/.test(value) && !looksRandom(value);
  if (/["'`“「]$/.test(lead)) return !/^[\s,+)]|^\p{Script=Han}+$/u.test(value);
  if (CODE.test(value) || NAMES_A_SECRET.test(value)) return false;
  if (/ is:? +$/i.test(lead)) return hasDigit(value) && !/^\d{1,3}\W*$/.test(value);
  // `PASSWORD=word`, `password: word` and `--password word` are settings; `password = word` is code.
  return !isWord || !/ :?=>? +$/.test(lead);
}

const isKeyLike = (value: string): boolean => !/\s|^\d+\W*$/.test(value) && (looksRandom(value) || value.length >= 16);

function assignment(word: string): RegExp {
  const flag = raw`--[a-z-]{0,24}(?:${word}) {1,4}(?!-)`;
  const spoken = raw`(?:${word})(?<=[^ -~]) ?(?=[A-Za-z@#!_-]{0,32}\d)`;
  return new RegExp(`(?<lead>(?:(?:${word})${ASSIGN}|${flag}|${spoken})${OPENING_QUOTE})${NO_SENTENCE}${VALUE}`, "gi");
}

const SHAPES: Shape[] = [
  {
    name: "private_key",
    // If the END line is missing, the match ends where the text stops looking like a key.
    pattern:
      /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){0,16384}-----END [A-Z0-9 ]{0,40}-----|(?:(?:\s|\\[rn]){0,80}(?:(?:Proc-Type|DEK-Info|Version): [^\n]{0,80}|[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/=]+(?=\n|$))){0,400})/g,
  },
  { name: "jwt", pattern: /(?<![\w-])eyJ[\w-]{6,}\.[\w-]{2,}\.[\w-]*(?:\.[\w-]+){0,2}/g },
  {
    name: "cookie",
    pattern:
      /(?<lead>\bcookies?["']?[ \t]{0,4}[:：=][ \t]{0,4}["']?|--cookie[ =]["']?)[\w.%-]{1,80}=[!#-&(-:<-~]+(?:; ?[!#-&(-:<-~]+){0,200}/gi,
  },
  { name: "cookie", pattern: /(?<lead>\b(?:j?session_?id|phpsessid|sessdata)=)[\w%.-]{16,}/gi },
  {
    name: "bearer_token",
    pattern:
      /(?<lead>\bauthorization["']?[ \t]{0,4}[:=：][ \t]{0,4}["']?(?:(?:bearer|basic|token) {1,4})?)[\w.~+/=-]{6,}/gi,
    isSecret: (value, lead) =>
      !PLACEHOLDER.test(value) && !CODE.test(value) && (looksRandom(value) || /[a-z] +$/i.test(lead)),
  },
  {
    name: "bearer_token",
    pattern: /(?<lead>\bbearer {1,4})[\w.~+/=-]{8,}/gi,
    isSecret: (value) => looksRandom(value) || value.length >= 24,
  },
  {
    name: "url_password",
    pattern: /(?<lead>:\/\/[^\s/:@]{0,128}:)[^\s/"'<>]{1,256}(?=@[\w[])/g,
    isSecret: (value) => !PLACEHOLDER.test(value),
  },
  { name: "url_password", pattern: /(?<lead>https?:\/\/)[\w.~-]{16,256}(?=@[\w[])/g },
  {
    name: "vendor_key",
    pattern: /(?<![A-Za-z0-9])sk-[\w-]{12,}/g,
    isSecret: (value) => !PLACEHOLDER.test(value) && (looksRandom(value) || /[A-Za-z]{16}/.test(value)),
  },
  { name: "vendor_key", pattern: new RegExp(`(?<![A-Za-z0-9])(?:${PREFIXED_KEYS})`, "g") },
  {
    name: "vendor_key",
    // Feishu's tenant, user, app and refresh tokens.
    pattern: /(?<![\w.-])(?:t|u|a|ur)-[\w.]{23,}\w/g,
    isSecret: hasDigit,
  },
  { name: "vendor_key", pattern: /(?<lead>\/bot\/v2\/hook\/)[\w-]{20,}/g },
  {
    name: "vendor_key",
    // A UUID is a key only where the sentence calls it one.
    pattern:
      /(?<lead>(?:(?<![\w-]|(?:primary|foreign|cache|idempotency|image|file|partition) )key|api[ _-]?key|[密秘金][钥鑰])[^\w\n]{0,12}(?:is\W{1,3})?)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi,
  },
  {
    name: "password",
    pattern:
      /(?<lead>\bmysql\w{0,8} [^\n]{0,120}?(?<= )-p["']?|\bsshpass -p ?["']?|\bredis-cli [^\n]{0,120}?(?<= )-a ["']?|\bcurl [^\n]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,64}:|\bidentified by ["']|<password>)[!#-&(-;=-~]{3,256}/gi,
    isSecret: (value) => !PLACEHOLDER.test(value),
  },
  {
    name: "password",
    pattern: assignment(PASSWORD_WORD),
    isSecret: (value, lead) => !/^pwd\W+$/i.test(lead + value.slice(0, 1)) && isAssignedSecret(value, lead, 4),
  },
  {
    name: "secret",
    // "token" also names paging cursors and document ids, which are not secrets.
    pattern: assignment(
      `(?<!unexpected )(?<!(?:page|next|file|doc|obj|node|folder|sheet|eos|bos|pad)_?)(?:${KEY_WORD})`,
    ),
    isSecret: (value, lead) => isKeyLike(value) && isAssignedSecret(value, lead, 6),
  },
];

function remove(text: string, { pattern, isSecret }: Shape): string {
  // `matchAll` copies its pattern, which costs more than a search that finds nothing.
  if (text.search(pattern) < 0) return text;
  const parts: string[] = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    const lead = match.groups?.lead ?? "";
    if (isSecret?.(match[0].slice(lead.length), lead) === false) continue;
    parts.push(text.slice(end, match.index), lead, MARK);
    end = match.index + match[0].length;
  }
  return parts.join("") + text.slice(end);
}

/**
 * Inserting `[REDACTED]` can create a word boundary that exposes another secret, so passes repeat until nothing
 * changes.
 */
const MOST_PASSES = 6;

function redactShapes(original: string, shapes: Shape[]): Redaction {
  const found = new Set<string>();
  const lines = original.replace(/\r\n?/g, "\n");
  let text = lines.replace(CONTROLS, "").replace(STRAY_INVISIBLES, "");
  if (text !== lines) found.add("control_characters");
  for (let pass = 0, before = ""; pass < MOST_PASSES && text !== before; pass++) {
    before = text;
    for (const shape of shapes) {
      const next = remove(text, shape);
      if (next !== text) found.add(shape.name);
      text = next;
    }
  }
  return { text, shapes: [...found] };
}

/** Replaces whatever has the shape of a secret with `[REDACTED]`, and drops control characters. */
export function redact(text: string): Redaction {
  return redactShapes(text, SHAPES);
}

/** A shorter value is a placeholder such as `none`, and removing it would damage ordinary words. */
const SHORTEST_KNOWN_SECRET = 8;

/** Like `redact`, and also removes the given secrets whatever their shape, as written or as escaped in a URL or JSON. */
export function createRedactor(knownSecrets: string[]): Redactor {
  const literals = knownSecrets
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_KNOWN_SECRET && !MARK.includes(secret))
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), secret.replace(/[ -~]+/g, encodeURIComponent)])
    .sort((a, b) => b.length - a.length)
    .map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (literals.length === 0) return redact;
  const shapes = [{ name: "configured_secret", pattern: new RegExp(literals.join("|"), "g") }, ...SHAPES];
  return (text) => redactShapes(text, shapes);
}
