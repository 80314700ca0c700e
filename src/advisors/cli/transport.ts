import { stripVTControlCharacters } from "node:util";
import type { CommandEntry, ErrorRule } from "../../catalogue/schema.ts";
import { kindByRules, safeDetail } from "../../models/classify.ts";
import type { Environment } from "../../settings/settings.ts";
import { type Clock, withDeadline } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { byteLength } from "../../support/text.ts";
import { withHistory } from "../history.ts";
import type { Conversation, ExchangeFailure, ExchangeListener, Question, Transport } from "../transport.ts";
import { findExecutable, variable } from "./find-executable.ts";
import { readReport } from "./output.ts";
import { type ProgramResult, runProgram } from "./program.ts";

interface Tool {
  command: CommandEntry;
  provider: string;
  model: string;
  errors: ErrorRule[];
  environment: Environment;
  clock: Clock;
}

/** What a program needs to start, to find its own login and to reach the network. */
const BASIC_VARIABLES = [
  ...["PATH", "HOME", "USER", "LANG", "TMPDIR", "XDG_CONFIG_HOME"],
  ...["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "NODE_EXTRA_CA_CERTS"],
  ...["SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP"],
];

/** Large enough for the longest answer once it is escaped as JSON. */
const OUTPUT_LENGTH = 3 * LIMITS.answerBytes;

const TOO_LARGE = fail<ExchangeFailure>({ kind: "too_large", detail: `more than ${LIMITS.answerBytes} bytes` });

const OPENING = "请直接用文字回答，不要使用任何工具。下文的全角＠代表半角的 at 符号。";

/** Even with their tools off, these programs run a leading `/command` and read any file named as `@path`. */
const promptOf = (question: Question): string => `${OPENING}\n\n${withHistory(question).replaceAll("@", "＠")}`;

function environmentOf({ command, environment }: Tool): Record<string, string> {
  const pairs = [...BASIC_VARIABLES, ...command.environment].map((name) => [name, variable(environment, name)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

function answerOf(
  tool: Tool,
  { output, errors, code }: ProgramResult,
  listener: ExchangeListener,
): Result<string, ExchangeFailure> {
  if (output.length > OUTPUT_LENGTH) return TOO_LARGE;
  const paths = tool.command.output;
  // If the whole output is not JSON, its last line is tried: a program may print a notice first, or one value a line.
  const lastLine = output.slice(output.trimEnd().lastIndexOf("\n") + 1);
  const report = paths
    ? (readReport(output, paths) ?? readReport(lastLine, paths))
    : { text: stripVTControlCharacters(output).trim(), failed: code !== 0 };
  if (report?.tokens) listener.spend({ provider: tool.provider, model: tool.model, ...report.tokens });
  // A program is killed once it has printed its JSON, so a good answer may come with no exit code.
  if (report && !report.failed && !code)
    return byteLength(report.text) > LIMITS.answerBytes ? TOO_LARGE : ok(report.text);
  if (!report && code === 0) return fail({ kind: "incomplete", detail: "its output holds no answer" });
  const message = stripVTControlCharacters((paths && report?.text) || errors || output);
  const kind = kindByRules(tool.errors, { codes: message, message }) ?? "unavailable";
  return fail({ kind, detail: safeDetail(code ? `exit code ${code}: ${message}` : message || "ended by a signal") });
}

export function createCliTransport(tool: Tool): Transport {
  const { command, clock } = tool;
  const ask: Conversation["ask"] = (question, listener, parent) =>
    withDeadline(clock, LIMITS.exchangeMs, parent, async (signal): ReturnType<Conversation["ask"]> => {
      const path = findExecutable(command.executable, tool.environment);
      if (!path) return fail({ kind: "unavailable", detail: `${command.executable} is not on PATH` });
      const onStart = (): void => {
        listener.sent();
        listener.receipt({ questionId: question.id, receivedAt: clock.now(), status: "accepted" });
      };
      const onOutput = (output: string): boolean => {
        listener.progress(output.length);
        // Some stay alive after printing their result.
        return output.length > OUTPUT_LENGTH || Boolean(command.output && readReport(output, command.output));
      };
      const program = {
        path,
        arguments: command.arguments,
        environment: environmentOf(tool),
        input: promptOf(question),
      };
      const result = await runProgram({ ...program, onStart, onOutput }, signal).then(ok, fail);
      if (parent.aborted) return fail({ kind: "cancelled", detail: "cancelled" });
      if (signal.aborted) return fail({ kind: "timeout", detail: "it was still running at the deadline" });
      if (!result.ok) return fail({ kind: "unavailable", detail: safeDetail(messageOf(result.error)) });
      const text = answerOf(tool, result.value, listener);
      return text.ok ? ok({ questionId: question.id, text: text.value }) : text;
    });
  return { open: () => ({ ask }) };
}
