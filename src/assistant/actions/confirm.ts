import type { Destination } from "../../chat/outbox.ts";
import type { Proposal } from "../../store/task-state.ts";
import { CHAT_TOOL_WORDING } from "../chat-tools/wording.ts";
import { loopKey } from "../loop/tool-loop.ts";
import type { TaskHandle } from "../task/handle.ts";
import { destinationOf } from "../task/origin.ts";
import { startTask } from "./start.ts";

export const isConfirmed = ({ task, services }: TaskHandle, proposal: Proposal): boolean =>
  services.toolRuns.ofTask(task.id).some(({ id, decidedBy }) => id === proposal.run && decidedBy);

/**
 * Runs the proposed call as a task of its own, since the one that proposed it may be anywhere in its phases. `by` is
 * the id of the asker's message or click, and `to` where a message is answered. Belongs inside a transaction.
 */
export function confirmProposal(handle: TaskHandle, proposal: Proposal, by: string, to?: Destination): void {
  const { services, task } = handle;
  const { chat, asker, conversation, language, request } = task;
  const run = services.toolRuns.ofTask(task.id).find(({ id }) => id === proposal.run);
  if (!run) throw new Error(`${proposal.run} is not a run of this task`);
  const text = handle.say(CHAT_TOOL_WORDING).goAhead;
  const { people, mentioned, direct } = request;
  const id = startTask(services, {
    ...{ chat, asker, conversation, language },
    origin: { kind: "message", id: by },
    destination: to ?? destinationOf(task) ?? "nobody",
    request: { text, people, mentioned, direct, attachments: [], quotedTask: task.id, confirms: proposal.title },
  });
  const place = { id: `${id}.r1`, task: id, loop: loopKey("draft", undefined), step: 0, position: 0 };
  services.toolRuns.create({ ...place, tool: run.tool, input: run.input, status: "approved", decidedBy: asker });
  services.toolRuns.update(run.id, { decidedBy: asker });
  services.outbox.revise(task.id);
}
