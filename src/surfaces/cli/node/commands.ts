import type { Command } from "commander";
import type { z } from "zod";
import type { Schedule } from "../../../store/schedules.ts";
import { messageOf, ok } from "../../../support/result.ts";
import type { Capability, ReasoningContext } from "../../capabilities/capability.ts";
import { choicesOf, isList } from "../../capabilities/input.ts";
import { advisors, check, explain, plan, record, status } from "../../capabilities/table.ts";
import { readable } from "../readable.ts";
import { readSubmission } from "./read-submission.ts";

export interface Opened {
  context: ReasoningContext;
  schedules(): Schedule[];
  /** The data folder. */
  home: string;
  close(): void | Promise<void>;
}

type Open = () => Promise<Opened>;

async function using<Value>(open: Open, work: (opened: Opened) => Promise<Value>): Promise<Value> {
  const opened = await open();
  try {
    return await work(opened);
  } finally {
    await opened.close();
  }
}

const printJson = (value: object): void => console.log(JSON.stringify(value, null, 2));

function addFlags(command: Command, { input, positional, writes }: Capability): void {
  for (const [name, field] of Object.entries<z.ZodType>(input.shape)) {
    const choices = choicesOf(field).join(", ");
    const help = `${field.description}${choices && ` (${choices})`}`;
    if (isList(field)) command.option(`--${name} <list>`, help, (item, before: string[] = []) => [...before, item]);
    else command.option(`--${name} <value>`, help);
  }
  const sources = writes ? ": JSON, a file's path, or - for standard input, the default" : "";
  if (positional) command.argument(`[${positional}]`, `The same as --${positional}${sources}`);
  command.option("--json", "Print what the HTTP API returns");
}

function addCapability<Output extends object>(
  parent: Command,
  open: Open,
  capability: Capability<Output>,
  render: (output: Output) => string,
): void {
  const { name, description, positional, writes } = capability;
  const command = parent.command(name).description(description);
  addFlags(command, capability);
  command.action(async () => {
    const { json, ...flags } = command.opts();
    const [argument] = command.args;
    if (positional && argument !== undefined) {
      if (positional in flags) command.error(`Give ${positional} once: as an argument, or with --${positional}.`);
      flags[positional] = argument;
    }
    const input = writes ? await readSubmission(flags) : ok(flags);
    const result = input.ok ? await using(open, ({ context }) => capability.run(context, input.value)) : input;
    if (!result.ok) console.error(result.error.message);
    if (json) printJson(result.ok ? result.value : { error: result.error });
    else if (result.ok) console.log(render(result.value).trimEnd());
    if (!result.ok || ("ok" in result.value && !result.value.ok)) process.exitCode = 1;
  });
}

async function runExport({ context, schedules, home }: Opened): Promise<void> {
  const { exportRecords, exportSchedules } = await import("./export.ts");
  try {
    const { folder, tasks, records, removed } = await exportRecords(context.archive, home);
    console.log(`Exported to ${folder}\nTasks: ${tasks}. Records: ${records}. Forgotten tasks removed: ${removed}.`);
    const file = await exportSchedules(schedules(), home);
    if (file) console.log(`Schedules are in ${file}`);
  } catch (error) {
    console.error(`The export stopped: ${messageOf(error)}. Mend that and run it again; the files so far are whole.`);
    process.exitCode = 1;
  }
}

/** `open` is called only when one of these commands runs. */
export function addReasoningCommands(program: Command, open: Open): void {
  const reasoning = program.command("reasoning").description("Read, write and check the reasoning records");
  addCapability(reasoning, open, advisors, readable.advisors);
  addCapability(reasoning, open, plan, readable.plan);
  addCapability(reasoning, open, record, readable.record);
  addCapability(reasoning, open, status, readable.status);
  addCapability(reasoning, open, explain, readable.explain);
  addCapability(reasoning, open, check, readable.check);

  program
    .command("mcp")
    .description("Serve the reasoning tools over MCP on standard input and output")
    .action(async () => {
      const { serveMcpOnStdio } = await import("../../mcp/node/stdio.ts");
      await using(open, ({ context }) => serveMcpOnStdio(context));
    });

  program
    .command("export")
    .description("Write every record and schedule as JSON, and every task's report, into the data folder")
    .action(() => using(open, runExport));
}
