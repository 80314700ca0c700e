import type { Language } from "../support/language.ts";
import type { Destination } from "./outbox.ts";

/** Whose task a piece of work is for. */
export interface Asker {
  task: string;
  chat: string;
  user: string;
  /** Where to say things to them. Absent when nobody reads the task's answer, as in an evaluation. */
  to?: Destination;
  language: Language;
}
