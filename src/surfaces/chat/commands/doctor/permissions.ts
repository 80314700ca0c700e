// What the app needs of Feishu: setup asks for it, and both doctors look for it.
import { WORKSPACE_SCOPES } from "../../../../chat/workspace-scopes.ts";
import { DOCUMENT_SCOPES } from "../../../../tools/documents/scopes.ts";
import { KNOWLEDGE_SCOPES } from "../../../../tools/knowledge/scopes.ts";

export interface Scope {
  scope: string;
  /** Wider scopes that do as well. */
  or?: string[];
  without: string;
  /** The bot is of no use without it. */
  essential?: true;
}

const WIDER_FOR_BASES = ["bitable:app:readonly", "bitable:app"];

const WIDER_FOR_DOCUMENTS: Record<string, string[]> = {
  content: ["docx:document"],
  wiki: ["wiki:wiki:readonly", "wiki:wiki"],
  sheets: ["sheets:spreadsheet", "drive:drive:readonly", "drive:drive"],
  base: WIDER_FOR_BASES,
  baseTables: WIDER_FOR_BASES,
  baseFields: WIDER_FOR_BASES,
  baseRecords: WIDER_FOR_BASES,
  departments: ["contact:contact:readonly_as_app"],
  spaceMembers: ["wiki:wiki:readonly", "wiki:wiki"],
  chatMembers: ["im:chat:readonly", "im:chat"],
  collaborators: ["wiki:wiki", "docs:doc"],
  linkSharing: ["docx:document", "drive:drive:readonly", "wiki:wiki", "docs:doc"],
};

export const SCOPES: Scope[] = [
  { scope: "im:message:send_as_bot", or: ["im:message"], without: "No reply can be sent.", essential: true },
  {
    scope: "im:message.group_at_msg:readonly",
    or: ["im:message.group_at_msg.include_bot:readonly", "im:message.group_msg", "im:message.group_msg:readonly"],
    without: "Mentions in groups never arrive.",
    essential: true,
  },
  { scope: "im:message.p2p_msg:readonly", without: "Direct messages never arrive." },
  { scope: "cardkit:card:write", without: "Cards do not stream." },
  {
    scope: "im:message:readonly",
    or: ["im:message"],
    without: "Earlier messages, quotes, pictures and files cannot be read, and a recall cancels nothing.",
  },
  {
    scope: "im:message.group_msg",
    without: "A group's discussion, quotes and forwards cannot be read, and every reply needs a mention.",
  },
  { scope: "im:resource", or: ["im:resource:upload"], without: "No picture or file can be sent, nor a captcha shown." },
  {
    scope: "im:chat.members:bot_access",
    or: ["im:chat:readonly", "im:chat"],
    without: "A new group gets no greeting.",
  },
  { scope: "im:chat:read", or: ["im:chat:readonly", "im:chat"], without: "The cockpit shows chats by id." },
  ...Object.entries(DOCUMENT_SCOPES).map(([use, scope]) => ({ ...scope, or: WIDER_FOR_DOCUMENTS[use] })),
  ...Object.values(WORKSPACE_SCOPES),
  ...Object.values(KNOWLEDGE_SCOPES),
  { scope: "application:app_slash_command:read", without: "Setup cannot fill the / menu; typed commands work." },
  { scope: "application:app_slash_command:write", without: "Setup cannot fill the / menu; typed commands work." },
];

export const EVENTS = [
  "im.message.receive_v1",
  "im.message.recalled_v1",
  "im.chat.member.bot.added_v1",
  "im.chat.member.bot.deleted_v1",
];

export const CALLBACKS = ["card.action.trigger"];
