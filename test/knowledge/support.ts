import { onTestFinished } from "vitest";
import { ALICE } from "../../src/sandbox/feishu/local-feishu.ts";
import { cast, drafted, JUDGING, toolResults } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

export const SPACE = "7000000000000000042";
export const TRAVEL = "Kq3Zw8HhTi9vLbk2XcNcR7aPn5d";
export const LINK = `https://example.feishu.cn/wiki/space/${SPACE}`;

const ownWords = (call) =>
  call.messages
    .findLast(({ role }) => role === "user")
    .text.split("</given-material>")
    .at(-1)
    .trim();

/** Searches for the user's words, and then says `answer` of the result. */
export const searching = (answer: (result: string) => string) => (call) =>
  toolResults(call).length > 0
    ? answer(toolResults(call).at(-1))
    : { toolCalls: [{ name: "search_knowledge", arguments: { query: ownWords(call) } }] };

/** A bot whose owner, Alice, belongs to a wiki space with two pages. */
export function withWiki(parts = {}) {
  const world = new VirtualWorld({
    script: cast({ ...JUDGING, draft: searching(() => drafted("见 [1]。")), ...parts }),
    environment: { XIAREN_OWNERS: ALICE },
  });
  onTestFinished(() => world.stop());
  const { wiki } = world.feishu;
  wiki.addSpace({ id: SPACE, name: "团队手册", members: [ALICE] });
  const write = (token: string, title: string, markdown = `${title}的正文。`, more = {}) =>
    wiki.write({ token, title, markdown, space: SPACE, ...more });
  write(TRAVEL, "差旅制度", "## 住宿\n出差住宿每晚上限 4711 元。\n## 交通\n高铁二等座。");
  write("leave", "请假", "年假每年 12 天。");
  return {
    world,
    wiki,
    write,
    fill(count: number, more = {}) {
      for (let page = 0; page < count; page++) write(`p${page}`, `页面 n${page}x`, undefined, more);
    },
    calls: (name: string) => world.feishu.calls.filter((call) => call.name === name && call.code === 0).length,
    /** What the model is given for a search. */
    async search(text: string, more = {}) {
      await world.say({ text, ...more });
      return toolResults(world.jobs("draft").at(-1)).at(-1);
    },
  };
}
