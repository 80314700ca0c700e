/** The narrowest scope for each call of `read_feishu_doc`, and what is lost without it. */
export const DOCUMENT_SCOPES = {
  content: { scope: "docx:document:readonly", without: "No document can be read." },
  wiki: { scope: "wiki:node:read", without: "Wiki links cannot be read." },
  sheets: { scope: "sheets:spreadsheet:readonly", without: "Links to sheets cannot be read." },
  base: { scope: "base:app:read", without: "Links to bases cannot be read." },
  baseTables: { scope: "base:table:read", without: "The tables of a base cannot be listed." },
  baseFields: { scope: "base:field:read", without: "The columns of a base cannot be read." },
  baseRecords: { scope: "base:record:retrieve", without: "The rows of a base cannot be read." },
  collaborators: {
    scope: "docs:permission.member:retrieve",
    without: "Documents shared with the asker or the chat cannot be read.",
  },
  linkSharing: { scope: "docs:permission.setting:read", without: "Documents shared only by link cannot be read." },
  directory: {
    scope: "contact:contact.base:readonly",
    without: "Documents shared only by link or with a department cannot be read.",
  },
  departments: {
    scope: "contact:user.department:readonly",
    without: "Documents shared only with a department cannot be read.",
  },
  userGroups: { scope: "contact:group:readonly", without: "Documents shared only with a user group cannot be read." },
  spaceMembers: {
    scope: "wiki:member:retrieve",
    without: "Wiki pages open only to their space's members cannot be read.",
  },
  chatMembers: {
    scope: "im:chat.members:read",
    without: "Documents shared only with another group cannot be read, and a discussion may lack its names.",
  },
} as const;
