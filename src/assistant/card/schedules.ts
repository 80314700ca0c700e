import type { Block, View } from "../../chat/view.ts";
import { excerpt } from "../../support/text.ts";
import { cancelling } from "../schedules/describe.ts";
import { SCHEDULE_WORDING } from "../schedules/wording.ts";
import type { TaskHandle } from "../task/handle.ts";
import { note } from "./blocks.ts";
import { inert } from "./inert.ts";

const QUESTION_CHARACTERS = 200;

/** The schedules that a task made or cancelled. Their text is shown whole: it is what will run. */
export function schedulesMade(handle: TaskHandle): Block[] {
  const { task, state, services } = handle;
  const say = handle.say(SCHEDULE_WORDING);
  return (state.schedules ?? []).flatMap(({ id, title, times, role }): Block[] => {
    if (role === "cancelled") return [{ kind: "text", text: say.cancelled(title, times.join(" ")) }];
    const status = services.schedules.get({ chat: task.chat, id })?.status ?? "ended";
    if (status === "ended") return note(say.gone(title));
    const opening = role === "twin" ? `⚠️ ${say.twin(title)}` : `⏰ ${title}`;
    return [{ kind: "lines", lines: [opening, ...times].map((line) => [line]) }, ...cancelling(id, task.language)];
  });
}

/** A scheduled question's card replies to no message, so it opens with where it comes from. */
export function withSchedule(handle: TaskHandle, view: View): View {
  const { scheduled, text } = handle.task.request;
  if (!scheduled) return view;
  const opening: Block[] = [
    ...note(`${scheduled.label} · ${excerpt(text, QUESTION_CHARACTERS)}`),
    ...(scheduled.late ? [{ kind: "text", text: `⚠️ ${scheduled.late.inWords}` } as const] : []),
  ];
  return { ...view, blocks: [...opening.map(inert), ...view.blocks] };
}
