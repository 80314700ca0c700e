// A server that lacks a parser for its model leaves the model's thinking and tool calls in the text of the answer.
import type { Gradual } from "../support/gradual.ts";

const NAME = String.raw`(?:[\w.-]{1,24}[:_]|ant)?(?:think(?:ing)?|thoughts?|reasoning|reflection|scratchpad|monologue|思考)(?:_\w{1,60})?`;

const anyOf = (...patterns: string[]): string => patterns.join("|");

const OPENS_THINKING = new RegExp(
  `^(?:${anyOf(
    `<${NAME}>`,
    "◁think▷",
    String.raw`\[THINK\]`,
    String.raw`<\|(?:begin_of_thought|start_thinking)\|>`,
    String.raw`<\|channel>thought`,
    String.raw`<\|channel\|>analysis`,
  )})`,
  "i",
);

const CLOSING = anyOf(
  `</${NAME}>`,
  "◁/think▷",
  String.raw`\[/THINK\]`,
  String.raw`<\|(?:end_of_thought|end_thinking)\|>`,
  String.raw`<channel\|>`,
  String.raw`<\|channel\|>final<\|message\|>`,
);
const CLOSES_THINKING = new RegExp(`^(?:${CLOSING})`, "i");
/** One between backticks is the thinking talking about the tag. */
const NEXT_CLOSING = new RegExp(`(?<!\`)(?:${CLOSING})|(?:${CLOSING})(?=[^\`])`, "gi");

/** Tokens that wrap or end an answer, and say nothing. */
const WRAPPER =
  /^<[|｜](?:(?:begin|end)_of_(?:box|solution)|(?:start|end)_response|im_end|eot_id|return|end▁of▁sentence)[|｜]>/i;

/** Tokens that no prose holds. */
const CALL_TOKEN =
  /^(?:<\/?\s?[|｜\s]{1,4}DSML|<[|｜](?:tool[_▁]call|python_tag|function_?call|channel\|>commentary)|\[TOOL_CALLS\])/i;
/** Tags that prose may also name, so they count only with `CALL_BODY` after them. */
const CALL_TAG =
  /^(?:<(?:\w{1,16}:)?(?:tool_(?:calls?|use|code)|function_calls?)>|<(?:\w{1,16}:)?invoke name="[^"\n]{1,80}">|<function=[\w.-]{1,80}>|\[TOOL_(?:CALL|REQUEST)\])/i;
