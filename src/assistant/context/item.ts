/** One thing that a model may be told beside the question. */
export interface ContextItem {
  /**
   * The `earlier_` ones are the history: for each exchange what was read for it, the question, the answer, and what
   * the user said failed. `workings` are tool results that show how the draft answered, as opposed to what it fetched.
   */
  source:
    | "notes"
    | "colleague"
    | "earlier_reading"
    | "earlier_question"
    | "earlier_answer"
    | "earlier_failure"
    | "memory"
    | "reading"
    | "source"
    | "tool_result"
    | "workings"
    | "clock";
  /** What it is, for the model. */
  label: string;
  text: string;
  /** Whether an advisor may be told it. */
  mayLeave: boolean;
}
