import type { Wording } from "../../support/language.ts";

const en = {
  needsKey: (keys: string[]) =>
    `An administrator can set ${[...keys, "XIAREN_SPEECH_BASE_URL"].join(", or ")} and XIAREN_SPEECH_MODEL for an OpenAI-style transcription service.`,
  needsLocal:
    "In offline mode, an administrator has to point XIAREN_SPEECH_BASE_URL and XIAREN_SPEECH_MODEL at a transcription server on this machine.",
};

const zh: typeof en = {
  needsKey: (keys) =>
    `管理员可以${[...keys.map((key) => `设置 ${key}`), "用 XIAREN_SPEECH_BASE_URL"].join("，或")} 和 XIAREN_SPEECH_MODEL 指定一个 OpenAI 格式的语音转写服务。`,
  needsLocal: "离线模式下，需要管理员用 XIAREN_SPEECH_BASE_URL 和 XIAREN_SPEECH_MODEL 指定一个本机的语音转写服务。",
};

export const SPEECH_WORDING: Wording<typeof en> = { en, zh };
