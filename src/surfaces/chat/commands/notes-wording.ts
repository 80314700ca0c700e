import type { Wording } from "../../../support/language.ts";

const en = {
  summary: "keep a standing fact as a note of this chat",
  rememberWhat: "Nothing was noted. Write the fact after the command, as in /remember Production runs PG15",
  gone: "That card's task is gone. Write the fact after /remember.",
  onlyAsker: "Only the person who asked can confirm this note. Write your own after /remember.",
  title: (count: number): string => `Notes (${count})`,
  you: "you",
  noSuchNote: (id: string): string => `This chat has no note ${id}. /memory lists them.`,
  notYours: "Only a note's author or an owner can remove it.",
  removed: (id: string): string => `Note ${id} is removed.`,
};

const zh: typeof en = {
  summary: "把一条长期有效的事实记入本会话的备忘",
  rememberWhat: "没有记下任何内容。请把要记的事写在命令后面，如 /remember 生产库是 PG15",
  gone: "这张卡片的任务已经不在了。请把要记的事写在 /remember 后面。",
  onlyAsker: "只有提问的人能确认这条备忘。你可以用 /remember 自己记一条。",
  title: (count) => `备忘（${count} 条）`,
  you: "你",
  noSuchNote: (id) => `这个会话里没有备忘 ${id}。可以用 /memory 查看。`,
  notYours: "只有记下它的人或管理员能删除这条备忘。",
  removed: (id) => `已删除备忘 ${id}。`,
};

export const NOTES_WORDING: Wording<typeof en> = { en, zh };
