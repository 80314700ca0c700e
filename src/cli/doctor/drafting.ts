// Tries the assistant's model on what the bot really asks of it, with the bot's prompts and its readers of replies.
import { JSON_END, readReply } from "../../assistant/calls/frame.ts";
import { splitDraft, TRAILER_END } from "../../assistant/calls/self-check.ts";
import { timeItem } from "../../assistant/context/now.ts";
import { gradeMessages, gradeReply } from "../../assistant/phases/consult/prompt.ts";
import { draftMessages } from "../../assistant/phases/draft/prompt.ts";
import { faultIn } from "../../models/fault.ts";
import type { Completion, ModelMessage, ModelOutcome } from "../../models/model.ts";
import { ok } from "../../support/result.ts";
import type { Tool } from "../../tools/tool.ts";
import { type Finding, finding } from "./finding.ts";
import { type Examination, type Probe, probe } from "./probe.ts";
import { trial } from "./trial.ts";

const STRONGER = "Choose a stronger model with XIAREN_ASSISTANT_MODEL and XIAREN_ASSISTANT_BASE_URL.";

/** What the tool is said to have printed. Only a model that was given the tool's result can know it. */
const TOOL_RESULT = "739104";

export const draftOf = ({ host }: Examination, message: string, tools: Tool[] = []): ModelMessage[] =>
  draftMessages({
    botName: "xiaren",
    tools,
    context: [timeItem(host.clock.now(), host.settings.timeZone)],
    message,
    pictures: [],
  });

/** What the bot sends with every draft. */
export const AS_DRAFT = { thinking: "off", ending: TRAILER_END } as const;

/** Whether it answers at all and, if it does, whether its draft ends with the self-check. */
export async function tryDraft(exam: Examination): Promise<{ findings: Finding[]; draft?: Completion }> {
  let draft: Completion | undefined;
  const subject = { subject: "assistant", transport: "api" };
  const answered = await trial(exam.host, subject, exam.signal, async ({ alerts, spend, tried, signal }) => {
    const onTried = (name: string, outcome: ModelOutcome): void => tried({ role: "assistant", name }, faultIn(outcome));
    const messages = draftOf(exam, "In one sentence: what does HTTP status 404 mean?");
    const reply = await exam.modelFor(alerts).complete({ ...AS_DRAFT, messages, onSpend: spend, onTried }, signal);
    if (reply.ok) draft = reply.value;
    return reply;
  });
  if (!draft) return { findings: [answered] };
  const { text, selfCheck } = splitDraft(draft.message.content);
  if (text) return { findings: [answered, checkTrailer(selfCheck?.confidence)], draft };
  const empty = `Its draft held no answer that a person could be shown. ${STRONGER}`;
  return { findings: [finding("fail", "assistant", empty)] };
}

function checkTrailer(confidence: number | undefined): Finding {
  if (confidence !== undefined)
    return finding("ok", "self-check", `The draft ended with its confidence, ${confidence}.`);
  const without = "The bot cannot tell when it is unsure, and consults only when its rules fire or somebody asks.";
  return finding("warn", "self-check", `The draft gave no confidence in its trailer. ${without} ${STRONGER}`);
}

/** Offers every tool that the bot has, so that a refused schema shows. None of them is run. */
export function tryTools(exam: Examination, tools: Tool[]): Promise<Finding> {
  const check: Probe = {
    subject: "tools",
    without: "The bot answers from memory: it cannot search, calculate, read links or send files.",
    remedy: "Choose a model that is trained to call tools, and see that its server has tool calling on.",
  };
  return probe(exam, check, async ({ alerts, spend, signal }) => {
    const model = exam.modelFor(alerts);
    const offers = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
    const complete = (messages: ModelMessage[]): Promise<ModelOutcome> =>
      model.complete({ ...AS_DRAFT, messages, tools: offers, onSpend: spend }, signal);
    const opening = draftOf(exam, "Use run_js to print one random six-digit number, and tell me the number.", tools);
    const first = await complete(opening);
    if (!first.ok) return first;
    const { message, refusedTools = [] } = first.value;
    if (refusedTools.length === tools.length) return ok({ fault: "It takes no tools." });
    if (!message.toolCalls?.length) return ok({ fault: "Asked to use a tool, it called none." });
    const results = message.toolCalls.map(
      ({ id }): ModelMessage => ({ role: "tool", toolCallId: id, content: `Run ${id}: ok\n${TOOL_RESULT}` }),
    );
    const second = await complete([...opening, message, ...results]);
    if (!second.ok) return second;
    return splitDraft(second.value.message.content).text.replace(/\D/g, "").includes(TOOL_RESULT)
      ? ok({ works: `It took ${tools.length - refusedTools.length} tools, called one and answered from the result.` })
      : ok({ fault: "It called a tool, but did not answer from the result." });
  });
}

export function tryJson(exam: Examination): Promise<Finding> {
  const check: Probe = {
    subject: "JSON",
    without: "Plain rules grade the advisors' replies, and their answers are not weighed against each other.",
    remedy: `If the server refuses response_format, set json_mode: false for its provider in XIAREN_HOME/catalogue. Otherwise: ${STRONGER}`,
  };
  return probe(exam, check, async ({ alerts, spend, signal }) => {
    const asked = {
      request: "How do I list hidden files on Linux?",
      your_answer: "I am not sure.",
      said_earlier: [],
      failed_attempts: [],
      rivals: [],
    };
    const conversation = [{ question: "(the request)", answer: "Run `ls -a`." }];
    const messages = gradeMessages({ ...asked, conversation }, "always", "en");
    const reply = await exam
      .modelFor(alerts)
      .complete({ messages, json: true, ending: JSON_END, thinking: "off", onSpend: spend }, signal);
    if (!reply.ok) return reply;
    return readReply(gradeReply, reply.value.message.content)
      ? ok({ works: "It graded a sample reply in JSON that the bot can read." })
      : ok({ fault: "Asked to grade a sample reply, it wrote no JSON that the bot can read." });
  });
}
