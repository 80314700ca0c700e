import { WORKSPACE_SCOPES } from "../../chat/workspace-scopes.ts";
import { type Finding, finding } from "./finding.ts";

const { task, ...document } = WORKSPACE_SCOPES;
const NEEDED = { create_doc: Object.values(document), create_task: [task] };

/** Whether the bot can make documents and tasks, given the findings on its scopes. */
export const checkWriting = (scopes: Finding[]): Finding[] =>
  Object.entries(NEEDED).map(([tool, needed]) => {
    const found = needed.flatMap(({ scope }) => scopes.filter(({ subject }) => subject === scope));
    if (found.length === 0) return finding("skip", tool, "Not checked, as the scopes could not be listed.");
    const lacking = found.filter(({ verdict }) => verdict !== "ok").map(({ subject }) => subject);
    return lacking.length > 0 ? finding("warn", tool, `Off. Grant ${lacking.join(", ")}.`) : finding("ok", tool, "On.");
  });
