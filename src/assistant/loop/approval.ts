import type { Destination } from "../../chat/outbox.ts";
import type { Block, Button, View } from "../../chat/view.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import type { TaskHandle } from "../task/handle.ts";
import { LOOP_WORDING } from "./wording.ts";

/** The asking chat sees the request. Owners may not be in it, so they get it directly unless one of them asked. */
function copiesOf({ asker, services }: TaskHandle, run: ToolRun): { id: string; to: Destination }[] {
  const { owners } = services.settings;
  const inChat = asker.to ? [{ id: `${run.id}/approval`, to: asker.to }] : [];
  if (asker.to && owners.includes(asker.user)) return inChat;
  return [...inChat, ...owners.map((user) => ({ id: `${run.id}/approval/${user}`, to: { user } }))];
}

// The arguments are shown whole and as plain text: an owner approves exactly what they see.
const describe = (run: ToolRun): Block[] => [
  { kind: "text", text: run.tool, style: "strong" },
  { kind: "text", text: run.input },
];

export function requestApproval(handle: TaskHandle, run: ToolRun): void {
  const { task, services } = handle;
  const say = handle.say(LOOP_WORDING);
  const button = (command: "approve" | "deny", style: Button["style"]): Button => ({
    label: say[command],
    action: { command, argument: run.id },
    style,
  });
  const view: View = {
    header: { title: say.needsApproval, tone: "orange" },
    blocks: [
      ...describe(run),
      { kind: "buttons", buttons: [button("approve", "primary"), button("deny", "danger")] },
      { kind: "text", style: "note", text: say.orType(`/approve ${run.id}, /deny ${run.id}`) },
    ],
  };
  for (const copy of copiesOf(handle, run)) {
    services.outbox.post({ ...copy, chat: task.chat, task: task.id, content: { kind: "view", view } });
  }
}

export const awaitedRun = ({ task, services }: TaskHandle): ToolRun | undefined =>
  services.toolRuns.ofTask(task.id).find(({ status }) => status === "awaiting_approval");

export function closeApproval(
  handle: TaskHandle,
  run: ToolRun,
  result: "approved" | "denied" | "lapsed",
  owner?: string,
): void {
  const { toolRuns, outbox } = handle.services;
  const say = handle.say(LOOP_WORDING);
  const approved = result === "approved";
  const output = approved ? "" : say.notApproved;
  toolRuns.update(run.id, { status: approved ? "approved" : "denied", output, decidedBy: owner });
  const view: View = {
    header: { title: say.result[result], tone: approved ? "green" : "grey" },
    blocks: describe(run),
  };
  for (const { id } of copiesOf(handle, run)) outbox.revise(id, view);
}
