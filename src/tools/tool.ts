import type { Chart } from "../chat/chart.ts";
import type { Attachment } from "../chat/events.ts";
import type { PostContent } from "../chat/outbox.ts";
import type { Spend, ToolOffer, WithinBudget } from "../models/model.ts";
import type { FoundTable } from "../store/tables.ts";
import type { Reading } from "../store/task-state.ts";
import type { Language } from "../support/language.ts";
import type { Result } from "../support/result.ts";
import type { NumberedSource, Source } from "../support/source.ts";
import type { Fault } from "../vocabulary/calls.ts";

/** Who asks, and where. A tool takes these from here, never from its arguments, which the model writes. */
export interface ToolContext {
  chat: string;
  asker: string;
  task: string;
  /** The id of this run, which stays the same when it goes on after a crash. */
  run: string;
  language: Language;
  timeZone: string;
  /** What the user sent or quoted, in the order in which the model was told of it. */
  attachments: Attachment[];
  /** The tables that were read for this task, then those from earlier in its conversation. */
  tables(): FoundTable[];
  /** Names it on the card and to later questions, in place of any with the same label. */
  addReading(reading: Reading): void;
  signal: AbortSignal;
  /** Replies to the asker's message, once for each tool run. */
  deliver(content: Extract<PostContent, { kind: "image" | "file" }>): void;
  /** Puts it in the task's card, in place of any with the same title. False if the card has no room for another. */
  showChart(chart: Chart): boolean;
  withinBudget: WithinBudget;
  /** Call it before the call given to `withinBudget` ends. */
  spend(spend: Spend): void;
  /** How the call to each search provider ended. */
  searched?(provider: string, fault?: Fault): void;
  /** Until `signal` is aborted for lack of time. */
  msLeft(): number;
  /** The text as an advisor would get it: without secrets, people's names and the platform's ids. */
  forOutsiders(text: string): string;
  /** Makes these the task's sources, and gives the numbers by which an answer cites them. */
  number(sources: Source[]): NumberedSource[];
}

export interface ToolFailure {
  /**
   * `setup`: an install, a scope or access is missing. The message says how to add it, and nobody is consulted.
   * `unavailable`: a search could not be made. That is no failed attempt at the job, which goes on without it.
   * `proposed`: nothing was made, and the card asks the asker to confirm it.
   * `unknown`: it may have taken effect, and the message says how to find out.
   */
  kind: "bad_arguments" | "failed" | "setup" | "unavailable" | "proposed" | "unknown";
  message: string;
  /** The scope that the app lacks, if that is the cause. */
  scope?: string;
}

export interface Tool extends ToolOffer {
  /** `reads` may run again after a crash; the others never do. `changes` waits for an owner's approval. */
  effect: "reads" | "delivers" | "changes";
  /** It keeps track of what it has done and repeats none of it, so after a crash it is run again whatever its effect. */
  resumes?: true;
  /** Its results are earlier opinions, so they cannot settle a dispute or validate an answer. */
  returnsOpinions?: true;
  /** Validates `input` itself, and never rejects. The value is the text that the model is shown. */
  run(input: unknown, context: ToolContext): Promise<Result<string, ToolFailure>>;
}

/** The tools that are configured now. */
export type Toolbox = (signal: AbortSignal) => Promise<Tool[]>;
