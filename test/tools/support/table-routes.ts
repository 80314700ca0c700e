import { Refusal, type Route } from "../../../src/sandbox/feishu/local-feishu.ts";
import { pageOf, type Shared } from "./document-routes.ts";

const SHEETS = ["sheets:spreadsheet:readonly"];

/** Feishu's calls for sheets and bases, with their documented scopes, limits and refusals. */
export function tableRoutes(shared: Record<string, Shared>): Route[] {
  function tabsOf(token: string) {
    if (shared[token]?.type !== "sheet") throw new Refusal(1310214, "SpreadSheet Not Found");
    if (shared[token].hiddenFromBot) throw new Refusal(1310213, "Permission Fail");
    return shared[token].tabs;
  }

  function baseOf(token: string) {
    if (shared[token]?.type !== "bitable") throw new Refusal(1254040, "BaseTokenNotFound", 200);
    if (shared[token].hiddenFromBot) throw new Refusal(1254302, "Permission denied", 403);
    return shared[token];
  }

  const tableOf = ({ token, table }) => baseOf(token).tables[Number(table.slice(3))];

  function rendered(cell, query: URLSearchParams) {
    if (cell?.formula) return /ormattedValue$/.test(query.get("valueRenderOption")) ? cell.result : cell.formula;
    if (cell?.days) return query.get("dateTimeRenderOption") === "FormattedString" ? cell.shown : cell.days;
    return cell ?? null;
  }

  const route = (name: string, path: string, scopes: string[], handle): Route => ({
    name,
    method: path.endsWith("search") ? "POST" : "GET",
    path: `/open-apis${path}`,
    scopes,
    handle,
  });

  return [
    route("sheet.tabs", "/sheets/v3/spreadsheets/:token/sheets/query", SHEETS, ({ params }) => ({
      sheets: tabsOf(params.token).map(({ title, values, merges }, index) => ({
        sheet_id: `tab${index}`,
        title,
        merges,
        resource_type: values ? "sheet" : "bitable",
        grid_properties: values && { row_count: Math.max(200, values.length), column_count: 20 },
      })),
    })),
    route("sheet.values", "/sheets/v2/spreadsheets/:token/values/:range", SHEETS, ({ params, query }) => {
      const [, tab, first, last] = /^tab(\d+)!A(\d+):T(\d+)$/.exec(decodeURIComponent(params.range)) ?? [];
      const all = tabsOf(params.token)[tab]?.values;
      if (!all) throw new Refusal(90202, "wrong range", 200);
      const values = Array.from({ length: last - first + 1 }, (_, row) =>
        Array.from({ length: 20 }, (_, column) => rendered(all[first - 1 + row]?.[column], query)),
      );
      if (JSON.stringify(values).length > 10_485_760) throw new Refusal(90221, "data exceeded 10485760 bytes", 200);
      return { valueRange: { values } };
    }),
    route("base.get", "/bitable/v1/apps/:token", ["base:app:read"], ({ params }) => ({
      app: { is_advanced: baseOf(params.token).advanced ?? false },
    })),
    route("base.tables", "/bitable/v1/apps/:token/tables", ["base:table:read"], ({ params, query }) => {
      const tables = baseOf(params.token).tables.map(({ name }, index) => ({ table_id: `tbl${index}`, name }));
      return pageOf("items", tables, query, 100);
    }),
    route("base.fields", "/bitable/v1/apps/:token/tables/:table/fields", ["base:field:read"], ({ params, query }) => {
      const fields = Object.entries(tableOf(params).fields).map(([field_name, type]) => ({ field_name, type }));
      return pageOf("items", fields, query, 100);
    }),
    route(
      "base.records",
      "/bitable/v1/apps/:token/tables/:table/records/search",
      ["base:record:retrieve"],
      ({ params, query }) => {
        const records = baseOf(params.token).advanced ? [] : tableOf(params).records.map((fields) => ({ fields }));
        return { ...pageOf("items", records, query, 500), total: records.length };
      },
    ),
  ];
}
