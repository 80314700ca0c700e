import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { byteLength } from "../../support/text.ts";
import { toMarkdown } from "./markdown.ts";
import { changed, INTERRUPTED, identify, type Setback, walled } from "./setback.ts";
import { lettersOf, MAX_LOOKS, type Snapshot, type Tab } from "./tab.ts";

/** A question as it was typed, and the page just before. */
export interface Posted {
  text: string;
  before: Snapshot;
}

/** How many unchanged looks mean that an answer is complete: few if the stop control came and went, else many. */
const STEADY_LOOKS = { signalled: 3, unsignalled: 16 };

/** If an answer grows this often with no stop control in sight, a pause cannot be told from its end, so it fails. */
const UNSIGNALLED_GROWTHS = 3;

const isEchoed = (snapshot: Snapshot, { before }: Posted): boolean => snapshot.echoes > before.echoes;

/** Virtual lists drop and redraw replies, so neither an element's identity nor their number says what is new. */
function isNewAnswer(snapshot: Snapshot, posted: Posted): boolean {
  const { answer } = snapshot;
  if (!answer?.text.trim()) return false;
  if (isEchoed(snapshot, posted)) return answer.follows;
  const letters = lettersOf(answer.text);
  return answer.text !== posted.before.answer?.text && (letters === "" || letters !== lettersOf(posted.text));
}

export const isAnswering = (snapshot: Snapshot, posted: Posted): boolean =>
  snapshot.generating || isNewAnswer(snapshot, posted);

export const isTaken = (snapshot: Snapshot, posted: Posted): boolean =>
  isEchoed(snapshot, posted) || isAnswering(snapshot, posted);

/** Stops the site writing. Its stop control may take a moment to appear, and to act. */
export async function stop(tab: Tab, signal: AbortSignal): Promise<void> {
  let clicked = false;
  for await (const snapshot of tab.looks(signal, 6)) {
    if (clicked && !snapshot.generating) return;
    if (snapshot.generating && !clicked) clicked = await tab.click("stop").catch(() => false);
  }
}

/** Puts the question in the box, and checks that all of it is there. */
export async function type(tab: Tab, text: string, signal: AbortSignal): Promise<Result<Posted, Setback>> {
  await tab.use("input", (input) => input.fill(text));
  for await (const before of tab.looks(signal, 8, text)) {
    if (before.wall) return identify(tab, before.wall.kind, signal);
    if (before.generating) return changed(tab.site, "generating", "it seems to be writing before it was asked");
    if (before.typed?.trim() && lettersOf(before.typed) === lettersOf(text)) return ok({ text, before });
  }
  return tab.closed ? INTERRUPTED : changed(tab.site, "input", "its box did not take the whole question");
}

function whyNoAnswer(tab: Tab, snapshot: Snapshot, taken: boolean): Result<never, Setback> {
  if (!snapshot.signedIn) return walled("login");
  if (!taken && snapshot.typed?.trim()) return changed(tab.site, "send", "the question stayed in its box");
  const field = snapshot.replyLength === undefined ? "turn" : "answer";
  return changed(tab.site, field, "no answer can be found on its page (unless it has muted the account)");
}

/** Watches the page until the answer to `posted` is whole, and gives it as Markdown. */
export async function follow(
  tab: Tab,
  posted: Posted,
  report: { taken(snapshot: Snapshot): void; progress(characters: number): void },
  signal: AbortSignal,
): Promise<Result<string, Setback>> {
  let previous = posted.before;
  let [taken, signalled, moved] = [false, false, false];
  let [steady, growths, most] = [0, 0, 0];
  for await (const snapshot of tab.looks(signal, Number.POSITIVE_INFINITY, posted.text)) {
    taken ||= isTaken(snapshot, posted);
    if (taken) report.taken(snapshot);
    if (snapshot.wall) return identify(tab, snapshot.wall.kind, signal);
    signalled ||= snapshot.generating;
    const isNew = isNewAnswer(snapshot, posted);
    // An answer that was seen growing is new even if it ends up as the last one did.
    moved ||= isNew;
    const answer =
      isNew || (moved && snapshot.answer?.text === posted.before.answer?.text) ? snapshot.answer : undefined;
    const altered = snapshot.answer?.text !== previous.answer?.text;
    const length = snapshot.replyLength ?? 0;
    if (taken && length > most && length !== posted.before.replyLength) {
      most = length;
      report.progress(length);
    }
    steady = snapshot.generating || altered || snapshot.replyLength !== previous.replyLength ? 0 : steady + 1;
    previous = snapshot;
    if (answer && byteLength(answer.text) > LIMITS.answerBytes) {
      await stop(tab, signal);
      return fail({ kind: "too_large", detail: "The answer is over the limit of 1 MB." });
    }
    if (answer && altered && !signalled && ++growths === UNSIGNALLED_GROWTHS) {
      return changed(tab.site, "generating", "it writes without a sign of when it has finished");
    }
    if (answer && steady >= STEADY_LOOKS[signalled ? "signalled" : "unsignalled"]) return ok(toMarkdown(answer.html));
    // Half the usual limit, so that the cause is reported before the protocol gives up waiting for a receipt.
    if (steady >= MAX_LOOKS / 2) return whyNoAnswer(tab, snapshot, taken);
  }
  return INTERRUPTED;
}
