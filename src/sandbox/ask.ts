import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { markerText } from "../protocol/markers.ts";
import type { Environment } from "../settings/settings.ts";
import type { Task } from "../store/tasks.ts";
import { onAbort } from "../support/clock.ts";
import { languageOf } from "../support/language.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { readableMarkdown } from "./feishu/card-markdown.ts";
import { textOfChart } from "./feishu/chart-spec.ts";
import { BOB, type LocalFeishu, type Seen } from "./feishu/local-feishu.ts";
import { imageTypeOf } from "./feishu/routes/files.ts";
import { documentPage } from "./feishu/workspace/pages.ts";
import { type LocalBot, startLocalBot } from "./local-bot.ts";
import { SANDBOX_WORDING } from "./wording.ts";

export interface Asking {
  question: string;
  environment: Environment;
  print(line: string): void;
  signal: AbortSignal;
}

const NEEDS_CHAT = "The bot waits for a reply or an approval, which needs a chat: ask again in `xiaren start`.";

/** A card without its folds, whose markers have been printed already. */
function textOf({ card, text }: Seen): string {
  if (!card) return text;
  const parts = (card.body?.elements ?? []).flatMap(({ tag, content = "", chart_spec: spec }) => {
    if (spec) return textOfChart(spec);
    return tag === "markdown" ? readableMarkdown(content) : [];
  });
  return [card.header?.title?.content, ...parts].filter(Boolean).join("\n\n");
}

/** The bot's data is deleted afterwards, so pictures, files and documents are kept elsewhere. */
async function kept(name: string, content: string | Uint8Array): Promise<string> {
  const path = join(await mkdtemp(join(tmpdir(), "xiaren-output-")), name);
  await writeFile(path, content);
  return `→ ${path}`;
}

async function shown(reply: Seen, feishu: LocalFeishu): Promise<string> {
  const resource = reply.card ? undefined : feishu.tenant.resources.get(reply.resourceKeys[0] ?? "");
  if (!resource) return textOf(reply);
  const name = resource.kind === "image" ? imageTypeOf(resource.bytes)?.replace("/", ".") : basename(resource.name);
  return kept(name || "file", resource.bytes);
}

async function converse({ feishu, server, demo }: LocalBot, asking: Asking): Promise<Result<void, string[]>> {
  const { question, signal } = asking;
  // A model's text must not reach the terminal as an escape sequence.
  const print = (text: string): void => asking.print(text.replace(/[^\P{Cc}\n\t]/gu, ""));
  const { tasks, consultations } = server.bot.services;
  if (demo) print(`${SANDBOX_WORDING[languageOf(question)].askIsScripted}\n`);
  // Asked as someone who is no owner, so that an advisor that needs a login is skipped rather than waited for.
  const { id } = feishu.say({ text: question, from: BOB, direct: true });
  const task = (): Task | undefined => tasks.ofMessage(feishu.read(id).chatId, id);

  const printed = new Set<string>();
  function printMarkers(of: string): void {
    const titles = new Map<string | null, string>(
      consultations.ofTask(of).map((consultation) => [consultation.id, `${consultation.title} `]),
    );
    for (const { seq, consultation, marker } of consultations.markersOf(of)) {
      const line = (titles.get(consultation) ?? "") + markerText(marker);
      if (!printed.has(seq + line)) print(line);
      printed.add(seq + line);
    }
  }
  // Every new marker, and the end of the task, makes the bot write its card.
  const ended = feishu.until(() => {
    const current = task();
    if (current) printMarkers(current.id);
    return current ? current.status !== "running" : feishu.repliesTo(id).length > 0;
  });
  await Promise.race([ended, new Promise<void>((resolve) => onAbort(signal, resolve))]);
  await server.bot.drain(signal);
  if (signal.aborted) return fail(["Stopped."]);

  if (printed.size > 0) print("");
  for (const reply of feishu.repliesTo(id).filter(({ mentions }) => mentions.length === 0))
    print(await shown(reply, feishu));
  const { madeDocuments, madeTasks, tenant } = feishu;
  if (madeDocuments.size + madeTasks.size > 0) print(`\n${SANDBOX_WORDING[languageOf(question)].askMakesNothing}`);
  for (const made of madeDocuments.values()) print(await kept("document.html", documentPage(tenant, made)));
  const status = task()?.status ?? "done";
  if (status === "done") return ok(undefined);
  return fail([status === "waiting_user" ? NEEDS_CHAT : "The question got no answer; the reason is above."]);
}

/** Puts one question to the real bot, printing the markers as they come and then the answer. It keeps no data. */
export async function ask(asking: Asking): Promise<Result<void, string[]>> {
  if (!asking.question.trim()) return fail(['The question is empty. Write it in quotes: xiaren ask "…"']);
  const folder = await mkdtemp(join(tmpdir(), "xiaren-ask-"));
  try {
    const bot = await startLocalBot(asking.environment, () => folder);
    return bot.ok ? await converse(bot.value, asking).finally(bot.value.close) : bot;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
