import { splitDraft, visibleDraft } from "../../src/assistant/calls/self-check.ts";
import { findTriggers } from "../../src/assistant/triggers/index.ts";
import { parseCommand } from "../../src/chat/command-text.ts";
import { resolveMentions } from "../../src/chat/mentions.ts";
import { renderCards } from "../../src/feishu/cards/render.ts";
import { readContent } from "../../src/feishu/content.ts";
import { parseEvent } from "../../src/feishu/events.ts";
import { readWritten } from "../../src/models/written-text.ts";
import { withoutMarkers } from "../../src/protocol/markers.ts";
import { atOnce } from "../../src/support/gradual.ts";
import { parseJson } from "../../src/support/json.ts";
import { maskPersonalNumbers } from "../../src/support/redact/personal-numbers.ts";
import { redact } from "../../src/support/redact/redactor.ts";
import { byteLength } from "../../src/support/text.ts";
import { type Figure, ms, times } from "../rig/figures.ts";

const MESSAGE_BYTES = 150_000;
// A card takes a whole answer. A tenth of a message would fit one page, and so skip the paging that is compared.
const ANSWER_BYTES = 1_000_000;
// Ten times the text takes about 10 times as long if a parser is linear, and 100 times if it backtracks.
const MOST_GROWTH = 30;
// Below this a time is mostly noise.
const FLOOR_MS = 1;

/** Each opens something that never closes, or almost matches. */
const UNITS = [
  ...' \n`*[<{"/a1|>“【',
  ...[
    "```\n",
    "![a](",
    "<at ",
    "| a |\n",
    "@_user_1",
    "<self-check>",
    "<self-ch",
    "<think>",
    "<tool_call>",
    "sk-",
    "eyJa.",
    "http://a:",
  ],
  ...["password=", "pw>", " -u ", "| token |\n", "Bearer ", "-----BEGIN ", "不对", "为什么", "你", "why not ", "ask "],
];

const PARSERS: Record<string, (text: string) => unknown> = {
  "Webhook JSON and event": (text) => [parseJson(text), parseEvent({ schema: "2.0", header: { event_type: text } })],
  Messages(text) {
    const content = JSON.stringify({ content: [[{ tag: "text", text }]], content_v2: [[{ tag: "md", text }]] });
    return resolveMentions(readContent({ id: "om_1", type: "post", content, mentions: [] }).text, [], "ou_bot");
  },
  Commands: (text) => [parseCommand(text), parseCommand(`/${text}`)],
  "Thinking and tool calls in text": (text) => atOnce(readWritten(text)),
  Trailer: (text) => [splitDraft(text), visibleDraft(text)],
  "Trigger rules"(text) {
    const settings = { draftFailed: false, threshold: 0.5, botName: "虾仁" };
    const previous = { question: text, answer: text };
    return findTriggers({ ...settings, message: text, draft: text, previous, advisors: [] });
  },
  "Card sanitiser": (text) => renderCards({ blocks: [{ kind: "markdown", text: withoutMarkers(text) }] }),
  Redaction: (text) => maskPersonalNumbers(redact(text).text),
};

function leastCpuMs(parse: (text: string) => unknown, unit: string, bytes: number): number {
  const text = `${unit.repeat(bytes / byteLength(unit))}!`;
  const tries = [1, 2, 3].map(() => {
    const before = process.cpuUsage();
    parse(text);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.min(...tries);
}

export async function parsers(): Promise<Figure[]> {
  return Object.entries(PARSERS).map(([name, parse]) => {
    const bytes = name === "Card sanitiser" ? ANSWER_BYTES : MESSAGE_BYTES;
    const costs = UNITS.map((unit) => {
      const longMs = leastCpuMs(parse, unit, bytes);
      return { longMs, growth: longMs / Math.max(FLOOR_MS, leastCpuMs(parse, unit, bytes / 10)) };
    });
    const growth = Math.max(...costs.map((cost) => cost.growth));
    return {
      measure: `${name}: worst of ${bytes / 1000} KB; over a tenth of it`,
      xiaren: `${ms(Math.max(...costs.map((cost) => cost.longMs)))}; ${times(growth)}`,
      bar: { text: `at most ${MOST_GROWTH}×`, holds: growth <= MOST_GROWTH },
    };
  });
}
