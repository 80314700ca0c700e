import { maskPersonalNumbers } from "../../support/redact/personal-numbers.ts";
import type { TaskHandle } from "../task/handle.ts";
import { peopleKnownTo } from "./people.ts";

/** Leaves out the people who were mentioned, personal numbers, and the platform's ids for people, chats and messages. */
export function anonymous(handle: TaskHandle, text: string): string {
  const names = peopleKnownTo(handle).sort((a, b) => b.length - a.length);
  const unnamed = names.reduce((remaining, name) => {
    // A short Latin name such as "Al" is also the start of ordinary words.
    const escaped = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const bare = name.length > 1 ? `|(?<![A-Za-z])${escaped}(?![A-Za-z])` : "";
    return remaining.replace(new RegExp(`@${escaped}${bare}`, "g"), "某位同事");
  }, text);
  return maskPersonalNumbers(unnamed).replace(
    /\b(ou|on|oc|om|omt)_(?=[a-z]{0,40}\d)[0-9a-z]{6,64}\b|\b(ou)_\w{1,64}/g,
    "$1$2_…",
  );
}
