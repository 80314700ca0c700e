import { z } from "zod";
import type { ChatHistory } from "../../chat/history.ts";
import type { Reading } from "../../store/task-state.ts";
import { LIMITS } from "../../support/limits.ts";
import { ok } from "../../support/result.ts";
import { localTime, readTime, zoneInWords } from "../../support/time-zone.ts";
import { badArguments, defineTool, platformFailed, type ToolResult } from "../../tools/define-tool.ts";
import type { Tool } from "../../tools/tool.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { fetchTalk, type Talk } from "./fetch-talk.ts";
import { type Line, linesOf } from "./lines.ts";
import { fileCalled, filesIn, likelyMeant, openFiles } from "./open-files.ts";
import { transcriptOf } from "./transcript.ts";
import { CHAT_TOOL_WORDING } from "./wording.ts";

const USUAL_COUNT = 50;
const TOLD_CHARACTERS = 36_000;
/** Readings reach later prompts whole, so a task that holds this much reads no more. */
const READINGS_CHARACTERS = 70_000;

const OLDER_THREADS =
  "Replies in threads that began earlier are not among these, however new they are. If they may matter, read from an earlier time, or tell the user.";

// The next digest begins with the last one, which a model would sum up again on a quiet day.
const ONLY_BOTS = "No person said anything in that period. Your own messages are not news: do not sum them up again.";

const input = z.object({
  since: z.string().optional().describe("Local time, as 2026-01-31 or 2026-01-31 14:05"),
  until: z.string().optional().describe("Likewise"),
  count: z
    .number()
    .min(1)
    .multipleOf(1)
    .optional()
    .describe(`The newest so many: ${USUAL_COUNT} by default, ${LIMITS.messagesRead} at most`),
  whole_chat: z.boolean().optional().describe("In a thread: read the chat around it"),
  open: z
    .array(z.string())
    .max(10)
    .optional()
    .describe("Files and pictures to open, by #tag or name. By default those just sent; [] for none"),
});
type Input = z.infer<typeof input>;

/** The members are listed only if the messages came without their senders' names. */
async function namesIn(
  work: PhaseWork,
  history: ChatHistory,
  { messages }: Talk,
): Promise<{ names: Map<string, string>; problem?: string }> {
  const senders = messages.map(({ sender }) => sender).filter(({ id, isBot }) => id && !isBot);
  const given = new Map(senders.flatMap(({ id, name }) => (name ? [[id, name] as const] : [])));
  const lacking = senders.map(({ id }) => id).filter((id) => !given.has(id));
  const members = await history.names(work.task.chat, lacking, work.signal);
  if (members.ok) return { names: new Map([...members.value, ...given]) };
  return { names: given, problem: work.say(CHAT_TOOL_WORDING).noNames(work.say(members.error.explanation)) };
}

/** `wantsAll`: the period was asked for, so to stop short of it is worth a warning. */
async function readingOf(
  work: PhaseWork,
  history: ChatHistory,
  talk: Talk,
  wantsAll: boolean,
): Promise<{ reading: Reading; lines: Line[] }> {
  const say = work.say(CHAT_TOOL_WORDING);
  const { timeZone } = work.services.settings;
  const { names, problem } = await namesIn(work, history, talk);
  const all = linesOf(work, talk.messages, names);
  const { text, lines, shortened } = transcriptOf(all, timeZone);
  const problems = [
    talk.failure && say.earlierFailed(work.say(talk.failure.explanation)),
    (lines.length < all.length || (wantsAll && talk.hasMore && !talk.failure)) && say.cut,
    talk.threadsLeft > 0 && say.threadsLeft(talk.threadsLeft),
    shortened > 0 && say.shortened(shortened),
    problem,
  ];
  const typed = [...names.values()].filter((name) => text.includes(name) || work.task.request.text.includes(name));
  const reading: Reading = {
    label: say.messages(talk.where, lines.length, lines[0] && localTime(lines[0].at, timeZone)),
    text: text || "(Nothing was said in that period.)",
    problem: problems.filter(Boolean).join(" ") || undefined,
    byTool: true,
    people: [...new Set([...lines.flatMap(({ people }) => people), ...typed])],
    listed: filesIn(lines),
  };
  return { reading, lines };
}

