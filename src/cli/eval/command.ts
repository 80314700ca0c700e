import { loadEnvironment } from "../../runtime/node/environment.ts";
import { packagePath } from "../../runtime/node/package-path.ts";
import { systemClock } from "../../support/clock.ts";
import { interruption, orRefuse, print, Refused } from "../terminal.ts";
import { evaluate } from "./evaluate.ts";
import { textOf, whyStopped } from "./report-text.ts";

export interface EvalFlags {
  starter?: boolean;
  maxCost: string;
  fresh?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const STARTER = ".ai/evaluation/starter.csv";
const CLEAR_LINE = process.stderr.isTTY ? "\r\x1b[K" : "";

/** Text from a file or a model must not reach the terminal as an escape sequence. */
const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "");

/** On standard error, which leaves standard output to the report. */
const say = (line: string): void => console.error(CLEAR_LINE + harmless(line));

function showStatus(line: string): void {
  if (CLEAR_LINE) process.stderr.write(CLEAR_LINE + line);
}

function capOf(typed: string): number {
  const amount = Number(/^[¥￥]?(\d+\.?\d*|\.\d+)元?$/.exec(typed.trim())?.[1]);
  if (amount > 0) return amount;
  throw new Refused(["--max-cost must be yuan above 0, as a plain number such as 10."]);
}

export async function evalCommand(given: string | undefined, flags: EvalFlags): Promise<void> {
  const { starter = false, fresh, dryRun, json } = flags;
  if ((given !== undefined) === starter)
    throw new Refused(["Give either a file of questions and right answers (CSV or JSON Lines), or --starter."]);
  const [file, capYuan] = [given ?? packagePath(STARTER), capOf(flags.maxCost)];
  if (starter) say("The starter's questions and answers are model-written. Your team's own will tell you more.");
  const environment = orRefuse(loadEnvironment());
  const outside = { environment, clock: systemClock, signal: interruption(), say, showStatus };
  const result = await evaluate({ file, capYuan, fresh, dryRun, ...outside });
  showStatus("");
  if (!result.ok) throw new Refused(result.error.map(harmless));
  const report = result.value;
  if (json) print(JSON.stringify(report, undefined, 2));
  if (!("results" in report)) return;
  if (!json) print(`\n${harmless(textOf(report))}`);
  const why = whyStopped(report);
  if (why) say(`\n${why}`);
  // Wrong answers are a result. Only an evaluation that fell short, or could measure nothing, has failed.
  const measuredNothing = report.results.every(({ draft, final }) => !draft?.by && !final?.by);
  if (why || measuredNothing) process.exitCode = 1;
}
