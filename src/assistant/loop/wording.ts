import type { Wording } from "../../support/language.ts";

const en = {
  needsApproval: "This needs an owner's approval",
  approve: "Approve",
  deny: "Deny",
  orType: (commands: string): string => `Good for a day. Or type ${commands}`,
  result: { approved: "Approved", denied: "Denied", lapsed: "Lapsed; it was not run" },
  notApproved: "An owner did not approve this.",
  noOwner: (tool: string): string =>
    `${tool} changes things and needs an owner's approval, but XIAREN_OWNERS names nobody.`,
  restarted: (tool: string): string =>
    `The bot restarted while ${tool} was running, so its outcome is unknown. It was not run again; please check whether it took effect.`,
};

const zh: typeof en = {
  needsApproval: "这个操作需要管理员批准",
  approve: "批准",
  deny: "拒绝",
  orType: (commands) => `一天内有效。也可以输入 ${commands}`,
  result: { approved: "已批准", denied: "已拒绝", lapsed: "已失效，没有执行" },
  notApproved: "管理员没有批准这个操作。",
  noOwner: (tool) => `${tool} 会改动外部系统，需要管理员批准，但还没有设置管理员（XIAREN_OWNERS）。`,
  restarted: (tool) => `${tool} 执行到一半时程序重启了，结果未知。我没有再执行一次，请核对它是否已经生效。`,
};

export const LOOP_WORDING: Wording<typeof en> = { en, zh };
