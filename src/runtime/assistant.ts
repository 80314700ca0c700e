import { Engine } from "../assistant/engine/engine.ts";
import { ScheduleTimer } from "../assistant/engine/schedule-timer.ts";
import { noteFailedRun } from "../assistant/schedules/pause.ts";
import type { Services } from "../assistant/task/services.ts";
import type { Alerts } from "../chat/alerts.ts";
import type { Platform } from "../chat/platform.ts";
import { createConsultations } from "../store/consultations.ts";
import { createFacts } from "../store/facts.ts";
import { KnowledgeSources } from "../store/knowledge/sources.ts";
import { createMemory } from "../store/memory.ts";
import { createNotes } from "../store/notes.ts";
import { createRecall } from "../store/recall.ts";
import { createSchedules } from "../store/schedules.ts";
import { createTableStore } from "../store/tables.ts";
import { createTasks } from "../store/tasks.ts";
import { createToolRuns } from "../store/tool-runs.ts";
import { mayAsk } from "../surfaces/chat/audience.ts";
import { createAbilities } from "./abilities.ts";
import type { BotHost } from "./host.ts";
import type { Reasoning } from "./reasoning.ts";

/** All that the assistant needs of the place where people talk to it. */
export interface ChatSide extends Pick<Services, "outbox" | "handOff" | "botName" | "chatHistory" | "workspace"> {
  alerts: Alerts;
  platform: Platform;
}

export interface Assistant {
  services: Services;
  engine: Engine;
  scheduleTimer: ScheduleTimer;
}

/** What takes a task from its start to its answer. It knows nothing of Feishu, and starts nothing. */
export function assembleAssistant(host: BotHost, reasoning: Reasoning, chatSide: ChatSide): Assistant {
  const { settings, db, shared, clock, log } = host;
  const { book, roster, policies, redact } = reasoning;
  const { alerts, platform, outbox, handOff, botName } = chatSide;
  const [facts, memory] = [createFacts(db), createMemory({ db, clock })];
  const recall = createRecall({ memory, book });
  const tables = createTableStore({ db, clock });
  const services: Services = {
    ...{ settings, clock, log, redact, db, facts, book, memory, recall, policies, shared, outbox, roster, handOff },
    tasks: createTasks(db),
    consultations: createConsultations(db),
    notes: createNotes(db),
    schedules: createSchedules(db),
    knowledge: new KnowledgeSources(db),
    chatHistory: chatSide.chatHistory,
    workspace: chatSide.workspace,
    toolRuns: createToolRuns(db),
    tables,
    abilitiesIn: createAbilities(host, { alerts, platform, memory, recall, redact, tables }),
    live: {
      drafts: new Map(),
      queued: new Set(),
      awaitingBudget: new Set(),
      awaitingWords: new Map(),
      times: new Map(),
    },
    botName,
    giveWay: host.giveWay,
    statusChanged: (task) => engine.reconcile(task),
    schedulesChanged: () => scheduleTimer.wake(),
    scheduledTaskFailed: ({ chat, originId }) => noteFailedRun(services, chat, originId, "failures"),
  };
  const engine = new Engine(services);
  const scheduleTimer = new ScheduleTimer(services, ({ author, chat, direct }) =>
    mayAsk({ sender: author, chat, direct }, settings),
  );
  return { services, engine, scheduleTimer };
}
