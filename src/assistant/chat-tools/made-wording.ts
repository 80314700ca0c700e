import type { Adjustments } from "../../chat/workspace.ts";
import type { Made } from "../../store/task-state.ts";
import type { Wording } from "../../support/language.ts";

type Kind = Made["kind"];

const KINDS = { document: "文档", task: "任务" };

const en = {
  proposal: (kind: Kind, title: string): string => `make the Feishu ${kind} “${title}”`,
  opening: (characters: number, text: string): string => `${characters} characters: ${text}`,
  unfinished: "unfinished",
  notMade: (kind: Kind, title: string, why: string): string => `The ${kind} “${title}” was not made. ${why}`,
  heldBack: (kind: Kind, title: string): string =>
    `“${title}” was not tried, since the ${kind} before it was left unfinished.`,

  maybeEmpty: (title: string): string =>
    `Feishu did not confirm the document “${title}”, and I did not try a second time. At most an empty one exists, which nobody can open. Please ask again.`,
  unshared: (title: string, why: string): string =>
    `The document “${title}” was made, but could not be shared, so nobody can open it and I left it empty. ${why} Then ask again.`,
  notSharedWith: (who: "user" | "chat", why: string): string =>
    who === "user"
      ? `The chat can edit the document, but you could not be made its manager. ${why}`
      : `Only you can open the document: it could not be shared with this chat. You can share it yourself. ${why}`,
  partly: (title: string, written: number, parts: number, why: string): string =>
    `The document “${title}” exists, but ${written > 0 ? `only ${written} of its ${parts} parts are` : "none of its text is"} known to be in it. ${why} Ask again for a whole one.`,
  adjusted: ({ pictures, splitTables, flattened }: Adjustments): string[] => [
    ...(pictures ? [`Pictures are given by their address, not shown (${pictures})`] : []),
    ...(splitTables ? [`Tables too large for Feishu are split, each piece with the header (${splitTables})`] : []),
    ...(flattened ? [`Very long nested lists are indented one level less (${flattened})`] : []),
  ],

  assigned: (names: string[]): string => `For ${names.join(", ")}`,
  due: (time: string): string => `due ${time}`,
  noDue: "no due time",
  unreadableDue: (text: string): string => `"${text}" is not a time. Give it as 2027-01-31 or 2027-01-31 14:05.`,
  past: (due: string, now: string): string => `The due time ${due} has passed; it is now ${now}. Give a later one.`,
  maybeTask: (title: string): string =>
    `Feishu did not confirm the task “${title}”, so it may or may not exist. Look in Feishu's Tasks before you ask again. Feishu takes no assignee from another organisation.`,
};

const zh: typeof en = {
  proposal: (kind, title) => `创建飞书${KINDS[kind]}《${title}》`,
  opening: (characters, text) => `共 ${characters} 字：${text}`,
  unfinished: "未写完",
  notMade: (kind, title, why) => `${KINDS[kind]}《${title}》没有创建。${why}`,
  heldBack: (kind, title) => `前一个${KINDS[kind]}没有完成，所以没有再创建《${title}》。`,

  maybeEmpty: (title) =>
    `飞书没有确认文档《${title}》是否建好，我没有再建第二份。最多留下一份谁也打不开的空文档，请再说一次。`,
  unshared: (title, why) => `文档《${title}》建了，但没能分享，谁也打不开，所以没有写入内容。${why}之后请再说一次。`,
  notSharedWith: (who, why) =>
    who === "user"
      ? `群成员可以编辑这份文档，但没能给你管理权限。${why}`
      : `这份文档没能分享给本群，目前只有你能打开，你可以自己分享。${why}`,
  partly: (title, written, parts, why) =>
    `文档《${title}》已经建好，但${written > 0 ? `内容共 ${parts} 部分，只确认写入了前 ${written} 部分` : "内容没能写入"}。${why}需要完整的一份，请再说一次。`,
  adjusted: ({ pictures, splitTables, flattened }) => [
    ...(pictures ? [`${pictures} 张图片没有插入，只写了地址`] : []),
    ...(splitTables ? [`${splitTables} 个表格超出飞书的上限，已拆开，每段都带表头`] : []),
    ...(flattened ? [`${flattened} 处过长的嵌套列表少缩进了一级`] : []),
  ],

  assigned: (names) => `负责人：${names.join("、")}`,
  due: (time) => `截止：${time}`,
  noDue: "没有截止时间",
  unreadableDue: (text) => `“${text}”不是有效的时间，请写成 2027-01-31 或 2027-01-31 14:05。`,
  past: (due, now) => `截止时间 ${due} 已经过了，现在是 ${now}。请给一个以后的时间。`,
  maybeTask: (title) =>
    `飞书没有确认任务《${title}》是否建好。请先到飞书「任务」里看一眼，没有再让我建。负责人不能是其他组织的成员。`,
};

export const MADE_WORDING: Wording<typeof en> = { en, zh };
