import type { Services } from "../../../assistant/task/services.ts";
import type { ReasoningContext } from "../../capabilities/capability.ts";
import type { Command } from "../command.ts";
import { actingCommands } from "./acting.ts";
import { helpCommand } from "./help.ts";
import { memoryCommands } from "./memory.ts";
import { readingCommands } from "./reading.ts";

export function chatCommands(
  services: Services,
  context: ReasoningContext,
  onForgotten: (task: string) => void = () => {},
): Command[] {
  const { book, shared, settings } = services;
  const commands = [
    ...actingCommands(services),
    ...memoryCommands(services, onForgotten),
    ...readingCommands({ ...context, book, shared, dailyBudgetYuan: settings.dailyBudgetYuan }),
  ];
  return [...commands, helpCommand(commands, services.botName)];
}
