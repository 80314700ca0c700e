import type { Child } from "hono/jsx";
import { nextInWords, titleOf, whenOf } from "../../assistant/schedules/describe.ts";
import { SCHEDULE_WORDING } from "../../assistant/schedules/wording.ts";
import type { ChatProfile } from "../../store/chat-reader.ts";
import type { KnowledgeSummary } from "../../store/knowledge/sources.ts";
import type { Note } from "../../store/notes.ts";
import type { Schedule } from "../../store/schedules.ts";
import type { ListedTask, TaskCount } from "../../store/task-search.ts";
import { CONFIG_WORDING } from "../chat/commands/config-wording.ts";
import { KNOWLEDGE_WORDING } from "../chat/commands/knowledge/wording.ts";
import { CHATS_WORDING } from "./chats-wording.ts";
import { Badge, Card, type Element, Empty, Notices } from "./layout.tsx";
import { outsideLink } from "./markdown.tsx";
import { Outcomes } from "./outcomes.tsx";
import type { Reading } from "./reading.ts";
import { TaskList } from "./task-list.tsx";
import { pathOfQuery } from "./task-query.ts";
import { COCKPIT_WORDING } from "./wording.ts";

function policyCard({ policy, ownKeys }: ChatProfile, { language }: Reading): Element {
  const [say, config] = [CHATS_WORDING[language], CONFIG_WORDING[language]];
  const values = [
    ["mode", config.modes[policy.mode]],
    ["confidenceThreshold", String(policy.confidenceThreshold)],
    ["secondOpinion", policy.secondOpinion ? config.on : config.off],
    ["instructions", policy.instructions ?? config.none],
  ] as const;
  return (
    <Card title={say.policy} hint={say.policyHint}>
      <dl>
        {values.map(([key, value]) => (
          <>
            <dt>{say.keys[key]}</dt>
            <dd>
              {value} {ownKeys.includes(key) && <Badge tone="info">{say.own}</Badge>}
            </dd>
          </>
        ))}
      </dl>
    </Card>
  );
}

const Item = (props: { title: Child; facts: Child[]; id: string; children?: Child }): Element => (
  <li>
    <div>
      <p class="verbatim">{props.title}</p>
      <p class="facts soft">
        {props.facts.map((fact) => fact && <span>{fact}</span>)}
        <code>{props.id}</code>
      </p>
      {props.children}
    </div>
  </li>
);

const noteItem = ({ id, text, author, at }: Note, reading: Reading): Element => (
  <Item id={id} title={text} facts={[reading.person(author), reading.time(at)]} />
);

function scheduleItem(stored: Schedule, reading: Reading): Element {
  const { language } = reading;
  const schedule = { ...stored, language };
  const { id, author, cron, dueAt, status, pausedFor } = schedule;
  const state =
    status === "paused" ? (
      <Badge tone="warn">{CHATS_WORDING[language].paused}</Badge>
    ) : (
      cron && nextInWords([dueAt], schedule)
    );
  return (
    <Item id={id} title={titleOf(schedule)} facts={[whenOf(schedule), state, reading.person(author)]}>
      {pausedFor && <p class="soft">{SCHEDULE_WORDING[language].pausedFor[pausedFor]}</p>}
    </Item>
  );
}

function sourceItem(source: KnowledgeSummary, reading: Reading): Element {
  const { id, kind, title, url, addedBy, pages, syncedAt, stage, problem, gaps } = source;
  const { language } = reading;
  const [say, knowledge] = [CHATS_WORDING[language], KNOWLEDGE_WORDING[language]];
  const trouble = problem ? say.heldUp : stage === "confirming" && say.awaitsOwner;
  const facts = [
    knowledge.kinds[kind],
    knowledge.pages(pages),
    syncedAt === null ? say.neverSynced : say.synced(reading.time(syncedAt)),
    trouble ? <Badge tone="warn">{trouble}</Badge> : stage !== "ended" && <Badge tone="idle">{say.syncing}</Badge>,
    reading.person(addedBy),
  ];
  return (
    <Item id={id} title={outsideLink(url, title)} facts={facts}>
      {problem && <p class="soft">{problem[language]}</p>}
      {gaps.map((gap) => (
        <p class="soft">{knowledge.gap(knowledge.gaps[gap.reason], gap)}</p>
      ))}
    </Item>
  );
}

const listOf = (items: Element[], empty: string): Element =>
  items.length > 0 ? <ul class="tasks items">{items}</ul> : <Empty>{empty}</Empty>;

export function ChatPage(props: {
  chat: string;
  profile: ChatProfile;
  tasks: ListedTask[];
  counts: TaskCount[];
  reading: Reading;
}): Element {
  const { chat, profile, tasks, counts, reading } = props;
  const { language } = reading;
  const [say, text] = [CHATS_WORDING[language], COCKPIT_WORDING[language]];
  const notes = profile.notes.map((note) => noteItem(note, reading));
  const schedules = profile.schedules.map((schedule) => scheduleItem(schedule, reading));
  const sources = profile.knowledge.map((source) => sourceItem(source, reading));
  return (
    <>
      <header class="title">
        <h1>{reading.chat(chat)}</h1>
        <code class="soft">{chat}</code>
        <Outcomes counts={counts} query={{ chat }} language={language} />
      </header>
      <Notices texts={reading.notices} />
      <div class="pair">
        {policyCard(profile, reading)}
        <Card title={say.notes} hint={say.notesHint}>
          {listOf(notes, say.noNotes)}
        </Card>
        <Card title={say.schedules} hint={say.schedulesHint}>
          {listOf(schedules, say.noSchedules)}
        </Card>
        <Card title={say.knowledge} hint={say.knowledgeHint}>
          {listOf(sources, say.noKnowledge)}
        </Card>
      </div>
      <Card title={text.recentTasks} aside={<a href={pathOfQuery({ chat })}>{text.allTasks}</a>}>
        <TaskList tasks={tasks} reading={reading} />
      </Card>
    </>
  );
}
