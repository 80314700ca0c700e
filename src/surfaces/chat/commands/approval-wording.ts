import type { Wording } from "../../../support/language.ts";

const en = {
  approveSummary: "approve a tool run (owners)",
  denySummary: "deny a tool run (owners)",
  ownersOnly: "Only an owner can approve or deny.",
  nothingWaiting: "Nothing like that is waiting for approval.",
  approved: "Approved.",
  denied: "Denied.",
  confirmSummary: "confirm what a card proposes to make",
  nothingToConfirm: "Nothing like that is waiting to be confirmed.",
  askerOnly: "Only the person who asked can confirm it.",
  confirmWhich: (id: string): string => `Several things are waiting. Name one as its card does, such as /confirm ${id}`,
  confirmed: "Confirmed.",
};

const zh: typeof en = {
  approveSummary: "批准一个操作（管理员）",
  denySummary: "拒绝一个操作（管理员）",
  ownersOnly: "只有管理员可以批准或拒绝。",
  nothingWaiting: "没有这个等待批准的操作。",
  approved: "已批准。",
  denied: "已拒绝。",
  confirmSummary: "确认卡片上提议要做的事",
  nothingToConfirm: "没有这件等待确认的事。",
  askerOnly: "只有提问的人可以确认。",
  confirmWhich: (id) => `有好几件事等待确认，请按卡片上的编号指定一件，如 /confirm ${id}`,
  confirmed: "已确认。",
};

export const APPROVAL_WORDING: Wording<typeof en> = { en, zh };
