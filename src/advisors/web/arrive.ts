import { fail, ok, type Result } from "../../support/result.ts";
import { changed, INTERRUPTED, identify, type Setback, walled } from "./setback.ts";
import { isUsable, MAX_LOOKS, type Snapshot, type Tab } from "./tab.ts";

/** After the input box appears, how many more looks to wait for the login and the conversation's history to load. */
const GRACE_LOOKS = 12;

/** Opens the conversation at `path`, or else an empty one. */
export async function visit({ page, site }: Tab, path: string | undefined): Promise<Result<undefined, Setback>> {
  const address = new URL(site.url);
  if (path) Object.assign(address, { pathname: path, search: site.reopen ?? "" });
  const status = (await page.goto(address.href, { waitUntil: "domcontentloaded" }))?.status() ?? 200;
  if (status === 429) return fail({ kind: "rate_limited", detail: "The site answered HTTP 429." });
  return status >= 500 ? fail({ kind: "overloaded", detail: `The site answered HTTP ${status}.` }) : ok(undefined);
}

/** Waits until the page is ready for a question, trying the stored login first. */
export async function settle(tab: Tab, hasHistory: boolean, signal: AbortSignal): Promise<Result<Snapshot, Setback>> {
  let last: Snapshot | undefined;
  let grace = GRACE_LOOKS;
  for await (const snapshot of tab.looks(signal, MAX_LOOKS)) {
    last = snapshot;
    if (snapshot.invalid) {
      const detail = `The site ${tab.site.id} in the catalogue has a selector that is not valid CSS: ${snapshot.invalid}`;
      return fail({ kind: "unavailable", detail });
    }
    if (snapshot.wall) return identify(tab, snapshot.wall.kind, signal);
    if (snapshot.typed === undefined) continue;
    grace--;
    if (isUsable(snapshot) && (!hasHistory || snapshot.begun || grace < 0)) return ok(snapshot);
    // Opens the login dialog, which may show a QR code that an owner can scan from the chat.
    if (!snapshot.signedIn && grace === GRACE_LOOKS / 2) await tab.click("signin").catch(() => {});
    if (grace < -GRACE_LOOKS) break;
  }
  if (!last || tab.closed) return INTERRUPTED;
  return last.signedIn ? changed(tab.site, "input", "its page has no box to type in") : walled("login");
}
