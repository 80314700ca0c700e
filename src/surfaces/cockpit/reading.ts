import type { Name } from "../../store/names.ts";
import type { Language } from "../../support/language.ts";
import { localTime } from "../../support/time-zone.ts";
import { TASKS_WORDING } from "./tasks-wording.ts";

/** How one request's pages name people, chats and times. A name that is not known is its id. */
export class Reading {
  readonly #names = new Map<string, string>();
  /** Each direct chat's person. */
  readonly #partners = new Map<string, string>();
  /** Every chat that has had a task. */
  readonly chats: string[];
  /** What is missing from the pages, and what to do about it. */
  readonly notices: string[];

  constructor(
    readonly language: Language,
    readonly timeZone: string,
    { names, isCaughtUp }: { names: Name[]; isCaughtUp: boolean },
  ) {
    const say = TASKS_WORDING[language];
    const direct = new Set(names.filter(({ isDirect }) => isDirect).map(({ id }) => id));
    for (const { id, chat, name } of names.toSorted((a, b) => a.dueAt - b.dueAt)) {
      if (name) this.#names.set(id, name);
      if (id !== chat && direct.has(chat)) this.#partners.set(chat, id);
    }
    this.chats = [...new Set(names.map(({ chat }) => chat))];
    const unknown = names.filter(({ id }) => !this.#names.has(id) && !direct.has(id));
    this.notices = [
      ...(isCaughtUp ? [] : [say.catchingUp]),
      ...(unknown.some(({ dueAt }) => dueAt === 0) ? [say.learningNames] : []),
      ...new Set(unknown.flatMap(({ problem }) => (problem ? say.namesMissing(problem[language]) : []))),
    ];
  }

  person(id: string): string {
    return this.#names.get(id) ?? id;
  }

  chat(id: string): string {
    const partner = this.#partners.get(id);
    return partner ? TASKS_WORDING[this.language].directChat(this.person(partner)) : (this.#names.get(id) ?? id);
  }

  time(at: number): string {
    return localTime(at, this.timeZone);
  }
}
