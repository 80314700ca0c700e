import { z } from "zod";
import { ok, type Result } from "../../support/result.ts";
import { columnLetters, emptyGrid, type Grid } from "../tables/grid.ts";
import type { Meter } from "../tables/limits.ts";
import type { TableSentences } from "../tables/wording.ts";
import type { ToolFailure } from "../tool.ts";
import { cellOf } from "./cells.ts";
import { type Get, TOO_LARGE } from "./requests.ts";

const count = z.number().int().min(0);

const tab = z.object({
  sheet_id: z.string().regex(/^\w+$/),
  title: z.string().default(""),
  hidden: z.boolean().nullish(),
  grid_properties: z.object({ row_count: count, column_count: count }).nullish(),
  merges: z
    .array(
      z
        .object({ start_row_index: count, end_row_index: count, start_column_index: count, end_column_index: count })
        .transform((merge) => ({
          top: merge.start_row_index + 1,
          bottom: merge.end_row_index + 1,
          left: merge.start_column_index,
          right: merge.end_column_index,
        })),
    )
    .nullish(),
});

const values = z.object({ valueRange: z.object({ values: z.array(z.array(z.unknown()).nullable()).nullish() }) });

/** An answer may have 10 MB. A range that is refused for its size is asked for again in halves. */
const CELLS_IN_A_CALL = 100_000;
/** Numbers as they are and not as they are shown, which may be rounded; dates as text and not as day counts. */
const RENDERING = { valueRenderOption: "UnformattedValue", dateTimeRenderOption: "FormattedString" };

/** Every tab of a spreadsheet. The meter throws at a limit. */
export async function fetchSheets(
  get: Get,
  token: string,
  meter: Meter,
  say: TableSentences,
): Promise<Result<Grid[], ToolFailure>> {
  const listed = await get({
    path: `/sheets/v3/spreadsheets/${token}/sheets/query`,
    needs: "sheets",
    data: z.object({ sheets: z.array(tab) }),
  });
  if (!listed.ok) return listed;
  const grids: Grid[] = [];
  for (const { sheet_id, title, hidden, grid_properties: size, merges } of listed.value.sheets) {
    if (!size?.column_count) continue;
    const grid = { ...emptyGrid(title), merges: merges ?? [] };
    if (hidden) grid.remarks.changes.push(say.change.hiddenSheet);
    let step = Math.ceil(CELLS_IN_A_CALL / size.column_count);
    for (let first = 1; first <= size.row_count; ) {
      const last = Math.min(first + step - 1, size.row_count);
      const range = `${sheet_id}!A${first}:${columnLetters(size.column_count - 1)}${last}`;
      const path = `/sheets/v2/spreadsheets/${token}/values/${range}`;
      const read = await get({ path, query: RENDERING, needs: "sheets", data: values });
      if (!read.ok && read.error.message === TOO_LARGE && last > first) {
        step = Math.ceil((last - first + 1) / 2);
        continue;
      }
      if (!read.ok) return read;
      for (const [at, row] of (read.value.valueRange.values ?? []).entries()) {
        const cells = (row ?? []).map((value) => cellOf(value));
        meter.addRow(grid, first + at, cells.slice(0, cells.findLastIndex((cell) => cell !== null) + 1));
      }
      first = last + 1;
    }
    grids.push(grid);
  }
  const others = listed.value.sheets.filter(({ grid_properties }) => !grid_properties).map(({ title }) => title);
  const remarks = grids.find(({ rows }) => rows.length > 0)?.remarks;
  remarks?.changes.push(say.change.crossSheet);
  if (others.length > 0) remarks?.doubts.push(say.doubt.tabsUnread(others));
  return ok(grids);
}
