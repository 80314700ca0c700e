import type { Wording } from "../../support/language.ts";

const en = {
  closed:
    "The bot has no access to this wiki. Its administrator can add a group that the bot is in as a member of the space, or the page's owner can add the bot under … → More → Add Applications.",
  oddReply: "Feishu's reply had an unexpected shape.",
  notInSpace:
    "You could not be confirmed as a member of this wiki space. Its administrator can add you or this group as a member; or attach a page of it that you may read.",
  notADocument: "This wiki page is no document and has no pages under it. Only documents can be indexed.",
  broken: "The sync met a fault of the bot's own, which is in its log.",
};

const zh: typeof en = {
  closed:
    "机器人无权访问这个知识库。请知识库管理员把机器人所在的群加为知识库成员，或请页面所有者在右上角「…」→「更多」→「添加文档应用」中添加本机器人。",
  oddReply: "飞书返回的内容格式不对。",
  notInSpace: "无法确认你是这个知识库的成员。请知识库管理员把你或当前群加为成员，或改为添加其中你有权阅读的页面。",
  notADocument: "这个页面不是文档，下面也没有子页面。只有文档可以收录。",
  broken: "同步时机器人自身出错，详情见日志。",
};

export const WIKI_WORDING: Wording<typeof en> = { en, zh };
