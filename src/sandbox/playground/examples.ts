import { findBrowser } from "../../advisors/web/find-browser.ts";
import { type Language, type Phrase, phraseOf } from "../../support/language.ts";
import { KNOWLEDGE_WORDING } from "../../surfaces/chat/commands/knowledge/wording.ts";
import type { Scenario } from "../demo/scenario.ts";
import { EXAMPLES, type Example } from "../demo/scenarios.ts";
import { type LocalBot, OWNER } from "../local-bot.ts";
import { COLLEAGUE, type ExampleCard } from "../page/wire.ts";
import { SANDBOX_WORDING } from "../wording.ts";
import type { ChatLog } from "./chat-log.ts";

const partOf = (example: Example, part: "title" | "summary" | "question" | "note" | "pictureOf"): Phrase =>
  phraseOf(example, (scenario) => scenario[part] ?? "");

const offeredBy = ({ demo }: LocalBot): Example[] => EXAMPLES.filter(({ zh }) => demo ?? zh.unstaged);

/** With real models a card shows the question, because the summary describes what the script does. */
export const exampleCards = (bot: LocalBot): ExampleCard[] =>
  offeredBy(bot).map((example) => ({
    id: example.id,
    title: partOf(example, "title"),
    summary: partOf(example, bot.demo ? "summary" : "question"),
    pictureOf: example.zh.pictureOf ? partOf(example, "pictureOf") : undefined,
  }));

/** Resolves once the sync has ended. */
function attach(
  { feishu }: LocalBot,
  chat: string,
  { id, name, pages }: NonNullable<Scenario["wiki"]>,
): Promise<unknown> {
  const link = feishu.wiki.addSpace({ id, name, members: [OWNER] });
  pages.forEach((page, at) => void feishu.wiki.write({ ...page, token: `page${id}${at}`, space: id }));
  const added = feishu.say({ from: OWNER, chat, text: `/knowledge add ${link}` });
  const titles = Object.values(KNOWLEDGE_WORDING).map((say) => say.titles.ended);
  return feishu.untilReply(added.id, ({ text }) => titles.some((title) => text.startsWith(title)));
}

/** Says an example's lines as the person at the page. Returns false if it is not on offer. */
export function playExample(
  bot: LocalBot,
  log: ChatLog,
  id: string,
  language: Language,
  picture?: Uint8Array,
): boolean {
  const example = offeredBy(bot).find((offered) => offered.id === id);
  if (!example) return false;
  const { question, challenge, site, note, talk = [], file, wiki } = example[language];
  if (site === "open") bot.demo?.site.solve();
  if (site === "captcha") {
    const browser = findBrowser(bot.settings);
    if (!browser.ok) {
      log.note(phraseOf(SANDBOX_WORDING, (say, reader) => say.needsBrowser(browser.error[reader])));
      return true;
    }
    // A captcha that was skipped earlier is still showing.
    if (!bot.demo?.site.wall) bot.demo?.site.raise("picture");
  }
  if (note) log.note(partOf(example, "note"));
  const { feishu } = bot;
  const chat = log.chats.group;
  for (const { by, text } of talk) feishu.say({ from: by === "you" ? OWNER : COLLEAGUE.id, chat, text, mentions: [] });
  const files = file && [{ name: file.name, bytes: new TextEncoder().encode(file.text) }];
  if (wiki) {
    void attach(bot, chat, wiki).then(() => feishu.say({ from: OWNER, chat, text: question }));
    return true;
  }
  const asked = feishu.say({ from: OWNER, chat, text: question, images: picture && [picture], files });
  if (challenge)
    void feishu.untilReply(asked.id).then((answer) => feishu.say({ from: OWNER, text: challenge, quote: answer.id }));
  return true;
}
