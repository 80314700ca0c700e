import type { Site } from "../../catalogue/site.ts";
import { type Clock, sleep } from "../../support/clock.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import type { Release } from "../../support/slots.ts";
import { visit } from "./arrive.ts";
import { findBrowser } from "./find-browser.ts";
import { launch, reasonOf, type WebOptions } from "./launch.ts";
import { Profile } from "./profile.ts";
import { isUsable, Tab, unlessAborted } from "./tab.ts";
import { TERMS } from "./terms.ts";

export interface LoginOptions extends WebOptions {
  catalogue: { sites: Site[] };
  shared: { forgive(advisor: string, status: "needs_human"): Promise<void> };
  /** Prints a line for the person. */
  say(line: string): void;
  signal: AbortSignal;
}

const RETRY_MS = 100;

/** Long enough for a site to finish its redirects and store its session. */
const SETTLED_LOOKS = 12;

const hasDisplay = ({ environment }: WebOptions["settings"]): boolean =>
  ["darwin", "win32"].includes(process.platform) || Boolean(environment.DISPLAY ?? environment.WAYLAND_DISPLAY);

async function keepTrying(
  lock: () => Release | undefined,
  tries: number,
  { clock, signal }: { clock: Clock; signal: AbortSignal },
): Promise<Release | undefined> {
  for (let left = tries; left > 0; left--) {
    const release = lock();
    if (release || !(await sleep(clock, RETRY_MS, signal))) return release;
  }
  return undefined;
}

/** Whether the site was usable when the window closed. It closes itself once a person has passed something. */
async function watch(tab: Tab, { say, signal }: LoginOptions): Promise<boolean> {
  let wasBlocked = false;
  let usableLooks = 0;
  for await (const snapshot of tab.looks(signal)) {
    wasBlocked ||= snapshot.wall !== undefined || (!snapshot.signedIn && snapshot.typed !== undefined);
    usableLooks = isUsable(snapshot) ? usableLooks + 1 : 0;
    if (usableLooks !== SETTLED_LOOKS) continue;
    if (wasBlocked) break;
    say("You are logged in. If the bot met a captcha, send a message to bring it up. Otherwise close the window.");
  }
  return usableLooks > 0;
}

async function openWindow(site: Site, profile: Profile, options: LoginOptions): Promise<boolean> {
  const browser = await launch(options, profile, true);
  try {
    const tab = new Tab(browser.pages()[0] ?? (await browser.newPage()), site, options.clock);
    options.say(`Opening ${site.url}. Log in there, and pass any captcha; the window then closes by itself.`);
    await unlessAborted(options.signal, visit(tab, undefined));
    return await watch(tab, options);
  } finally {
    await browser.close();
  }
}

/** Opens a visible window on a web advisor's profile, which a running bot gives up meanwhile. Returns a sentence. */
export async function login(advisor: string, options: LoginOptions): Promise<Result<string, string>> {
  const { catalogue, settings, shared, say } = options;
  const site = catalogue.sites.find(({ id }) => id === advisor.trim().toLowerCase());
  if (!site) return fail(`That is no web advisor. Choose from ${catalogue.sites.map(({ id }) => id).join(", ")}.`);
  const browser = findBrowser(settings);
  if (!browser.ok) return fail(browser.error.en);
  if (!hasDisplay(settings)) {
    return fail(
      "There is no display to open a window on. Run this in a desktop session or over ssh -X, or run the web advisors on a desktop and link that instance through XIAREN_PEERS.",
    );
  }
  say(TERMS);
  const profile = new Profile(settings.home, site.id);
  const locks: (Release | undefined)[] = [];
  try {
    // Retried, because the bot takes this lock for an instant whenever it checks for a login window.
    locks.push(await keepTrying(() => profile.lock("window"), 10, options));
    if (!locks[0]) return fail(`A login window for ${site.id} is open already. Use that one, or close it first.`);
    locks.push(await keepTrying(() => profile.lock("browser"), 600, options));
    if (!locks[1]) return fail(`The bot has not given up the profile of ${site.id}. Stop the bot and try again.`);
    if (!(await openWindow(site, profile, options))) {
      return fail(`The window closed before ${site.id} was ready for questions. Run this again and finish the login.`);
    }
  } catch (error) {
    return fail(`The window for ${site.id} could not be used: ${reasonOf(error)}`);
  } finally {
    for (const release of locks) release?.();
  }
  // After the locks are released, because a waiting question resumes at once and needs the profile.
  profile.noteLogin();
  await shared.forgive(site.id, "needs_human");
  return ok(`${site.id} is ready for questions.`);
}
