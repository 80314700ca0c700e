import type { Gap, KnowledgeSource } from "../../../../store/knowledge/sources.ts";
import { DAY, HOUR, MINUTE } from "../../../../support/clock.ts";
import type { Wording } from "../../../../support/language.ts";
import { LIMITS } from "../../../../support/limits.ts";

const some = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;

function span(ms: number, say: (count: number, unit: "minute" | "hour" | "day") => string): string {
  if (ms >= 2 * DAY) return say(Math.floor(ms / DAY), "day");
  return ms >= HOUR ? say(Math.floor(ms / HOUR), "hour") : say(Math.max(1, Math.floor(ms / MINUTE)), "minute");
}

const en = {
  summary: "list the wikis and documents that I answer from; owners can add, sync and remove them",
  usage:
    "An owner can send /knowledge add LINK (a wiki space, a wiki page with what is under it, or a document), /knowledge sync, or /knowledge remove ID.",
  none: "This chat has no wiki or document attached.",
  ownersOnly: "Only an owner can change this chat's knowledge. /knowledge lists it.",
  oneLink: "Give one link at a time, as in /knowledge add https://example.feishu.cn/wiki/…",
  notALink:
    "Only a wiki space (/wiki/space/…), a wiki page (/wiki/…) or a document (/docx/…) can be attached. Copy the link from the browser's address bar.",
  tooMany: `A chat can have ${LIMITS.knowledgeSourcesPerChat} sources. Remove one, or attach the page or the space above them.`,
  which: (ids: string) => `Name one of this chat's sources by its id: ${ids}`,
  removed: (title: string) => `Removed “${title}” and its index. Answers that were given from it stay.`,
  nothingToConfirm: "No sync is waiting for that.",
  confirmed: "Reading has begun.",
  superseded: "This sync was ended by a later command.",
  titles: { list: "This chat's knowledge", working: "Syncing", waiting: "The sync needs you", ended: "Synced" },
  everyone: "Everyone in this chat can get answers from these pages, whether or not they may open them in Feishu.",
  unproven:
    "The app lacks the scope to see who may read this, so it was attached on the owner's word. /doctor names the scope.",
  kinds: { space: "wiki space", wiki: "wiki page and what is under it", docx: "document" } satisfies Record<
    KnowledgeSource["kind"],
    string
  >,
  pages: (count: number) => some(count, "page"),
  age: (ms: number) => `Last synced ${span(ms, some)} ago.`,
  neverSynced: "No sync has ended yet.",
  listing: (found: number, expected?: number) =>
    `Listing its pages${found ? `, ${found} so far` : ""}. That takes ${expected ? `about ${some(expected, "call")} to Feishu` : "one call to Feishu for each 50 pages, and one for each page with pages under it"}. Reading then takes one for each new or changed page, and I give that number first.`,
  plan: (toRead: number, listingCalls: number) =>
    `To read: ${some(toRead, "new or changed page")}, which takes ${some(toRead, "call")} to Feishu after the ${listingCalls} for listing.`,
  progress: (read: number, toRead: number) => `Read so far: ${read} of ${toRead}.`,
  confirm: (id: string) =>
    `A free tenant has 10,000 calls a month for everything, so this waits for an owner: /knowledge confirm ${id}`,
  confirmButton: (calls: number) => `Spend ${calls} calls`,
  ended: (read: number, dropped: number, calls: number) =>
    `Read ${some(read, "new or changed page")}${dropped ? ` and dropped ${dropped}` : ""}. Listing and reading took ${some(calls, "call")} to Feishu.`,
  heldUp: (problem: string) =>
    `The sync is held up: ${problem} What was indexed is kept, and may be out of date. I try again each hour, or on /knowledge sync.`,
  gone: (problem: string) => `Its pages were dropped. ${problem}`,
  cutShort: `Only the first ${LIMITS.knowledgePagesListed} pages were listed. Attach the parts that matter one by one.`,
  gaps: {
    other_type: "Not indexed, as they are sheets, bases, files or other things than documents",
    shortcut: "Not indexed, as they are shortcuts (attach the pages that they lead to)",
    over_limit: `Not indexed, as a chat holds at most ${LIMITS.knowledgePagesPerChat} pages (remove a source, or attach less)`,
    closed: "Not indexed, as the bot may not read them",
    too_large: "Not indexed, as Feishu exports no more than 10 MB",
    cut: `Indexed only to their first ${LIMITS.knowledgePageCharacters} characters`,
    failed: "Feishu failed to export these, so any earlier text is kept until the next sync",
  } satisfies Record<Gap["reason"], string>,
  gap: (why: string, { titles, count }: Gap) =>
    `${why}: ${titles.join(", ")}${count > titles.length ? ` and ${count - titles.length} more` : ""}`,
};

