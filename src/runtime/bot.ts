import { viewOfTask } from "../assistant/card/view.ts";
import { noteLostPost } from "../assistant/schedules/undelivered.ts";
import type { Services } from "../assistant/task/services.ts";
import type { Receive } from "../chat/events.ts";
import { createClient } from "../feishu/client.ts";
import { createDirectory } from "../feishu/directory.ts";
import { createChatHistory } from "../feishu/history.ts";
import type { Undelivered } from "../feishu/outbox/backlog.ts";
import { createOutbox } from "../feishu/outbox/outbox.ts";
import { createPlatform } from "../feishu/platform.ts";
import { createWorkspace } from "../feishu/workspace/workspace.ts";
import { createHandOff } from "../hand-off/hand-off.ts";
import type { FeishuSettings } from "../settings/settings.ts";
import { createFacts } from "../store/facts.ts";
import { createInbox } from "../store/inbox.ts";
import type { LearnNames } from "../store/names.ts";
import { DAY, onAbort, sleep, steadyTime } from "../support/clock.ts";
import { messageOf, ok, type Result } from "../support/result.ts";
import { Slots } from "../support/slots.ts";
import type { Command } from "../surfaces/chat/command.ts";
import { Checkups } from "../surfaces/chat/commands/doctor/checkups.ts";
import { showSync } from "../surfaces/chat/commands/knowledge/card.ts";
import { chatCommands } from "../surfaces/chat/commands/table.ts";
import { Dispatcher } from "../surfaces/chat/dispatcher.ts";
import { Identity } from "../surfaces/chat/identity.ts";
import { createIntake } from "../surfaces/chat/intake.ts";
import { Syncs } from "../tools/knowledge/syncs.ts";
import { createAlerts } from "./alerts.ts";
import { assembleAssistant } from "./assistant.ts";
import { type AlertDirectly, alertingDirectly } from "./direct-alerts.ts";
import type { BotHost } from "./host.ts";
import { nameLearner } from "./name-learner.ts";
import { assembleReasoning, type Reasoning } from "./reasoning.ts";
import { PRUNE_EVERY_MS, Retention } from "./retention.ts";

// Feishu redelivers for a little over 7 hours.
const INBOX_KEPT_MS = DAY;
// A card can be clicked for 14 days, and quoted for longer.
const POSTS_KEPT_MS = 90 * DAY;
// The outbox tries for three days.
const ENDED_SCHEDULES_KEPT_MS = 4 * DAY;
const TABLES_KEPT_MS = 30 * DAY;

export interface Bot {
  services: Services;
  reasoning: Reasoning;
  commands: Command[];
  receive: Receive;
  /** Takes up whatever is stored. Aborting halts everything at once; a later start goes on from there. */
  start(signal: AbortSignal): void;
  /** Gives work in hand, and then its messages, until `signal` to end. */
  drain(signal: AbortSignal): Promise<void>;
  health(): { open: number; problem?: string; undelivered?: Undelivered };
  alertDirectly: AlertDirectly;
  names: LearnNames;
  /** When the bot next has something to do: now while work is open, and undefined when nothing is due. */
  nextDue(): number | undefined;
}

