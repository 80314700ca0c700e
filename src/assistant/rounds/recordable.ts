import { CAPS } from "../../reasoning/records.ts";
import { clip } from "../../support/text.ts";

/** Text as a record takes it: within the cap, and never blank. */
export const recordable = (text: string, cap: number = CAPS.text): string =>
  /[^\s\p{C}]/u.test(text) ? clip(text.trim(), cap) : "…";
