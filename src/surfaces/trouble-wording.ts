import { MODEL_WORDING } from "../models/wording.ts";
import type { Wording } from "../support/language.ts";
import type { FaultKind } from "../vocabulary/calls.ts";

const en = {
  lastCallFailed: "last call failed",
  causes: {
    ...MODEL_WORDING.en.reasons,
    empty: "its reply was empty",
    auth_failed: "its key, balance or model access was refused",
    error: "the call ended in an error",
  } satisfies Record<FaultKind | "cancelled", string>,
  sentence: (clause: string): string => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`,
  inARow: (count: number): string => `${count} in a row`,
  restsUntil: (time: string): string => `It is not asked until ${time}.`,
  endsSooner: " A restart or a passing xiaren doctor ends that sooner.",
  stillAsked: "It is still being asked.",
};

const zh: typeof en = {
  lastCallFailed: "上次调用失败",
  causes: {
    ...MODEL_WORDING.zh.reasons,
    empty: "回复是空的",
    auth_failed: "密钥、余额或模型权限有问题",
    error: "调用出错",
  },
  sentence: (clause) => `${clause}。`,
  inARow: (count) => `连续 ${count} 次`,
  restsUntil: (time) => `${time} 之前不再请教它。`,
  endsSooner: "重启或通过 xiaren doctor 可提前恢复。",
  stillAsked: "仍会继续请教它。",
};

export const TROUBLE_WORDING: Wording<typeof en> = { en, zh };
