/** A model loops once this many characters in a row are one passage over and over. No answer worth reading is. */
const LOOP_CHARACTERS = 16_000;
const LONGEST_PASSAGE = LOOP_CHARACTERS / 4;
const CHECK_EVERY = 2000;

/**
 * The length of the shortest passage that `text` consists of, by the prefix function of Knuth, Morris and Pratt.
 * Undefined if that is longer than a loop's, which shows early in most texts.
 */
function periodOf(text: string): number | undefined {
  const border = new Uint16Array(text.length);
  let length = 0;
  for (let at = 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    while (length > 0 && code !== text.charCodeAt(length)) length = border[length - 1] ?? 0;
    if (code === text.charCodeAt(length)) length++;
    if (at + 1 - length > LONGEST_PASSAGE) return undefined;
    border[at] = length;
  }
  return text.length - length;
}

/** Notices a model that has begun to repeat itself exactly, whatever the chunks that it writes in. */
export class LoopWatch {
  /** The length of the repeated passage, once there is a loop. */
  period?: number;
  #checked = "";
  #unchecked = "";

  add(chunk: string): void {
    this.#unchecked += chunk;
    while (this.period === undefined && this.#unchecked.length >= CHECK_EVERY) {
      this.#checked = (this.#checked + this.#unchecked.slice(0, CHECK_EVERY)).slice(-LOOP_CHARACTERS);
      this.#unchecked = this.#unchecked.slice(CHECK_EVERY);
      if (this.#checked.length === LOOP_CHARACTERS) this.period = periodOf(this.#checked);
    }
  }

  /** `text` up to where the passage first comes again. */
  withoutLoop(text: string): string {
    const { period } = this;
    if (period === undefined) return text;
    let start = text.indexOf(this.#checked.slice(0, 2 * LONGEST_PASSAGE));
    if (start < 0) return text.slice(0, LOOP_CHARACTERS);
    while (start > 0 && text[start - 1] === text[start - 1 + period]) start--;
    return text.slice(0, start + period).replace(/[\ud800-\udbff]$/, "");
  }
}
