import type { Block, Button } from "../../chat/view.ts";
import type { FiredTrigger } from "../../reasoning/records.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import { type Phrase, phraseOf } from "../../support/language.ts";
import { excerpt } from "../../support/text.ts";
import type { Trigger } from "../../vocabulary/reasoning.ts";
import { planOf } from "../rounds/consultations.ts";
import type { TaskHandle } from "../task/handle.ts";

export const markdown = (text: string | undefined): Extract<Block, { kind: "markdown" }>[] =>
  text ? [{ kind: "markdown", text }] : [];

export const note = (text: string | undefined): Extract<Block, { kind: "text" }>[] =>
  text ? [{ kind: "text", style: "note", text }] : [];

export const list = (title: string, items: string[] | undefined): Block[] =>
  items?.length ? [{ kind: "lines", title, lines: items.map((item) => [`· ${item}`]) }] : [];

export const button = (handle: TaskHandle, label: Phrase, command: string, style?: Button["style"]): Button => ({
  label: handle.say(label),
  action: { command, argument: handle.task.id },
  style,
});

export const buttons = (row: Button[]): Block[] => (row.length > 0 ? [{ kind: "buttons", buttons: row }] : []);

const BY_SELF_CHECK: Record<Trigger, Phrase> = {
  explicit_request: { zh: "因为你想听听其他 AI 的意见", en: "Because you asked for another AI" },
  user_challenge: { zh: "因为你对上一个回答有疑问", en: "Because you doubt the last answer" },
  low_confidence: { zh: "因为我把握不大", en: "Because I am unsure" },
  manual_step: { zh: "因为草稿还要你自己动手", en: "Because the draft leaves work to you" },
  cannot_solve: { zh: "因为我没能解决", en: "Because I could not solve it" },
  alternative_offered: { zh: "因为我没做成，只推荐了别的办法", en: "Because I failed and offered something else" },
  needs_human: { zh: "有一步需要人来完成", en: "A step needs a person" },
};

function reasonFor(handle: TaskHandle, { trigger, words = "" }: FiredTrigger): Phrase {
  const said = excerpt(words, 60);
  const { confidence, failure } = handle.draft;
  if (trigger === "low_confidence" && confidence !== undefined) {
    const percent = Math.round(confidence * 100);
    return { zh: `因为我只有 ${percent}% 的把握`, en: `Because I am only ${percent}% sure` };
  }
  if (!said || (trigger === "cannot_solve" && failure)) return BY_SELF_CHECK[trigger];
  if (trigger === "needs_human") return { zh: `${said} 要求登录或验证`, en: `${said} asked for a login or a captcha` };
  if (trigger === "explicit_request" || trigger === "user_challenge")
    return { zh: `因为你说「${said}」`, en: `Because you said “${said}”` };
  if (handle.round.further > 0)
    return { zh: `因为上一个方案没成功：「${said}」`, en: `Because the last plan failed: “${said}”` };
  return { zh: `因为草稿里说「${said}」`, en: `Because the draft says “${said}”` };
}

/** Each trigger by name, with the words that fired it. */
export function why(handle: TaskHandle): string {
  const reasons = handle.round.triggers.map((fired) => {
    const [reason, name] = [reasonFor(handle, fired), phraseOf(REASONING_WORDING, (say) => say.trigger[fired.trigger])];
    return handle.say({ zh: `${reason.zh}（${name.zh}）`, en: `${reason.en} (${name.en})` });
  });
  return reasons.join("\n");
}

export function confidenceOf(handle: TaskHandle): string {
  const { confidence } = handle.draft;
  if (confidence === undefined) return handle.say({ zh: "自评把握未知", en: "confidence unknown" });
  const percent = Math.round(confidence * 100);
  return handle.say({ zh: `自评把握 ${percent}%`, en: `confidence ${percent}%` });
}

/** The newest workable plan from an advisor, while the round has come to neither a conclusion nor a disagreement. */
export function advised(handle: TaskHandle): { label: Phrase; text?: string } | undefined {
  const { round } = handle.state;
  if (round?.conclusion || round?.disagreement) return undefined;
  const run = handle.runs().findLast(({ state }) => state.validRound !== undefined);
  return (
    run && {
      label: { zh: `${run.title} 的暂定方案，尚待确认`, en: `Tentative, from ${run.title}; still to be confirmed` },
      text: planOf(handle, run),
    }
  );
}

/** What was read and what could not be, a draft that failed, limits that were met. */
export function notices(handle: TaskHandle): Block[] {
  const { readings, notes, draft } = handle.state;
  const read = readings.filter(({ text }) => text).map(({ label }) => label);
  const warnings = [
    ...readings.flatMap(({ label, problem }) => (problem ? `${label}: ${problem}` : [])),
    ...(draft?.failure
      ? [
          handle.say({
            zh: `我自己没能答完：${draft.failure}。`,
            en: `I could not finish my own answer: ${draft.failure}.`,
          }),
        ]
      : []),
    ...notes,
  ];
  return [
    ...warnings.map((text): Block => ({ kind: "text", text: `⚠️ ${text}` })),
    ...note(
      read.length > 0 ? handle.say({ zh: `已读取：${read.join("、")}`, en: `Read: ${read.join(", ")}` }) : undefined,
    ),
  ];
}

export function toolsRun(handle: TaskHandle): Block[] {
  const signs: Record<string, string> = { ok: "✓", started: "…", approved: "…", awaiting_approval: "…", unknown: "?" };
  const runs = handle.services.toolRuns.ofTask(handle.task.id).filter(({ status }) => status !== "bad_arguments");
  const names = runs.map(({ tool, status }) => `${tool} ${signs[status] ?? "✗"}`);
  return note(
    names.length > 0 ? handle.say({ zh: `已执行：${names.join("、")}`, en: `Ran: ${names.join(", ")}` }) : undefined,
  );
}

/** The positions and the deciding question, and once there is evidence, what it showed. */
export function dispute(handle: TaskHandle): Block[] {
  const disagreement = handle.read("disagreement", handle.state.round?.disagreement)?.body;
  if (!disagreement) return [];
  const runs = handle.runs();
  const nameOf = (source: string): string =>
    runs.find(({ notes }) => notes.record === source)?.title ?? handle.services.botName();
  const positions = disagreement.positions.map(
    ({ source, position }) => `${nameOf(source)}${handle.say({ zh: "：", en: ": " })}${position}`,
  );
  const question = disagreement.discriminating_question;
  const blocks: Block[] = [
    ...list(handle.say({ zh: "意见有分歧", en: "The positions differ" }), positions),
    {
      kind: "text",
      style: "strong",
      text: handle.say({ zh: `关键问题：${question}`, en: `Deciding question: ${question}` }),
    },
  ];
  const resolution = handle.read("resolution", handle.round.resolution)?.body;
  if (!resolution) return blocks;
  const side = nameOf(resolution.favours);
  const favours =
    resolution.favours === "neither"
      ? { zh: "证据不支持任何一方", en: "The evidence favours neither" }
      : { zh: `证据支持 ${side}`, en: `The evidence favours ${side}` };
  return [
    ...blocks,
    {
      kind: "text",
      text: handle.say({ zh: `${favours.zh}：${resolution.outcome}`, en: `${favours.en}: ${resolution.outcome}` }),
    },
  ];
}
