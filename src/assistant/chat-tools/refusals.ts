// What was asked for and not made is said on the card, since a model may claim success all the same.
import type { Refusal } from "../../store/task-state.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { badArguments, type ToolResult } from "../../tools/define-tool.ts";
import { neverMade } from "../loop/run-evidence.ts";
import type { TaskHandle } from "../task/handle.ts";
import { CHAT_TOOL_WORDING } from "./wording.ts";

const others = ({ state }: TaskHandle, tool: string, title: string): Refusal[] =>
  (state.refusals ?? []).filter((one) => one.tool !== tool || one.title !== title);

/** Belongs inside a transaction. */
export function refuse(handle: TaskHandle, refusal: Refusal): ToolResult {
  handle.patch({ refusals: [...others(handle, refusal.tool, refusal.title), refusal] });
  return badArguments(
    `${refusal.sentence}\nTry again only if the slip was yours: never choose another time or person for the user.`,
  );
}

/** A further try at the same thing has had good arguments. Belongs inside a transaction. */
export function dropRefusal(handle: TaskHandle, tool: string, title: string): void {
  if (handle.state.refusals) handle.patch({ refusals: others(handle, tool, title) });
}

/** For arguments so bad that the tool itself never ran. */
export function warnOfNeverMade(handle: TaskHandle, runs: ToolRun[]): void {
  for (const tool of neverMade(runs))
    if (!handle.state.refusals?.some((one) => one.tool === tool))
      handle.warn(handle.say(CHAT_TOOL_WORDING).neverMade[tool]);
}
