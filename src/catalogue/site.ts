import { z } from "zod";

const text = z.string().trim().min(1);

/** CSS selectors, tried in order: the first that matches anything is used. A single one need not be in a list. */
const selectors = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(text));
const required = selectors.refine((list) => list.length > 0, "needs at least one CSS selector");

/** A visible element, which must also hold one of `words` if there are any, on a page whose address holds `path`. */
const signal = z.preprocess(
  (value) => (typeof value === "string" ? { css: value } : value),
  z.strictObject({ css: text.default("body"), words: z.array(text).default([]), path: text.optional() }),
);
const signals = z.array(signal).default([]);

export const siteSchema = z.strictObject({
  id: text.regex(/^[a-z0-9][a-z0-9-]*$/, "must be lower-case letters, digits and hyphens"),
  /** Opens an empty conversation. */
  url: z.url({ protocol: /^https?$/ }),
  /** The query that makes an earlier conversation's address load its history. */
  reopen: text.optional(),
  /** Seconds from one answer to the account's next question. */
  pace: z.number().min(0).max(600).default(10),
  input: required,
  /** The send button. If no selector matches, Enter is pressed. */
  send: selectors.default([]),
  /** The user's own bubbles. */
  question: selectors.default([]),
  /** One whole reply of the site's assistant. */
  turn: required,
  /** The answer's own element, inside `turn`. */
  answer: required,
  /** Left out of an answer: thinking, tool calls. Every one of these applies. */
  skip: selectors.default([]),
  /** Shown while an answer is being written; clicking it stops that. */
  generating: required,
  /** Any one of these cookies or localStorage keys means logged in. With none named, a guest may ask. */
  session: z.strictObject({ cookies: z.array(text).default([]), storage: z.array(text).default([]) }).prefault({}),
  /** What a guest clicks to bring up the login wall. */
  signin: signals,
  challenges: z
    .strictObject({ qr: signals, sms: signals, login: signals, picture: signals, puzzle: signals })
    .prefault({}),
  /** The button that submits a typed code in a challenge. If none matches, Enter is pressed. */
  confirm: signals,
});

export type Site = z.infer<typeof siteSchema>;
export type Signal = z.infer<typeof signal>;