const UNITS = { minute: "分钟", hour: "小时", day: "天" };

const zh: typeof en = {
  summary: "查看我据以回答的知识库和文档；管理员可以添加、同步、移除",
  usage:
    "管理员可以发：/知识库 添加 链接（整个知识库、某个页面及其子页面，或一篇文档）、/知识库 同步、/知识库 移除 编号。",
  none: "本会话还没有添加知识库或文档。",
  ownersOnly: "只有管理员可以修改本会话的知识库。发 /knowledge 可以查看。",
  oneLink: "请一次给一个链接，如 /knowledge add https://example.feishu.cn/wiki/…",
  notALink: "只能添加知识库（/wiki/space/…）、知识库页面（/wiki/…）或文档（/docx/…）。请从浏览器地址栏复制链接。",
  tooMany: `一个会话最多添加 ${LIMITS.knowledgeSourcesPerChat} 个来源。请先移除一个，或改为添加它们的上级页面或整个知识库。`,
  which: (ids) => `请用编号指明本会话的一个来源：${ids}`,
  removed: (title) => `已移除「${title}」及其索引。之前据此给出的回答仍然保留。`,
  nothingToConfirm: "没有等待确认的同步。",
  confirmed: "已开始读取。",
  superseded: "这次同步已被之后的命令结束。",
  titles: { list: "本会话的知识库", working: "正在同步", waiting: "同步需要处理", ended: "同步完成" },
  everyone: "本会话的所有人都能从这些页面得到回答，无论他们在飞书里是否有权打开。",
  unproven: "应用缺少查看谁有权阅读的权限，所以未经核实，按管理员的要求添加。/doctor 会列出缺少的权限。",
  kinds: { space: "整个知识库", wiki: "页面及其子页面", docx: "文档" },
  pages: (count) => `${count} 页`,
  age: (ms) => `上次同步在 ${span(ms, (count, unit) => `${count} ${UNITS[unit]}`)}前。`,
  neverSynced: "还没有完成过同步。",
  listing: (found, expected) =>
    `正在列出页面${found ? `，已有 ${found} 页` : ""}。${expected ? `这一步约调用飞书 ${expected} 次` : "这一步每 50 页调用飞书 1 次，每个带子页面的页面再加 1 次"}；之后每个新增或有改动的页面调用 1 次，读取前我会先给出次数。`,
  plan: (toRead, listingCalls) =>
    `有 ${toRead} 页新增或有改动，读取要调用飞书 ${toRead} 次（列出页面已用 ${listingCalls} 次）。`,
  progress: (read, toRead) => `已读 ${read}/${toRead}。`,
  confirm: (id) => `免费版租户每月总共只有 10,000 次调用，所以需要管理员确认：/knowledge confirm ${id}`,
  confirmButton: (calls) => `确认调用 ${calls} 次`,
  ended: (read, dropped, calls) =>
    `读取了 ${read} 个新增或有改动的页面${dropped ? `，移除了 ${dropped} 页` : ""}，列出和读取共调用飞书 ${calls} 次。`,
  heldUp: (problem) => `同步中断：${problem}已收录的内容保留，但可能过时。我每小时重试一次，也可以发 /knowledge sync。`,
  gone: (problem) => `它的页面已全部移除。${problem}`,
  cutShort: `只列出了前 ${LIMITS.knowledgePagesListed} 页。请分别添加需要的部分。`,
  gaps: {
    other_type: "未收录（表格、多维表格、文件等，不是文档）",
    shortcut: "未收录（快捷方式，请直接添加它指向的页面）",
    over_limit: `未收录（一个会话最多 ${LIMITS.knowledgePagesPerChat} 页，请移除来源或缩小范围）`,
    closed: "未收录（机器人无权阅读）",
    too_large: "未收录（超过飞书 10 MB 的导出上限）",
    cut: `只收录了前 ${LIMITS.knowledgePageCharacters} 个字符`,
    failed: "飞书导出失败，下次同步前沿用旧内容（如有）",
  },
  gap: (why, { titles, count }) => `${why}：${titles.join("、")}${count > titles.length ? ` 等 ${count} 页` : ""}`,
};

export const KNOWLEDGE_WORDING: Wording<typeof en> = { en, zh };
