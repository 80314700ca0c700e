// Stored indexes were built by `termsOf` and `tokenOf`: changing either needs a migration that indexes again.

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const PIECES = new RegExp(String.raw`([${UNSPACED}]+)|(?:[^\P{L}${UNSPACED}]|\p{N}){1,64}`, "gu");

/** Lower case and half width, with every character where it was. */
export const fold = (text: string): string =>
  text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0)).toLowerCase();

/** Always a prefix of the word, so that a stem can be looked for in the text. */
const stemOf = (word: string): string => word.replace(/(?<=[a-z]{3})(?:ing|ed|es|(?<!s)s|e)$/, "");

/** A run of characters from a script that puts no spaces between words, or the stem of one word. */
type Piece = string[] | string;

function* piecesOf(text: string): Generator<Piece> {
  for (const [word, run] of fold(text).matchAll(PIECES)) yield run ? [...run] : stemOf(word);
}

const pairsOf = (run: string[]): string[] => run.slice(1).map((character, index) => run[index] + character);

/** What a text can be found by: its words and characters, then its pairs of characters. */
export function everyTermOf(text: string): string[] {
  const singles: string[] = [];
  const pairs: string[] = [];
  for (const piece of piecesOf(text)) {
    if (typeof piece === "string") singles.push(piece);
    else {
      for (const character of piece) singles.push(character);
      for (const pair of pairsOf(piece)) pairs.push(pair);
    }
  }
  return singles.concat(pairs);
}

export const termsOf = (text: string): Set<string> => new Set(everyTermOf(text));

/** The terms that a text must hold to match `query`. */
export function queryTermsOf(query: string): string[] {
  const terms = [...piecesOf(query)].flatMap((piece) =>
    typeof piece === "string" || piece.length === 1 ? piece : pairsOf(piece),
  );
  return [...new Set(terms)];
}

const CHINESE_FILLER =
  /为什么|怎么样|怎么办|是不是|有没有|能不能|什么|怎么|怎样|如何|哪些|哪个|哪里|多少|可以|应该|需要|请问|帮我|告诉|知道|记得|一下|一个|这个|那个|我们|你们|上次|之前|刚才|现在|今天|还是|但是|如果|因为|所以|已经|没有|问题|谢谢|你好|来着|[的了吗呢吧啊呀嘛是在和或我你他她它这那又也都就还很把被给请]/g;
const ENGLISH_FILLER =
  /\b(?:a|about|again|an|and|any|are|as|at|be|but|by|can|could|did|do|does|for|from|get|has|have|hello|help|hi|how|i|if|in|is|it|last|me|my|no|not|of|on|or|our|please|s|should|so|t|tell|thanks|that|the|there|this|to|us|use|was|we|were|what|when|where|which|who|why|will|with|would|you|your)\b/g;

/** What a sentence is about. Each part is a word or a character, given as the terms that would show it in a text. */
export function topicOf(sentence: string): string[][] {
  const content = fold(sentence).replace(CHINESE_FILLER, " ").replace(ENGLISH_FILLER, " ");
  return [...piecesOf(content)].flatMap((piece) => {
    // A word says as much as two characters.
    if (typeof piece === "string") return [[piece], [piece]];
    const pairs = pairsOf(piece);
    return pairs.length === 0 ? [] : piece.map((_, index) => pairs.slice(Math.max(0, index - 1), index + 1));
  });
}

const FIVE_DIGITS = 36 ** 5;

/** In two halves, because `toString` is many times slower for a number beyond 31 bits. */
function inBase36(number: number): string {
  const leading = Math.floor(number / FIVE_DIGITS) | 0;
  const rest = ((number - leading * FIVE_DIGITS) | 0).toString(36);
  return leading === 0 ? rest : leading.toString(36) + rest.padStart(5, "0");
}

/**
 * A 40-bit hash of chat and term. Each chat so has posting lists of its own, whatever other chats hold, and nothing
 * that a user types reaches the FTS5 query syntax.
 */
export function tokenOf(chat: string, term: string): string {
  const key = `${chat} ${term}`;
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < key.length; index++) {
    low = Math.imul(low ^ key.charCodeAt(index), 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ key.charCodeAt(index), 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return inBase36((high >>> 24) * 2 ** 32 + (low >>> 0));
}
