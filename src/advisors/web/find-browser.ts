import { join, resolve } from "node:path";
import type { Settings } from "../../settings/settings.ts";
import { type Phrase, phraseOf } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { findExecutable, isExecutable, variable } from "../cli/find-executable.ts";
import { WEB_ADVISOR_WORDING } from "./wording.ts";

const NAMES = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome"];
const MAC_APPS = ["Google Chrome", "Chromium"].map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe"];

const MISNAMED = phraseOf(WEB_ADVISOR_WORDING, (say) => say.browserMisnamed);
const MISSING = phraseOf(WEB_ADVISOR_WORDING, (say) => say.browserMissing);

const within = (folders: (string | undefined)[], names: string[]): string[] =>
  names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));

/** The browser's path, or a sentence that says how to get one. */
export function findBrowser({
  browser,
  environment,
}: Pick<Settings, "browser" | "environment">): Result<string, Phrase> {
  if (browser) {
    const found = findExecutable(/[\\/]/.test(browser) ? resolve(browser) : browser, environment);
    return found ? ok(found) : fail(MISNAMED);
  }
  const folders = (...names: string[]): (string | undefined)[] => names.map((name) => variable(environment, name));
  const installed = [
    ...within(["/", ...folders("HOME")], MAC_APPS),
    ...within(folders("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"), WINDOWS_APPS),
  ];
  const found = NAMES.map((name) => findExecutable(name, environment)).find(Boolean) ?? installed.find(isExecutable);
  return found ? ok(found) : fail(MISSING);
}
