import type { Wording } from "../../support/language.ts";

const en = {
  cutOff: (tool: string): string => `${tool} was cut off, so its outcome is unknown.`,
  fault: {
    keptCrashing: "the same step did not finish in three tries",
    recordRefused: "an internal fault kept a reasoning record from being written",
  },
  failed: (reason: string): string => `Failed: ${reason}. You can ask again; an owner can find the task id in the log.`,
  confirmation: "The user's confirmation",
  deleted: "This task was deleted.",
};

const zh: typeof en = {
  cutOff: (tool) => `${tool} 执行到一半被中止，结果未知。`,
  fault: { keptCrashing: "同一步连续三次没能完成", recordRefused: "内部错误，推理记录没能写入" },
  failed: (reason) => `${reason}。可以重新提问；管理员可凭任务编号查日志。`,
  confirmation: "用户确认",
  deleted: "这个任务已删除。",
};

export const ACTION_WORDING: Wording<typeof en> = { en, zh };
