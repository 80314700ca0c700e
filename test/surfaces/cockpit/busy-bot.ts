// A whole bot that a team has been using, for the cockpit's browser tests. Every task comes through the webhook.
import type { Browser, BrowserContextOptions } from "playwright-core";
import { onTestFinished } from "vitest";
import type { Saying, Seen } from "../../../src/sandbox/feishu/local-feishu.ts";
import { bundledWorker, startOn } from "../../runtimes/runtimes.ts";
import { cast, drafted, JUDGING } from "../../support/scripts.ts";
import { API_TOKEN, startWorld, type WorldOptions } from "../../support/world.ts";

const withIds = (prefix: string, names: string[]) => names.map((name, index) => ({ id: `${prefix}${index}`, name }));

export const CHATS = withIds("oc_busy", ["后端研发", "市场部", "客服一组", "Design", "数据平台", "财务", "运维值班"]);

/** Enough of them that nobody passes 20 messages a minute. */
export const PEOPLE = withIds(
  "ou_busy",
  [..."王李张刘陈杨"].flatMap((family) => ["小明", "思雨", "建国", "晓燕", "一鸣"].map((given) => family + given)),
);

const TOPICS = [
  "报销单要几天才能批下来",
  "How do I rotate the staging certificate",
  "帮我把这段话改得正式一点",
  "Redis 的过期键是怎么清理的",
  "下周的发布窗口是哪天",
  "What does HTTP 429 mean",
  "季度复盘的提纲怎么写",
  "Excel 里怎么按两列去重",
  "新同事的账号找谁开",
  "Summarise yesterday's incident",
  "合同模板放在哪里",
];

/** Who asks what, and where, in the nth task of a crowd. */
export const nthQuestion = (nth: number) => ({
  text: `${TOPICS[nth % TOPICS.length]} (#${nth})`,
  from: PEOPLE[nth % PEOPLE.length].id,
  chat: CHATS[nth % CHATS.length].id,
});

/** Call it at the top of a test file, and give each entry to `startBusyBot`. Node runs in this process, unbuilt. */
export function bothRuntimes() {
  const { workerd } = bundledWorker();
  return Object.entries({
    async Node(options: WorldOptions) {
      const { server, feishu, models } = await startWorld(options);
      return { url: server.url, feishu, models };
    },
    async workerd(options: WorldOptions) {
      const { process, feishu, models } = await startOn(workerd, options);
      return { url: process.url, feishu, models };
    },
  });
}

export interface BusyOptions extends Partial<WorldOptions> {
  /** How many of `nthQuestion` are asked and answered before it is handed over. */
  tasks?: number;
  /** Parts for `cast`, in place of a sure draft and an assistant that judges. */
  parts?: Parameters<typeof cast>[0];
}

const AT_ONCE = 14;

/** Only a card whose task has stopped running has no Stop button and is not streaming. */
const hasEnded = ({ streaming, buttons }: Seen) => !streaming && !buttons.some((label) => /停止|Stop/.test(label));

/** Call it inside a test, which it ends with. Give that test a few minutes. */
export async function startBusyBot(runtime, { tasks = 300, parts, environment, ...options }: BusyOptions = {}) {
  const { url, feishu, models } = await runtime({
    script: cast({ ...JUDGING, draft: drafted("好的，已经查到了。"), ...parts }),
    environment: { XIAREN_SEND_SECONDS: "30", ...environment },
    ...options,
  });
  for (const { id, name } of CHATS) feishu.addChat(id).name = name;
  for (const { id, name } of PEOPLE) feishu.tenant.people.set(id, name);

  /** Resolves to the card, once its task has ended or `wanted` accepts it. */
  const ask = (saying: string | Saying, wanted: string | ((card: Seen) => unknown) = hasEnded): Promise<Seen> =>
    feishu.untilReply(feishu.say(saying).id, wanted);

  const cards: Seen[] = [];
  while (cards.length < tasks) {
    const batch = Array.from({ length: Math.min(AT_ONCE, tasks - cards.length) }, (_, at) => cards.length + at);
    cards.push(...(await Promise.all(batch.map((nth) => ask(nthQuestion(nth))))));
  }

  const request = (path: string) => fetch(url + path, { headers: { authorization: `Bearer ${API_TOKEN}` } });

  /** A page that is signed in and shows the overview. `problems` collects errors and requests to anywhere else. */
  async function visit(browser: Browser, how: BrowserContextOptions = { locale: "en-GB" }) {
    const context = await browser.newContext({ baseURL: url, ...how });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    const problems: string[] = [];
    page.on("request", (sent) => sent.url().startsWith(url) || problems.push(sent.url()));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    await page.goto(`/cockpit?token=${API_TOKEN}`);
    const card = (title: string) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
    return { page, problems, card };
  }

  return { url, feishu, models, cards, ask, request, visit };
}