/** Wires the core to a host. The failure is a sentence for each bad setting. */
export function assembleBot(lent: BotHost, feishu: FeishuSettings): Result<Bot, string[]> {
  const host = { ...lent, requestSlots: new Slots() };
  const { settings, db, shared, clock, fetch, send, log, defer, giveWay, newcomersLanguage } = host;
  const { owners } = settings;
  const alerts = createAlerts({
    owners,
    shared,
    redact: (text, removal) => redact(text, removal),
    log,
    post: (post) => outbox.post(post),
  });
  const reasoning = assembleReasoning(host, alerts);
  if (!reasoning.ok) return reasoning;
  const { roster, context, policies, redact } = reasoning.value;

  const client = createClient({ feishu, fetch, send, clock, log });
  const platform = createPlatform({ client, appId: feishu.appId });
  const outbox = createOutbox({
    db,
    clock,
    client,
    log,
    alerts,
    giveWay,
    isRunning: (task) => services.tasks.hasWorkIn(task, "running"),
    viewOfTask: (chat, task) => viewOfTask(services, chat, task),
    onWrite: (write) => checkups.noteWrite(write),
    onLost: (post) => noteLostPost(services, post),
  });
  const [facts, inbox] = [createFacts(db), createInbox(db)];
  const identity = new Identity({
    appId: feishu.appId,
    identify: host.identify ?? platform.identify,
    facts,
    clock,
    log,
  });
  const handOff = createHandOff({ outbox, platform, shared, db, clock, owners, log });
  const chatHistory = createChatHistory({ client, appId: feishu.appId });
  const workspace = createWorkspace({ client, clock, baseUrl: feishu.baseUrl });
  const chatSide = { alerts, chatHistory, workspace, platform, outbox, handOff, botName: () => identity.name };
  const { services, engine, scheduleTimer } = assembleAssistant(host, reasoning.value, chatSide);
  const checkups = new Checkups({ db, facts, outbox, platform, clock, log, feishu });
  const syncs = new Syncs({
    ...services,
    sources: services.knowledge,
    platform,
    show: (one) => showSync(services, one),
  });
  const commands = chatCommands(services, context, checkups, { wiki: syncs.wiki, platform }, host.onForgotten);
  const dispatcher = new Dispatcher(services, { inbox, identity, commands, defer, newcomersLanguage });
  const receive = createIntake(services, {
    settings,
    inbox,
    identity,
    commands,
    defer,
    onCommitted: (entries) => dispatcher.add(entries),
  });

  const retention = settings.keepDays ? new Retention(services, settings.keepDays * DAY, host) : undefined;

  async function keepTidy(signal: AbortSignal): Promise<void> {
    const steadyNow = steadyTime(clock);
    do {
      try {
        const now = Math.min(clock.now(), steadyNow());
        inbox.prune(now - INBOX_KEPT_MS);
        outbox.prune(now - POSTS_KEPT_MS);
        services.tables.prune(now - TABLES_KEPT_MS);
        services.schedules.prune(now - ENDED_SCHEDULES_KEPT_MS);
        if (retention) await retention.prune(signal);
      } catch (error) {
        log.warn({ error: messageOf(error) }, "old rows were not pruned");
      }
    } while (await sleep(clock, PRUNE_EVERY_MS, signal));
  }

  const open = (): number => engine.open + dispatcher.backlog;
  return ok({
    services,
    reasoning: reasoning.value,
    commands,
    receive,
    start(signal) {
      onAbort(signal, () => {
        dispatcher.stop();
        engine.stop();
      });
      outbox.start(signal);
      handOff.start(signal);
      checkups.start(signal);
      syncs.start(signal);
      roster.start(signal, policies.policyFor().mode);
      engine.start();
      scheduleTimer.start(signal);
      dispatcher.add(inbox.recover());
      void identity.learn(signal).then(() => dispatcher.wake());
      void keepTidy(signal);
    },
    async drain(signal) {
      await Promise.race([engine.idle(), new Promise<void>((resolve) => onAbort(signal, resolve))]);
      await outbox.flush(signal);
    },
    health: () => ({ open: open(), problem: identity.problem, undelivered: outbox.undelivered() }),
    alertDirectly: alertingDirectly(client),
    names: nameLearner({ db, directory: createDirectory(client, feishu.appId), clock, log }),
    nextDue() {
      if (open() > 0) return clock.now();
      const due = [
        outbox.nextDue(),
        services.tasks.nextExpiry(),
        checkups.nextDue(),
        scheduleTimer.nextDue(),
        syncs.nextDue(),
        retention?.nextDue(),
      ].filter((at) => at !== undefined);
      return due.length > 0 ? Math.min(...due) : undefined;
    },
  });
}
