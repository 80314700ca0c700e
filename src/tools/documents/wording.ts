import type { Wording } from "../../support/language.ts";

const en = {
  notProven:
    "The asker could not be confirmed as a reader of this document, so it was not read; they may well have access in a way that the bot cannot see, such as a department or user group outside the app's contacts range. Its owner can add the asker or this group as a collaborator, or share it by link within the organisation.",
  notShared:
    "The bot has no access to this document. Its owner can add the bot under … → More → Add Applications, or add a group that the bot is in as a collaborator.",
  collaboratorsHidden: (notShared: string) =>
    `${notShared} If that is done, the document's permission settings must also let the bot view the collaborators, to confirm that the asker may read it.`,
  notInDirectory:
    "The asker could not be confirmed as a member of the organisation. An administrator can add them to the app's contacts range, or the document's owner can add them as a collaborator.",
  notInSpace: "The bot cannot see who belongs to this wiki space until the space's administrator adds it as a member.",
  partOfSpace:
    "This page is open to only the viewers or only the editors of its wiki space, and Feishu does not tell a bot who is which.",
  notInChat:
    "The document is shared with a group whose members the bot cannot see; adding the bot to that group may help.",
  advancedPermissions:
    "This base has advanced permissions, so the bot cannot confirm which rows the asker may see. Export it as .xlsx and send the file.",
  notFound: "The document was not found: the link is wrong, or it was deleted.",
  missingScope: (scope: string) =>
    `The app lacks the scope ${scope}. An administrator has to add it under Permissions & Scopes in the developer console and publish a new version.`,
};

const zh: typeof en = {
  notProven:
    "无法确认提问者有权阅读这篇文档，所以没有读取；提问者也可能有机器人查不到的权限，比如来自应用通讯录权限范围之外的部门或用户组。请文档所有者把提问者本人或当前群加为协作者，或开启「组织内获得链接的人可阅读」。",
  notShared:
    "机器人无权访问这篇文档。请文档所有者在文档右上角「…」→「更多」→「添加文档应用」中添加本机器人，或把机器人所在的群加为协作者。",
  collaboratorsHidden: (notShared) =>
    `${notShared}如果已经添加，请在文档的权限设置中放宽「谁可以查看、添加、移除协作者」，机器人要据此确认提问者有权阅读。`,
  notInDirectory:
    "无法确认提问者是本组织成员。请管理员把提问者加入应用的通讯录权限范围，或请文档所有者把提问者加为协作者。",
  notInSpace: "机器人看不到这个知识库的成员，需要知识库管理员先把机器人加为成员。",
  partOfSpace: "这个页面只对知识库的「可阅读成员」或「可编辑成员」之一开放，而飞书不告诉机器人谁属于哪一类。",
  notInChat: "文档分享给了一个群，但机器人看不到该群的成员；可以试试把机器人加入该群。",
  advancedPermissions: "这个多维表格开启了高级权限，机器人无法确认提问者能看哪些行。请导出为 .xlsx 后把文件发来。",
  notFound: "找不到这篇文档，链接可能有误，或文档已被删除。",
  missingScope: (scope) => `应用缺少权限 ${scope}。请管理员在开发者后台的「权限管理」中开通，并发布新版本。`,
};

export const DOCUMENT_WORDING: Wording<typeof en> = { en, zh };
