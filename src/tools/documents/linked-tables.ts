import { ok } from "../../support/result.ts";
import { failed, type ToolResult } from "../define-tool.ts";
import type { Converters } from "../reading/convert.ts";
import { READING_WORDING } from "../reading/wording.ts";
import { type KeeperParts, keepTables } from "../tables/keep.ts";
import { Meter } from "../tables/limits.ts";
import { TABLE_WORDING } from "../tables/wording.ts";
import type { ToolContext } from "../tool.ts";
import { fetchBase } from "./bases.ts";
import type { Get } from "./requests.ts";
import { fetchSheets } from "./sheets.ts";

export interface LinkedTableParts extends KeeperParts {
  converters: Converters;
}

/** Reads a sheet or a base that the asker may read. At a limit it throws, with a sentence that names it. */
export async function readLinkedTables(
  parts: LinkedTableParts,
  get: Get,
  { type, token, url }: { type: "sheet" | "bitable"; token: string; url: string },
  context: ToolContext,
): Promise<ToolResult> {
  const { chat, task, asker, language, signal } = context;
  const say = TABLE_WORDING[language];
  const meter = new Meter(parts.converters.limits, say.limit);
  const sheets = await (type === "sheet"
    ? fetchSheets(get, token, meter, say)
    : fetchBase(get, token, meter, language));
  if (!sheets.ok) return sheets;
  const read = await parts.converters.structured({ sheets: sheets.value }, language, signal);
  if (!read.ok) return failed(read.error);
  const source = { chat, task, key: token, name: "", onlyFor: asker };
  const { ids, names, text, changes, doubts } = keepTables(parts, source, read.value.tables, {
    language,
    showsRows: true,
  });
  context.addReading({
    label: READING_WORDING[language].label(`${say.linked[type]} …${token.slice(-4)}`, read.value.facts),
    // No rows, because a colleague who goes on in the same thread is told this too.
    text: `run_js has ${JSON.stringify(names)} in \`tables\`, for the person who gave the link. For anyone else, or for fresh rows, call read_feishu_doc with ${parts.redact(url).text}`,
    byTool: true,
    tables: ids,
    changes,
    problem: doubts,
  });
  return ok([text, doubts].filter(Boolean).join("\n"));
}
