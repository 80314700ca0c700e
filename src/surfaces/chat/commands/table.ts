import { progressOfTask } from "../../../assistant/card/view.ts";
import type { Services } from "../../../assistant/task/services.ts";
import type { ReasoningContext } from "../../capabilities/capability.ts";
import type { Command } from "../command.ts";
import { approvalCommands } from "./approval.ts";
import { configCommand } from "./config.ts";
import { confirmCommand } from "./confirm.ts";
import { askCommand, newCommand, skipCommand, stopCommand } from "./control.ts";
import type { Checkups } from "./doctor/checkups.ts";
import { doctorCommand } from "./doctor/command.ts";
import { helpCommand } from "./help.ts";
import { knowledgeCommand, type WikiAccess } from "./knowledge/command.ts";
import { memoryCommands } from "./memory.ts";
import { rememberCommand } from "./notes.ts";
import { readingCommands } from "./reading.ts";
import { schedulesCommand } from "./schedules.ts";
import { validationCommands } from "./validation.ts";

export function chatCommands(
  services: Services,
  context: ReasoningContext,
  checkups: Checkups,
  wikiAccess: WikiAccess,
  onForgotten: (task: string) => void = () => {},
): Command[] {
  const { book, shared, clock } = services;
  const { timeZone, enable } = services.settings;
  const commands = [
    askCommand(services),
    stopCommand(services),
    newCommand(services),
    ...validationCommands(services),
    ...approvalCommands(services),
    confirmCommand(services),
    skipCommand(services),
    rememberCommand(services),
    configCommand(services),
    schedulesCommand(services),
    knowledgeCommand(services, wikiAccess),
    ...memoryCommands(services, onForgotten),
    ...readingCommands({
      ...context,
      book,
      shared,
      timeZone,
      clock,
      enable,
      progressOf: (chat, task) => progressOfTask(services, chat, task),
    }),
    doctorCommand(checkups),
  ];
  return [...commands, helpCommand(commands, services)];
}