const CALL_BODY = /^\s*(?:[{<[]|```|[\w.-]+\s*[<({]|$)/;

const STEP_CHARACTERS = 2000;

/** No tag is longer, so a text is never held back by more than this. */
const LONGEST_TAG = 160;
const UNFINISHED_TAG = /^(?:<(?:[\w/|｜▁:=".思考-][\w/|｜▁:=". 思考-]*| [|｜ ]*\w{0,3})?|\[\/?[A-Z_]*|◁\/?[a-z]*)$/;

/**
 * Parts what a model writes into answer, thinking and tool-call markup, whatever the chunks it comes in. A tag in a code
 * span or block is the answer talking about that tag.
 */
export class WrittenText {
  /** The answer so far, without anything that may yet turn out to be a tag. */
  answer = "";
  thinking = "";
  /** From the first tool call on: whatever follows one was written without its result. */
  markup = "";
  /** Thinking ended that no tag had opened: some chat templates write the opening tag themselves. */
  beganInThinking = false;
  #unread = "";
  /** The open thinking's tag, and where in `thinking` it began. */
  #open?: { tag: string; at: number };
  #namedOpening = false;
  /** The answer has shown a tag as code, so one in the middle of a line is more talk about it. */
  #quotedTag = false;
  /** The answer as it stood before a needless closing tag. */
  #beforeStrayTag = "";
  #blank = true;
  #lineBlank = true;
  #previous = "";
  #fence = 0;
  #span = 0;

  add(chunk: string): void {
    this.#unread += chunk;
    this.#read(false);
  }

  /** For a chunk that may be a whole answer. */
  *addGradually(chunk: string): Gradual<void> {
    for (let at = 0; at < chunk.length; at += STEP_CHARACTERS) {
      this.add(chunk.slice(at, at + STEP_CHARACTERS));
      yield;
    }
  }

  end(): void {
    this.#read(true);
    // A tag in the middle of an answer that nothing closes was part of the answer.
    if (this.#open && !this.#blank) this.answer += this.#open.tag + this.thinking.slice(this.#open.at);
    if (this.#blank) this.answer = this.#beforeStrayTag;
    this.#open = undefined;
  }

  #read(isLast: boolean): void {
    while (this.#unread) {
      const taken = this.#take(this.#unread, isLast);
      if (taken === 0) return;
      this.#unread = this.#unread.slice(taken);
    }
  }

  /** Returns how many characters it has dealt with: none if it must see more first. */
  #take(text: string, isLast: boolean): number {
    if (this.markup) return this.#takeMarkup(text);
    if (this.#open) return this.#takeThinking(text, isLast);
    const plain = text.search(/[<[◁`\n]/);
    if (plain !== 0) return this.#show(plain < 0 ? text : text.slice(0, plain));
    if (text[0] === "`") return this.#takeBackticks(text, isLast);
    if (text[0] === "\n") return this.#show(/^\n+/.exec(text)?.[0] ?? "\n");
    const ahead = text.slice(0, LONGEST_TAG);
    return this.#takeTag(ahead, !isLast && ahead.length < LONGEST_TAG) ?? this.#show(text.charAt(0));
  }

  #takeMarkup(text: string): number {
    this.markup += text;
    return text.length;
  }

  #takeThinking(text: string, isLast: boolean): number {
    NEXT_CLOSING.lastIndex = 1;
    const closing = NEXT_CLOSING.exec((this.#previous || " ") + text);
    const length = closing ? closing.index - 1 : Math.max(0, text.length - (isLast ? 0 : LONGEST_TAG));
    if (length > 0) this.#previous = text.charAt(length - 1);
    this.thinking += text.slice(0, length);
    if (closing) this.#open = undefined;
    return length + (closing?.[0].length ?? 0);
  }

  #takeBackticks(text: string, isLast: boolean): number {
    const ticks = /^`{1,20}/.exec(text)?.[0] ?? "`";
    if (ticks === text && !isLast) return 0;
    const { length } = ticks;
    if (this.#fence) this.#fence = length >= this.#fence ? 0 : this.#fence;
    else if (this.#lineBlank && length >= 3) this.#fence = length;
    else if (this.#span === 0) this.#span = length;
    else if (this.#span === length) this.#span = 0;
    return this.#show(ticks);
  }

  /** Undefined if `text` does not begin with a tag that counts. */
  #takeTag(text: string, mayGrow: boolean): number | undefined {
    const mayBeTag = mayGrow && (UNFINISHED_TAG.test(text) || /^<\|channel\|?>[\w<|]*$/.test(text));
    if (this.#fence || this.#span) {
      this.#quotedTag ||= [OPENS_THINKING, CLOSES_THINKING, CALL_TOKEN].some((tag) => tag.test(text));
      return mayBeTag ? 0 : undefined;
    }
    if (CALL_TOKEN.test(text)) return this.#quotedTag && !this.#lineBlank ? undefined : this.#takeMarkup(text);
    const call = CALL_TAG.exec(text)?.[0];
    if (call) {
      const body = text.slice(call.length);
      if (mayGrow && /^\s*(?:[\w.-]*\s*|`{1,2})$/.test(body)) return 0;
      return CALL_BODY.test(body) ? this.#takeMarkup(text) : undefined;
    }
    const opening = OPENS_THINKING.exec(text)?.[0];
    if (opening) return this.#takeOpening(opening);
    const closing = CLOSES_THINKING.exec(text)?.[0];
    if (closing) return mayGrow && closing === text ? 0 : this.#takeClosing(closing, text.charAt(closing.length));
    return WRAPPER.exec(text)?.[0].length ?? (mayBeTag ? 0 : undefined);
  }

  #takeOpening(tag: string): number | undefined {
    const counts = this.#blank || (this.#lineBlank && /think/i.test(tag));
    if (counts) this.#open = { tag, at: this.thinking.length };
    else this.#namedOpening = true;
    return counts ? tag.length : undefined;
  }

  #takeClosing(tag: string, next: string): number | undefined {
    const inSentence = !this.#lineBlank && (this.#quotedTag || (/[ "'“「（(]/.test(this.#previous) && next !== "\n"));
    if (this.#namedOpening || inSentence) return undefined;
    if (this.thinking) this.#beforeStrayTag = this.answer;
    else this.beganInThinking = !this.#blank;
    this.thinking += this.answer;
    this.answer = "";
    this.#blank = true;
    this.#lineBlank = true;
    return tag.length;
  }

  #show(text: string): number {
    const endsLine = text[0] === "\n";
    if (endsLine) {
      this.#span = 0;
      this.#lineBlank = true;
    } else if (text.trim()) {
      this.#blank = false;
      this.#lineBlank = false;
    }
    this.answer = this.#blank && endsLine ? "" : this.answer + text;
    this.#previous = text.slice(-1);
    return text.length;
  }
}

export function* readWritten(text: string): Gradual<WrittenText> {
  const written = new WrittenText();
  yield* written.addGradually(text);
  written.end();
  return written;
}
