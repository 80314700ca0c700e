import type { Found, TaskCount } from "../../store/task-search.ts";
import { zoneInWords } from "../../support/time-zone.ts";
import { type Element, Notices } from "./layout.tsx";
import { Outcomes } from "./outcomes.tsx";
import { TASKS } from "./paths.ts";
import type { Reading } from "./reading.ts";
import { TaskList } from "./task-list.tsx";
import { pathOfQuery, type Search, type TaskQuery } from "./task-query.ts";
import { TASKS_WORDING } from "./tasks-wording.ts";
import { COCKPIT_WORDING } from "./wording.ts";

function SearchForm({ query, reading }: { query: TaskQuery; reading: Reading }): Element {
  const say = TASKS_WORDING[reading.language];
  const chats = [...new Set([...reading.chats, ...(query.chat ? [query.chat] : [])])]
    .map((id) => ({ id, name: reading.chat(id) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return (
    <form class="card find" action={TASKS}>
      <label class="wide">
        <span class="soft">{say.findHint}</span>
        <input type="search" name="q" value={query.q} autocapitalize="none" />
      </label>
      <label class="wide">
        <span class="soft">{say.chat}</span>
        <select name="chat">
          <option value="">{say.allChats}</option>
          {chats.map(({ id, name }) => (
            <option value={id} selected={id === query.chat}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {(["from", "to"] as const).map((end) => (
        <label>
          <span class="soft">{say[end]}</span>
          <input type="date" name={end} value={query[end]} />
        </label>
      ))}
      {query.outcome && <input type="hidden" name="outcome" value={query.outcome} />}
      <button class="primary wide" type="submit">
        {say.find}
      </button>
    </form>
  );
}

export function TasksPage(props: { search: Search; found: Found; counts: TaskCount[]; reading: Reading }): Element {
  const { search, found, counts, reading } = props;
  const { language } = reading;
  const say = TASKS_WORDING[language];
  const { cursor, newer: _, ...query } = search.query;
  const isFiltered = Object.keys(query).length > 0;
  const newer = pathOfQuery({ ...query, newer: found.tasks[0]?.seq ?? Math.max(0, (cursor ?? 0) - 1) });
  const older = pathOfQuery({ ...query, cursor: found.tasks.at(-1)?.seq });
  const empty = found.hasNewer ? say.noOlder : isFiltered ? say.noMatch : say.noTasks;
  return (
    <>
      <div class="heading">
        <h1>{COCKPIT_WORDING[language].tasks}</h1>
        <span class="soft">{say.timesIn(zoneInWords(reading.timeZone, language))}</span>
      </div>
      <Notices texts={reading.notices} />
      <SearchForm query={query} reading={reading} />
      <div class="heading">
        <Outcomes counts={counts} query={query} language={language} />
        {isFiltered && <a href={TASKS}>{say.clear}</a>}
      </div>
      <section class="card">
        <TaskList tasks={found.tasks} reading={reading} terms={search.filter.terms} empty={empty} />
      </section>
      <div class="heading">
        <span class="facts">
          {found.hasNewer && <a href={pathOfQuery(query)}>{say.newest}</a>}
          {found.hasNewer && <a href={newer}>← {say.newer}</a>}
        </span>
        {found.hasOlder && <a href={older}>{say.older} →</a>}
      </div>
    </>
  );
}
