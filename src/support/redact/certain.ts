// Shapes that are a secret wherever they stand. Only these are taken out of what a model wrote.
import type { Rule } from "./rule.ts";
import { isRandom } from "./values.ts";

const raw = String.raw;

/** Many of these prefixes and lengths are facts from secretlint's recommended rules. */
const PREFIXED_KEYS = [
  raw`sk-[\w-]{12,}`,
  raw`(?:AKIA|ASIA)[A-Z\d]{16}`,
  raw`(?:LTAI|AKLT|AKTP|AKID|AIza)[\w-]{12,}`,
  raw`(?:gh[pousr]|npm|hf|gsk|[sr]k_(?:live|test)|whsec|lin_api|ntn|shp(?:pa|ca|at|ss)|glsa|vc[piark])_[A-Za-z\d]{16}\w*`,
  raw`(?:github_pat|dckr_pat|figd)_[\w-]{20,}`,
  raw`(?:glc_|ops_ey)[\w+/=]{32,}`,
  raw`(?:xox[a-z]|xapp|glpat|GOCSPX)-[\w-]{10,}`,
  raw`(?:hv[sbr]\.|pypi-AgE|ya29\.)[\w-]{24,}`,
  raw`SG\.[\w-]{22}\.[\w-]{43}`,
  raw`dapi[\da-f]{32}`,
  raw`SEC[\da-f]{64}`,
  raw`bce-v3/[\w/-]{32,}`,
  raw`\d{8,10}:AA[\w-]{33}`,
  // Feishu's tenant, user, app and refresh tokens.
  raw`(?<![_.-])(?:t|u|a|ur)-[\w.]{23,512}\w`,
];

/** How manuals, and so models, write a key that is none. */
const SAMPLE = /[xX]{6}|EXAMPLE|example|YOUR|your|^(?=.{0,24}$).*(?:1234567|abcdefg)/;
/** A payload whose subject is 1234567890: the token that introductions to JWT print. */
const SAMPLE_JWT = ".eyJzdWIiOiIxMjM0NTY3ODkw";

const PREFIX = /^[a-z]{1,8}[-_](?:[a-z]{2,8}\d{0,2}[-_]){0,2}/;
/** A random key can read as words by chance, but a name is seldom this long without a break. */
const UNBROKEN = /^sk-[A-Za-z]{16}|^[A-Z\d]{20}$|(?=[A-Za-z]{0,19}\d)[A-Za-z\d]{20}/;

const isKey = (value: string): boolean =>
  !SAMPLE.test(value) && (UNBROKEN.test(value.slice(0, 64)) || isRandom(value.replace(PREFIX, "")));

export const CERTAIN_RULES: Rule[] = [
  {
    shape: "private_key",
    // If the END line is missing, the match ends where the text stops looking like a key.
    pattern:
      /-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){0,16384}-----END [A-Z\d ]{0,40}-----|(?:(?:\s|\\[rn]){0,80}(?:(?:Proc-Type|DEK-Info|Version): [^\n]{0,80}|[A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]+(?=\n|$))){0,400})/g,
    isSecret: ({ value }) => /(?<![A-Za-z\d+/])[A-Za-z\d+/]{32}/.test(value),
  },
  {
    shape: "jwt",
    pattern: /eyJ(?<![\w-]...)[\w-]{6,}\.[\w-]{2,}\.[\w-]*(?:\.[\w-]+){0,2}/g,
    isSecret: ({ value }) => !value.includes(SAMPLE_JWT),
  },
  {
    shape: "vendor_key",
    pattern: new RegExp(`(?<![A-Za-z0-9])(?:${PREFIXED_KEYS.join("|")})`, "g"),
    isSecret: ({ value }) => isKey(value),
  },
  {
    shape: "vendor_key",
    // Whoever has a webhook's address can post with it.
    pattern: /\/(?:bot\/v2\/hook\/|webhook\/send\?key=|services\/T\w{1,40}\/B\w{1,40}\/)(?<value>[\w-]{20,})/g,
    isSecret: ({ value }) => isKey(value),
  },
];
