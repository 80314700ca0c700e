import { cancelSchedule, changeable } from "../../../assistant/schedules/cancel.ts";
import { nextInWords, scheduleButton, titleOf, whenOf, whomOf } from "../../../assistant/schedules/describe.ts";
import { loadCron } from "../../../assistant/schedules/load-cron.ts";
import { SCHEDULE_WORDING } from "../../../assistant/schedules/wording.ts";
import type { Services } from "../../../assistant/task/services.ts";
import type { Toast } from "../../../chat/events.ts";
import { type Block, sentence, type View } from "../../../chat/view.ts";
import type { Schedule } from "../../../store/schedules.ts";
import { LANGUAGES, type Language, phraseOf } from "../../../support/language.ts";
import { excerpt } from "../../../support/text.ts";
import type { Command, Invocation } from "../command.ts";
import { authorNames } from "./authors.ts";
import { SCHEDULES_WORDING } from "./schedules-wording.ts";

const TEXT_CHARACTERS = 200;

const warning = (text: string): Toast => ({ tone: "warning", text });

function entryOf(schedule: Schedule, author: string, language: Language): Block[] {
  const { id, pausedFor, cron, dueAt } = schedule;
  const shown = { ...schedule, language, text: excerpt(schedule.text, TEXT_CHARACTERS) };
  const lines = [
    `${pausedFor ? "⏸" : "⏰"} ${titleOf(shown)}`,
    `${whenOf(shown)} · ${author} · ${id}`,
    ...whomOf(shown),
    ...(pausedFor ? [SCHEDULES_WORDING[language].paused(SCHEDULE_WORDING[language].pausedFor[pausedFor])] : []),
    ...(cron && !pausedFor ? [nextInWords([dueAt], shown)] : []),
  ];
  const verbs = pausedFor ? (["resume", "cancel"] as const) : (["cancel"] as const);
  return [
    { kind: "lines", lines: lines.map((line) => [line]) },
    { kind: "buttons", buttons: verbs.map((verb) => scheduleButton(verb, id, language)) },
  ];
}

async function list(services: Services, invocation: Invocation): Promise<View> {
  const { chat, language } = invocation;
  const say = SCHEDULES_WORDING[language];
  const schedules = services.schedules.list({ chat });
  if (schedules.length === 0) return sentence(say.none);
  const nameOf = await authorNames(services, schedules, invocation);
  return {
    header: { tone: "blue", title: say.title(schedules.length) },
    blocks: [
      ...schedules.flatMap((schedule) => entryOf(schedule, nameOf(schedule.author), language)),
      { kind: "text", style: "note", text: say.usage },
    ],
  };
}

/** One that repeats goes on at its next time. One that runs once does so at once, if its time has passed. */
async function resume(services: Services, schedule: Schedule, language: Language): Promise<Toast> {
  const { id, cron, timeZone, status } = schedule;
  const say = SCHEDULES_WORDING[language];
  if (status !== "paused") return { tone: "info", text: say.notPaused(id) };
  const [next = 0] = cron ? (await loadCron()).timesAfter(cron, timeZone, services.clock.now(), 1) : [];
  // Never earlier than it was, so a clock that was set back repeats no run.
  const dueAt = Math.max(next, schedule.dueAt);
  services.schedules.update(schedule, { status: "active", pausedFor: null, failures: 0, dueAt });
  return { tone: "success", text: say.resumed(id, nextInWords([dueAt], { timeZone, language })) };
}

const verbNamed = (word: string): "cancel" | "resume" | undefined =>
  (["cancel", "resume"] as const).find((verb) =>
    LANGUAGES.some((language) => SCHEDULES_WORDING[language].verbs[verb].includes(word)),
  );

function change(services: Services, invocation: Invocation): Toast | Promise<Toast> {
  const { chat, user, argument, click } = invocation;
  const [, word = "", id] = /^(\p{L}+?)\s*(s-[0-9a-z]+)$/u.exec(argument.normalize("NFKC").toLowerCase()) ?? [];
  const found = id === undefined ? undefined : services.schedules.get({ chat, id });
  // A click has no words to tell its language by.
  const language = (click && (found?.language ?? services.tasks.languageOf(chat, user))) || invocation.language;
  const say = SCHEDULES_WORDING[language];
  const verb = verbNamed(word);
  if (!verb || id === undefined) return warning(`${say.notUnderstood} ${say.usage}`);
  const schedule = changeable(services, id, { chat, asker: user, language });
  if (!schedule.ok) return warning(schedule.error);
  if (verb === "resume") return resume(services, schedule.value, language).finally(services.schedulesChanged);
  cancelSchedule(services, schedule.value);
  return { tone: "success", text: say.cancelled(id) };
}

export const schedulesCommand = (services: Services): Command => ({
  name: "schedules",
  aliases: ["定时", "定時", "定时任务"],
  summary: phraseOf(SCHEDULES_WORDING, (say) => say.summary),
  run: (invocation) => (invocation.argument ? change : list)(services, invocation),
});
