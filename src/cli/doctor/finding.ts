/** `fail` stops the bot or a part that is switched on. `warn` costs a feature. `skip` was not checked. */
export interface Finding {
  verdict: "ok" | "warn" | "fail" | "skip";
  subject: string;
  /** For `warn` and `fail`, it ends with the remedy. */
  text: string;
  /** Stands for `text` in a report, where `text` holds what no pattern could recognise as private. */
  publicText?: string;
}

export const finding = (verdict: Finding["verdict"], subject: string, text: string): Finding => ({
  verdict,
  subject,
  text,
});

export const isFailure = ({ verdict }: Finding): boolean => verdict === "fail";

export const lineOf = ({ verdict, subject, text }: Finding): string =>
  `${(verdict === "fail" ? "FAIL" : verdict).padEnd(5)} ${subject}: ${text}`;
