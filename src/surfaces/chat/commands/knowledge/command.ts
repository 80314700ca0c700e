import type { Services } from "../../../../assistant/task/services.ts";
import type { Toast } from "../../../../chat/events.ts";
import type { Platform } from "../../../../chat/platform.ts";
import type { KnowledgeSource } from "../../../../store/knowledge/sources.ts";
import { MINUTE, withDeadline } from "../../../../support/clock.ts";
import { phraseOf } from "../../../../support/language.ts";
import { LIMITS } from "../../../../support/limits.ts";
import { openLink } from "../../../../tools/knowledge/attach.ts";
import { freshSync } from "../../../../tools/knowledge/freshness.ts";
import { addressesIn, parseLink } from "../../../../tools/knowledge/link.ts";
import type { Wiki } from "../../../../tools/knowledge/wiki.ts";
import type { Command, CommandReply, Invocation } from "../../command.ts";
import { replyIdOf } from "../../replies.ts";
import { showSync, viewOfSources, viewOfSync } from "./card.ts";
import { KNOWLEDGE_WORDING } from "./wording.ts";

export interface WikiAccess {
  wiki: Wiki;
  platform: Platform;
}

const VERBS = {
  list: /^(?:$|list\b|列表|查看)/i,
  add: /^(?:add\b|添加|新增)/i,
  sync: /^(?:sync\b|同步)/i,
  remove: /^(?:remove\b|移除|删除|刪除)/i,
  confirm: /^(?:confirm\b|确认|確認)/i,
};

const warning = (text: string): Toast => ({ tone: "warning", text });

/** Takes the source off the card that showed it, which would otherwise promise progress for ever. */
function takeOver(services: Services, source: KnowledgeSource, change: Partial<KnowledgeSource>): void {
  services.knowledge.change(source, { ...change, dueAt: services.clock.now(), freshUntil: null });
  if (source.sync.stage !== "ended" && source.card !== change.card) showSync(services, source);
}

/** The reply is the sync's card. */
function sync(services: Services, sources: KnowledgeSource[], { id, chat, language }: Invocation): CommandReply {
  const card = replyIdOf(id);
  for (const source of sources)
    takeOver(services, source, { card, language, sync: freshSync(services.clock.now(), source.sync) });
  return viewOfSync(services.knowledge, chat, card, language);
}

async function add(services: Services, access: WikiAccess, invocation: Invocation): Promise<CommandReply> {
  const { db, knowledge, clock } = services;
  const { id, chat, user, language, argument } = invocation;
  const say = KNOWLEDGE_WORDING[language];
  const links = addressesIn(argument).map(parseLink);
  const [link] = links;
  if (new Set(links.map((one) => one?.url)).size !== 1) return warning(say.oneLink);
  if (!link) return warning(say.notALink);
  const opened = await withDeadline(clock, MINUTE, undefined, (signal) =>
    openLink(access, link, { asker: user, chat, language, signal }),
  );
  if (!opened.ok) return warning(opened.error);
  return db.transaction(() => {
    const attached = knowledge.ofChat(chat);
    const same = attached.find(({ token }) => token === opened.value.token);
    if (same) {
      knowledge.change(same, opened.value);
      return sync(services, [same], invocation);
    }
    if (attached.length >= LIMITS.knowledgeSourcesPerChat) return warning(say.tooMany);
    const [now, card] = [clock.now(), replyIdOf(id)];
    knowledge.add({
      ...opened.value,
      chat,
      addedBy: user,
      addedAt: now,
      language,
      card,
      sync: freshSync(now),
      dueAt: now,
    });
    return viewOfSync(knowledge, chat, card, language);
  });
}

function remove(services: Services, source: KnowledgeSource, { language }: Invocation): Toast {
  takeOver(services, source, { isRemoved: true });
  return { tone: "success", text: KNOWLEDGE_WORDING[language].removed(source.title) };
}

function confirm(services: Services, source: KnowledgeSource, invocation: Invocation): CommandReply {
  const { id, chat, click } = invocation;
  // A click has no language of its own.
  const language = click ? source.language : invocation.language;
  const say = KNOWLEDGE_WORDING[language];
  if (source.sync.stage !== "confirming") return { tone: "info", text: say.nothingToConfirm };
  const card = source.card ?? (click ? null : replyIdOf(id));
  services.knowledge.change(source, { card, sync: { ...source.sync, stage: "reading" }, dueAt: services.clock.now() });
  showSync(services, source);
  if (card && !source.card) return viewOfSync(services.knowledge, chat, card, language);
  return { tone: "success", text: say.confirmed };
}

/** By its id, its link or its title. */
function named(sources: KnowledgeSource[], words: string): KnowledgeSource[] {
  const token = parseLink(addressesIn(words)[0] ?? "")?.token;
  return sources.filter(
    (source) => source.id === words.toLowerCase() || source.title === words || source.token === token,
  );
}

export const knowledgeCommand = (services: Services, access: WikiAccess): Command => ({
  name: "knowledge",
  aliases: ["知识库", "知識庫"],
  summary: phraseOf(KNOWLEDGE_WORDING, (say) => say.summary),
  run(invocation) {
    const { knowledge, clock } = services;
    const { chat, argument, language, isOwner } = invocation;
    const say = KNOWLEDGE_WORDING[language];
    const [verb, pattern] = Object.entries(VERBS).find(([, words]) => words.test(argument)) ?? [];
    if (!pattern) return warning(say.usage);
    if (verb === "list") return viewOfSources(knowledge, chat, language, clock.now());
    if (!isOwner) return warning(say.ownersOnly);
    if (verb === "add") return add(services, access, invocation);
    const sources = knowledge.ofChat(chat);
    if (sources.length === 0) return warning(`${say.none}\n${say.usage}`);
    const words = argument.replace(pattern, "").trim();
    if (verb === "sync" && !words) return sync(services, sources, invocation);
    const [source, another] = named(sources, words);
    if (!source || another) return warning(say.which(sources.map(({ id, title }) => `${id} (${title})`).join(", ")));
    if (verb === "sync") return sync(services, [source], invocation);
    return (verb === "remove" ? remove : confirm)(services, source, invocation);
  },
});
