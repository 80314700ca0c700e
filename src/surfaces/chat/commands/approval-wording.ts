import type { Wording } from "../../../support/language.ts";

const en = {
  approveSummary: "approve a tool run (owners)",
  denySummary: "deny a tool run (owners)",
  ownersOnly: "Only an owner can approve or deny.",
  nothingWaiting: "Nothing like that is waiting for approval.",
  approved: "Approved.",
  denied: "Denied.",
};

const zh: typeof en = {
  approveSummary: "批准一个操作（管理员）",
  denySummary: "拒绝一个操作（管理员）",
  ownersOnly: "只有管理员可以批准或拒绝。",
  nothingWaiting: "没有这个等待批准的操作。",
  approved: "已批准。",
  denied: "已拒绝。",
};

export const APPROVAL_WORDING: Wording<typeof en> = { en, zh };
