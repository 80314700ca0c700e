/** `fail` stops the bot or a part that is switched on. `warn` costs a feature. `skip` was not checked. */
export interface Finding {
  verdict: "ok" | "warn" | "fail" | "skip";
  subject: string;
  /** For `warn` and `fail`, it ends with the remedy. */
  text: string;
}

export const finding = (verdict: Finding["verdict"], subject: string, text: string): Finding => ({
  verdict,
  subject,
  text,
});

export const isFailure = ({ verdict }: Finding): boolean => verdict === "fail";