async function readTalk(work: PhaseWork, history: ChatHistory, asked: Input): Promise<ToolResult> {
  const { whole_chat: wholeChat = false, open } = asked;
  const { timeZone } = work.services.settings;
  const since = readTime(asked.since ?? "", timeZone, "00:00");
  const until = readTime(asked.until ?? "", timeZone, "23:59:59");
  if ((asked.since && since === undefined) || (asked.until && until === undefined))
    return badArguments("Expected 2026-01-31 or 2026-01-31 14:05 for `since` and `until`.");
  if (since !== undefined && until !== undefined && since > until) return badArguments("`since` is after `until`.");
  const wanted = asked.count ?? (since === undefined ? USUAL_COUNT : Number.POSITIVE_INFINITY);
  const count = Math.min(wanted, LIMITS.messagesRead);
  const talk = await fetchTalk(work, history, { since, until, count, wholeChat });
  if (!talk.ok) return platformFailed(talk.error, work.task.language);
  const { reading, lines } = await readingOf(work, history, talk.value, wanted > count);
  // A wider reading takes the place of a narrower one, and a run that is repeated after a crash adds nothing.
  const others = work.state.readings.filter(({ listed, text }) => !listed || !reading.text.includes(text));
  work.commit(() => work.patch({ readings: [...others, reading] }));

  const found = open?.map((called) => fileCalled(filesIn(lines), called));
  const files = found?.flatMap((file) => file ?? []) ?? likelyMeant(work, lines);
  const missing = open?.filter((_, index) => !found?.[index]) ?? [];
  const startsLate = talk.value.where === "chat" && (since !== undefined || talk.value.hasMore);
  const told = [
    `${reading.label}, oldest first, in ${zoneInWords(timeZone, "en")}${talk.value.hasMore ? "; there are earlier ones" : ""}:\n${reading.text}`,
    reading.problem,
    talk.value.messages.length > 0 && talk.value.messages.every(({ sender }) => sender.isBot) && ONLY_BOTS,
    startsLate && OLDER_THREADS,
    missing.length > 0 && `Not among these messages: ${missing.join(", ")}`,
    ...(await openFiles(work, files, TOLD_CHARACTERS - reading.text.length)),
  ];
  return ok(told.filter(Boolean).join("\n\n"));
}

async function run(work: PhaseWork, history: ChatHistory, asked: Input): Promise<ToolResult> {
  const { readings } = work.state;
  if (readings.reduce((sum, { text }) => sum + text.length, 0) > READINGS_CHARACTERS)
    return badArguments("No more can be read for one question. Answer from what you have, and say what was not read.");
  // Files that an earlier call has listed are opened without reading the messages again.
  const { open = [], ...range } = asked;
  const listed = readings.flatMap((reading) => reading.listed ?? []);
  const files = open.flatMap((called) => fileCalled(listed, called) ?? []);
  const onlyOpens = open.length > 0 && files.length === open.length && Object.keys(range).length === 0;
  return onlyOpens ? ok((await openFiles(work, files, TOLD_CHARACTERS)).join("\n\n")) : readTalk(work, history, asked);
}

export const READ_CHAT = {
  name: "read_chat",
  description:
    "Reads what people recently said in this chat or thread, with names and times, and opens files and pictures that they sent. You see none of that otherwise, so use it whenever the user refers to the discussion, to what someone said, or to something sent above.",
  effect: "reads",
  returnsOpinions: true,
  outputCharacters: TOLD_CHARACTERS + 4000,
  input,
} as const;

export const readChat = (work: PhaseWork, history: ChatHistory): Tool =>
  defineTool({ ...READ_CHAT, run: (asked) => run(work, history, asked) });
