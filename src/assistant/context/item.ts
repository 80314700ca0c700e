/** One thing that a model may be told beside the question. */
export interface ContextItem {
  /** The `earlier_` ones are the history: for each exchange what was read for it, the question, and the answer. */
  source: "earlier_reading" | "earlier_question" | "earlier_answer" | "memory" | "reading" | "source";
  /** What it is, for the model. */
  label: string;
  text: string;
  /** Whether an advisor may be told it. */
  mayLeave: boolean;
}
