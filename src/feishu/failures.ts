import type { PlatformFailure } from "../chat/platform.ts";
import { type Phrase, phraseOf } from "../support/language.ts";
import type { CallFailure } from "./codes.ts";
import { CODES, isTemporary } from "./codes.ts";
import { FEISHU_WORDING } from "./wording.ts";

type Sentence = (say: typeof FEISHU_WORDING.en.failure) => string;

const phrase = (sentence: Sentence): Phrase => phraseOf(FEISHU_WORDING, (say) => sentence(say.failure));

export const missingScope = (scope: string): Phrase => phrase((say) => say.missingScope(scope));

const SETUP_CAUSES = ["quota", "address", "botOff"] as const;

/** `im:message`, `docx:document:readonly`: Feishu's message lists the scopes that would do. */
const scopesIn = (message: string): string[] => [
  ...new Set(message.match(/\b[a-z]{2,20}(?::[a-z_]+(?:\.[a-z_]+)*)+/g)),
];

/** `scope` is what the call is known to need; without it, the scopes that Feishu names are given. */
export function explain(failure: CallFailure, scope?: string): PlatformFailure {
  const { code, message, status } = failure;
  const explained = (kind: PlatformFailure["kind"], sentence: Sentence): PlatformFailure => ({
    kind,
    code,
    explanation: phrase(sentence),
  });
  const cause = SETUP_CAUSES.find((name) => CODES[name].has(code));
  if (cause) return explained("setup", (say) => say[cause]);
  if (failure.noToken && !isTemporary(failure)) return explained("setup", (say) => say.credentials);
  const named = scopesIn(message).slice(0, 3).join(" / ");
  if (CODES.scope.has(code)) return explained("setup", (say) => say.missingScope(scope ?? (named || `(${message})`)));
  if (CODES.permission.has(code) && named) return explained("setup", (say) => say.missingScope(named));
  if (status === 413 || CODES.tooLarge.has(code)) return explained("too_large", (say) => say.tooLarge);
  const detail = code ? `${code}: ${message}` : message;
  return isTemporary(failure)
    ? explained("outage", (say) => say.outage(detail))
    : explained("refused", (say) => say.refused(detail));
}
