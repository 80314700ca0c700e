import { SECOND, sleep } from "../../support/clock.ts";
import type { Challenge } from "../transport.ts";
import type { Account } from "./account.ts";
import { isUsable, type Tab, unlessAborted } from "./tab.ts";

const VERDICT_LOOKS = 20;

/** A dialog may vanish for a moment while it fetches a new picture. */
const STEADY_LOOKS = 3;

async function submit(
  tab: Tab,
  kind: Challenge["kind"],
  code: string,
  signal: AbortSignal,
): ReturnType<Challenge["submit"]> {
  const before = (await tab.look(signal))?.wall;
  if (before?.kind !== kind) return "gone";
  if (!(await tab.use("codeField", (field) => field.fill(code).then(() => true)))) return "gone";
  // Some forms submit themselves at the last character, and their button is gone before it is clicked.
  if (!(await tab.click("confirm").catch(() => true))) await tab.page.keyboard.press("Enter");
  let passed = 0;
  let renewed = 0;
  for await (const { wall } of tab.looks(signal, VERDICT_LOOKS)) {
    passed = wall?.kind === kind ? 0 : passed + 1;
    if (passed === STEADY_LOOKS) return "solved";
    if (passed === 0 && wall?.picture !== before.picture && ++renewed === STEADY_LOOKS) break;
  }
  return tab.closed ? "gone" : "wrong";
}

/** Without a tab, or once the browser was given up to `xiaren login`, only that window can clear the challenge. */
export function openChallenge(account: Account, kind: Challenge["kind"], shownIn?: Tab): Challenge {
  const loginBefore = account.profile.lastLogin();
  let tab = shownIn;
  tab?.hold();
  return {
    kind,
    async picture(signal) {
      // Another kind of challenge, such as a login QR code, must not be shown to this one's readers.
      if (!tab || (await tab.look(signal))?.wall?.kind !== kind) return undefined;
      const shot = tab?.use("challenge", (element) => element.screenshot({ type: "png" }));
      return shot && unlessAborted(signal, shot).catch(() => undefined);
    },
    async submit(code, signal) {
      // The error is discarded, because its message would quote the code.
      return (tab && (await unlessAborted(signal, submit(tab, kind, code, signal)).catch(() => undefined))) ?? "gone";
    },
    async cleared(signal) {
      do {
        if (account.profile.lastLogin() !== loginBefore) return true;
        let steady = 0;
        for await (const snapshot of tab?.looks(signal, STEADY_LOOKS) ?? []) {
          if (!isUsable(snapshot)) break;
          if (++steady === STEADY_LOOKS) return true;
        }
      } while (await sleep(account.options.clock, SECOND, signal));
      return false;
    },
    async dismiss() {
      const held = tab;
      tab = undefined;
      await held?.release();
    },
  };
}
