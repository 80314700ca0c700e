const NO_DOCUMENT = "No document can be made.";

/** The narrowest scope for each call that makes a document or a task, the wider ones, and what is lost without it. */
export const WORKSPACE_SCOPES = {
  convert: { scope: "docx:document.block:convert", without: NO_DOCUMENT },
  create: { scope: "docx:document:create", or: ["docx:document"], without: NO_DOCUMENT },
  append: { scope: "docx:document:write_only", or: ["docx:document"], without: "A new document stays empty." },
  share: {
    scope: "docs:permission.member:create",
    or: ["drive:drive", "drive:file", "docs:doc", "wiki:wiki", "sheets:spreadsheet", "bitable:app"],
    without: "Nobody can open a new document.",
  },
  task: { scope: "task:task:writeonly", or: ["task:task:write"], without: "No Feishu task can be made." },
};
