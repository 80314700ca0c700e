import type { Wording } from "../../../support/language.ts";
import { LIMITS } from "../../../support/limits.ts";
import type { Mode } from "../../../vocabulary/reasoning.ts";

const en = {
  summary: "show or set this chat's persona, mode, threshold and second opinion",
  title: "This chat's settings",
  /** Each is also what people type. */
  keys: {
    instructions: "instructions",
    mode: "mode",
    confidenceThreshold: "threshold",
    secondOpinion: "second-opinion",
  },
  modes: { fast: "fast", standard: "standard", strict: "strict", offline: "offline", ci: "ci" } satisfies Record<
    Mode,
    string
  >,
  on: "on",
  off: "off",
  reset: "reset",
  none: "none",
  line: (key: string, value: string, isOwn: boolean): string =>
    `${key}: ${value}${isOwn ? " (set for this chat)" : ""}`,
  budget: (yuan: string): string => `daily budget, for the whole bot: ${yuan}`,
  how: "An owner sets one with /config mode strict, /config threshold 0.7, /config second-opinion off or /config instructions and a text. /config mode reset puts one back, and /config reset all. In a direct chat you may set the instructions yourself.",
  changed: "Changed. It holds from the next question on.",
  unknownKey: (typed: string, keys: string[]): string =>
    `Nothing was changed: there is no setting “${typed}”. There are ${keys.join(", ")}.`,
  badValue: (key: string, expected: string): string => `Nothing was changed: ${key} takes ${expected}, or reset.`,
  expected: {
    instructions: `a text of at most ${LIMITS.instructionCharacters} characters`,
    mode: "fast, standard, strict, offline or ci",
    confidenceThreshold: "a number from 0 to 1",
    secondOpinion: "on or off",
  },
  ownersOnly: "Only an owner (XIAREN_OWNERS) can change this. In a direct chat with me you may set the instructions.",
  modeIsFixed: (mode: string): string =>
    `Nothing was changed: the whole bot runs in the mode ${mode}, which no chat can leave. The operator sets XIAREN_MODE.`,
  noModel:
    "⚠️ No model is configured that this mode may use, so questions here get no answer. /config mode reset goes back.",
};

const zh: typeof en = {
  summary: "查看或设置本会话的人设、模式、阈值和第二意见",
  title: "这个会话的设置",
  keys: { instructions: "人设", mode: "模式", confidenceThreshold: "阈值", secondOpinion: "第二意见" },
  modes: { fast: "快速", standard: "标准", strict: "严格", offline: "离线", ci: "ci" },
  on: "开",
  off: "关",
  reset: "默认",
  none: "无",
  line: (key, value, isOwn) => `${key}：${value}${isOwn ? "（本会话单独设置）" : ""}`,
  budget: (yuan) => `每日预算（整个机器人）：${yuan}`,
  how: "管理员可以这样设置：/config 模式 严格、/config 阈值 0.7、/config 第二意见 关、/config 人设 加一段话。/config 模式 默认 恢复一项，/config 默认 恢复全部。单聊里你可以自己设置人设。",
  changed: "已修改，从下一个问题起生效。",
  unknownKey: (typed, keys) => `没有修改：没有“${typed}”这项设置。可以设置${keys.join("、")}。`,
  badValue: (key, expected) => `没有修改：${key}应为${expected}，或者“默认”。`,
  expected: {
    instructions: `不超过 ${LIMITS.instructionCharacters} 字的一段话`,
    mode: "快速、标准、严格、离线或 ci",
    confidenceThreshold: " 0 到 1 之间的数",
    secondOpinion: "开或关",
  },
  ownersOnly: "只有管理员（XIAREN_OWNERS）能修改这项设置。和我单聊时，你可以自己设置人设。",
  modeIsFixed: (mode) =>
    `没有修改：整个机器人运行在“${mode}”模式，单个会话不能改用别的模式。这由部署者的 XIAREN_MODE 决定。`,
  noModel: "⚠️ 没有配置这个模式能用的模型，这里的提问将得不到回答。用 /config 模式 默认 可以恢复。",
};

export const CONFIG_WORDING: Wording<typeof en> = { en, zh };
