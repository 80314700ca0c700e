import { decide } from "../../../assistant/actions/waiting.ts";
import { awaitedRun } from "../../../assistant/loop/approval.ts";
import { TaskHandle } from "../../../assistant/task/handle.ts";
import type { Services } from "../../../assistant/task/services.ts";
import { phraseOf } from "../../../support/language.ts";
import { idIn } from "../aim.ts";
import type { Command } from "../command.ts";
import { APPROVAL_WORDING } from "./approval-wording.ts";

/** Owners decide from their direct chat too, so a tool run is found by its full id in any chat. */
const deciding =
  (services: Services, approved: boolean): Command["run"] =>
  (invocation) => {
    const { argument, user, isOwner, language } = invocation;
    const say = APPROVAL_WORDING[language];
    if (!isOwner) return { tone: "warning", text: say.ownersOnly };
    const id = idIn(argument) ?? invocation.task?.id;
    const task = id === undefined ? undefined : services.tasks.get("operator", id);
    const handle = task?.status === "waiting_user" ? new TaskHandle(services, task) : undefined;
    const run = handle && awaitedRun(handle);
    if (!handle || !run || (argument && argument !== run.id)) return { tone: "info", text: say.nothingWaiting };
    decide(handle, run, approved, user);
    return { tone: "success", text: approved ? say.approved : say.denied };
  };

const APPROVE = { name: "approve", aliases: ["批准"] };
const DENY = { name: "deny", aliases: ["拒绝"] };

/** The only commands that may aim at another chat's task. */
export const DECISION_NAMES: string[] = [APPROVE, DENY].flatMap(({ name, aliases }) => [name, ...aliases]);

export const approvalCommands = (services: Services): Command[] => [
  { ...APPROVE, summary: phraseOf(APPROVAL_WORDING, (say) => say.approveSummary), run: deciding(services, true) },
  { ...DENY, summary: phraseOf(APPROVAL_WORDING, (say) => say.denySummary), run: deciding(services, false) },
];
