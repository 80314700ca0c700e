import { z } from "zod";
import type { Language } from "../../support/language.ts";
import { ok, type Result } from "../../support/result.ts";
import { needsSetup } from "../define-tool.ts";
import { emptyGrid, type Grid } from "../tables/grid.ts";
import type { Meter } from "../tables/limits.ts";
import { TABLE_WORDING } from "../tables/wording.ts";
import type { ToolFailure } from "../tool.ts";
import { cellOf, DATE_FIELDS } from "./cells.ts";
import { type Get, listAll } from "./requests.ts";
import { DOCUMENT_WORDING } from "./wording.ts";

const records = z.object({
  items: z.array(z.object({ fields: z.record(z.string(), z.unknown()).nullish() })).nullish(),
  has_more: z.boolean().nullish(),
  page_token: z.string().nullish(),
  total: z.number().nullish(),
});

const CHECKBOX = 7;

async function fetchTable(
  get: Get,
  path: string,
  name: string,
  meter: Meter,
  language: Language,
): Promise<Result<Grid, ToolFailure>> {
  const fields = await listAll(get, {
    path: `${path}/fields`,
    query: { page_size: "100" },
    needs: "baseFields",
    field: "items",
    item: z.object({ field_name: z.string(), type: z.number() }),
  });
  if (!fields.ok) return fields;
  const grid = { ...emptyGrid(name), typed: true };
  if (fields.value.some(({ type }) => DATE_FIELDS.includes(type)))
    grid.remarks.changes.push(TABLE_WORDING[language].change.beijingTime);
  let row = 0;
  meter.addRow(
    grid,
    row++,
    fields.value.map(({ field_name }) => field_name),
  );
  let query: Record<string, string> = { page_size: "500" };
  for (;;) {
    const page = await get({ path: `${path}/records/search`, query, body: {}, needs: "baseRecords", data: records });
    if (!page.ok) return page;
    const { items, has_more, page_token, total } = page.value;
    if (row === 1) meter.expectRows(total ?? 0);
    for (const item of items ?? []) {
      // A record leaves out its empty fields, and a box that is not ticked.
      const cells = fields.value.map(({ field_name, type }) =>
        cellOf(item.fields?.[field_name] ?? (type === CHECKBOX ? false : null), type),
      );
      meter.addRow(grid, row++, cells);
    }
    if (!has_more || !page_token) return ok(grid);
    query = { ...query, page_token };
  }
}

/** Every table of a base, whatever view the link shows. The meter throws at a limit. */
export async function fetchBase(
  get: Get,
  token: string,
  meter: Meter,
  language: Language,
): Promise<Result<Grid[], ToolFailure>> {
  const path = `/bitable/v1/apps/${token}`;
  const base = await get({
    path,
    needs: "base",
    data: z.object({ app: z.object({ is_advanced: z.boolean().nullish() }) }),
  });
  if (!base.ok) return base;
  // The bot would see either none of the rows, or some that are hidden from the asker.
  if (base.value.app.is_advanced) return needsSetup(DOCUMENT_WORDING[language].advancedPermissions);
  const tables = await listAll(get, {
    path: `${path}/tables`,
    query: { page_size: "100" },
    needs: "baseTables",
    field: "items",
    item: z.object({ table_id: z.string().regex(/^\w+$/), name: z.string() }),
  });
  if (!tables.ok) return tables;
  const grids: Grid[] = [];
  for (const { table_id, name } of tables.value) {
    const grid = await fetchTable(get, `${path}/tables/${table_id}`, name, meter, language);
    if (!grid.ok) return grid;
    grids.push(grid.value);
  }
  return ok(grids);
}
