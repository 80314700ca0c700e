import { titledLink } from "../../chat/source-link.ts";
import type { Block } from "../../chat/view.ts";
import { MADE_WORDING } from "../chat-tools/made-wording.ts";
import type { TaskHandle } from "../task/handle.ts";
import { markdown, note } from "./blocks.ts";

const SIGNS = { document: "📄", task: "📋" };

/** The documents and tasks that can be opened, from what Feishu answered and never from the model's words. */
export function madeLinks(handle: TaskHandle): Block[] {
  return (handle.state.made ?? []).flatMap(({ kind, title, url = "", details, done, written }): Block[] => {
    if (!done && written === undefined) return [];
    const state = done ? "" : ` · ${handle.say(MADE_WORDING).unfinished}`;
    return [...markdown(`${SIGNS[kind]} ${titledLink(title, url)}${state}`), ...note(details)];
  });
}
