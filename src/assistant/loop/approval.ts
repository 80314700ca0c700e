import type { Destination } from "../../chat/outbox.ts";
import type { Block, View } from "../../chat/view.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import type { Phrase } from "../../support/language.ts";
import type { TaskHandle } from "../task/handle.ts";

const RESULTS = {
  approved: { zh: "已批准", en: "Approved" },
  denied: { zh: "已拒绝", en: "Denied" },
  lapsed: { zh: "已失效，没有执行", en: "Lapsed; it was not run" },
} satisfies Record<string, Phrase>;

/** The asking chat sees the request. Owners may not be in it, so they get it directly unless one of them asked. */
function copiesOf({ task, services }: TaskHandle, run: ToolRun): { id: string; to: Destination }[] {
  const { owners } = services.settings;
  const direct = owners.includes(task.asker)
    ? []
    : owners.map((user) => ({ id: `${run.id}/approval/${user}`, to: { user } }));
  return [{ id: `${run.id}/approval`, to: { replyTo: task.message } }, ...direct];
}

// The arguments are shown whole and as plain text: an owner approves exactly what they see.
const describe = (run: ToolRun): Block[] => [
  { kind: "text", text: run.tool, style: "strong" },
  { kind: "text", text: run.input },
];

export function requestApproval(handle: TaskHandle, run: ToolRun): void {
  const { task, services } = handle;
  const typed = `/approve ${run.id}, /deny ${run.id}`;
  const view: View = {
    header: {
      title: handle.say({ zh: "这个操作需要管理员批准", en: "This needs an owner's approval" }),
      tone: "orange",
    },
    blocks: [
      ...describe(run),
      {
        kind: "buttons",
        buttons: [
          {
            label: handle.say({ zh: "批准", en: "Approve" }),
            action: { command: "approve", argument: run.id },
            style: "primary",
          },
          {
            label: handle.say({ zh: "拒绝", en: "Deny" }),
            action: { command: "deny", argument: run.id },
            style: "danger",
          },
        ],
      },
      {
        kind: "text",
        style: "note",
        text: handle.say({ zh: `一天内有效。也可以输入 ${typed}`, en: `Good for a day. Or type ${typed}` }),
      },
    ],
  };
  for (const copy of copiesOf(handle, run)) {
    services.outbox.post({ ...copy, chat: task.chat, task: task.id, content: { kind: "view", view } });
  }
}

export const awaitedRun = ({ task, services }: TaskHandle): ToolRun | undefined =>
  services.toolRuns.ofTask(task.id).find(({ status }) => status === "awaiting_approval");

export function closeApproval(handle: TaskHandle, run: ToolRun, result: keyof typeof RESULTS, owner?: string): void {
  const { toolRuns, outbox } = handle.services;
  const approved = result === "approved";
  const output = approved ? "" : handle.say({ zh: "管理员没有批准这个操作。", en: "An owner did not approve this." });
  toolRuns.update(run.id, { status: approved ? "approved" : "denied", output, decidedBy: owner });
  const view: View = {
    header: { title: handle.say(RESULTS[result]), tone: approved ? "green" : "grey" },
    blocks: describe(run),
  };
  for (const { id } of copiesOf(handle, run)) outbox.revise(id, view);
}
