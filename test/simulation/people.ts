import type { Saying } from "../../src/sandbox/feishu/local-feishu.ts";
import { SECOND, sleep } from "../../src/support/clock.ts";
import { wordsOf } from "./cast.ts";
import { type Act, OWNER, type Question } from "./story.ts";
import type { World } from "./world.ts";

const LOOKS_AFTER_SECONDS = [0, 1, 1, 2, 2, 4, 4, 8, 15, 30, 60, 120, 300, 600];

/** Asks one question, and does what the story says about it. People know only what the chat shows them. */
export async function play(world: World, { kind, atMs, from, chat, acts }: Question, number: number) {
  const { clock, feishu } = world;
  const say = (saying: Saying) => {
    const { id } = feishu.say({ from, chat, direct: !chat, ...saying });
    world.trace(`${from} says ${id}: ${saying.text}`);
    world.said.push(id);
    return id;
  };
  await sleep(clock, atMs);
  const question = say({ text: wordsOf(kind, number) });

  /** Looks now and then for a card that holds `words`, until `use` succeeds with it or patience ends. */
  async function withCard(words: string, use: (card: string) => unknown) {
    for (const seconds of LOOKS_AFTER_SECONDS) {
      await sleep(clock, seconds * SECOND);
      const replies = feishu.tenant.replies.get(question) ?? [];
      const found = replies.find(({ card }) => card && JSON.stringify(card.json).includes(words));
      if (found && (await use(found.id))) return;
    }
  }

  // Feishu never delivers a click twice, so whoever sees an error presses again.
  const press = (label: string, by = from) =>
    withCard(`"content":"${label}"`, async (card) => {
      world.trace(`${by} presses ${label} on ${card}`);
      if (label === "批准") world.approved.add(question);
      const clicks = Array.from({ length: world.goesWrong("events") ? 2 : 1 }, () => feishu.click(card, label, { by }));
      const failed = (await Promise.all(clicks)).filter(({ error }) => error).length;
      if (failed > 0 && failed < clicks.length) world.halfClicked.add(card);
      return failed < clicks.length;
    });

  const ways: Record<Act, () => unknown> = {
    challenge: () => withCard("印记", (quote) => say({ text: "不对吧，为什么？", quote })),
    testify: () => withCard("等你提供证据", (quote) => say({ text: "试过了，一小时后打不开", quote })),
    askOthers: () => press("问问其他AI"),
    solved: () => press("已解决"),
    unsolved: () => press("没解决"),
    explain: () => press("查看依据"),
    approve: () => press("批准", OWNER),
    deny: () => press("拒绝", OWNER),
    stopButton: () => press("停止"),
    stop: () => say({ text: "/stop", quote: question }),
    status: () => say({ text: "/status", quote: question }),
    forget: () => say({ text: "/forget", quote: question }),
    recall: () => {
      world.trace(`${from} recalls ${question}`);
      feishu.recall(question);
    },
  };
  await Promise.all(acts.map(({ act, afterMs }) => sleep(clock, afterMs).then(ways[act])));
}
