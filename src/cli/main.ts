import { Command, Option } from "commander";
import { version } from "../../package.json";
import { addReasoningCommands } from "../surfaces/cli/node/commands.ts";
import type { EvalFlags } from "./eval/command.ts";
import { ask, serve, start } from "./run.ts";
import type { Flags } from "./setup/session.ts";
import { Refused } from "./terminal.ts";

const program = new Command("xiaren")
  .description("A Feishu/Lark bot that knows when to ask. Settings come from the environment or .env.")
  .version(version)
  // The value of a misspelt option is not echoed, because it may be a secret.
  .configureOutput({ outputError: (text, write) => write(text.replace(/('--[\w-]+)=.*'/, "$1'")) })
  .showHelpAfterError("Run `xiaren --help` for the commands.");

program.command("start").description("serve with Feishu credentials; without them, open the sandbox").action(start);
program.command("serve").description("run the bot").action(serve);
program
  .command("setup")
  .description("connect a Feishu or Lark app and a model, and write .env")
  .option("--new-app", "create an app by QR code, in place of any that is set")
  .addOption(new Option("--app-id <id>", "take an existing app").conflicts("newApp"))
  .addOption(new Option("--app-secret <secret>", "its secret, unless FEISHU_APP_SECRET is set").conflicts("newApp"))
  .option("--domain <domain>", "feishu, lark or a base URL")
  .option("--owner <open-id>", "add an owner")
  .option("--advisor <id>", "whose API key to try and save")
  .option("--key <key>", "that key, unless its own variable is set")
  .action(async (flags: Flags) => (await import("./setup/setup.ts")).setup(flags));
program
  .command("doctor")
  .description("check the app, its scopes, the data folder and every model, and say how to mend them")
  .option("--report", "also write xiaren-doctor.md, redacted for a bug report")
  .action(async (flags: { report?: boolean }) => (await import("./doctor/doctor.ts")).doctor(flags));
program
  .command("ask")
  .description("ask a question in the terminal, and watch the steps")
  .argument("<question...>")
  .action(ask);
program
  .command("eval")
  .description("put your own questions to the real models, and report how often the bot is right")
  .argument("[file]", "questions and right answers, as CSV or JSON Lines")
  .option("--starter", "use the model-written questions that ship with xiaren")
  .option("--max-cost <yuan>", "stop when these questions have cost this much, over all runs", "10")
  .option("--dry-run", "check the file and state the likely cost, and call no model")
  .option("--fresh", "ask again what an earlier run has answered")
  .option("--json", "print the report as JSON")
  .action(async (file: string | undefined, flags: EvalFlags) =>
    (await import("./eval/command.ts")).evalCommand(file, flags),
  );
program
  .command("login")
  .description("open a web advisor's site in a window, to log in or solve a puzzle")
  .argument("<advisor>", "a web advisor's id; `xiaren reasoning advisors` lists them")
  .action(async (advisor: string) => (await import("./beside.ts")).login(advisor));
addReasoningCommands(program, async () => (await import("./beside.ts")).openReasoning());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
