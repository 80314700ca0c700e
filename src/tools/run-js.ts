import { z } from "zod";
import { ok } from "../support/result.ts";
import { defineTool, failed } from "./define-tool.ts";
import type { QuickJs } from "./quickjs.ts";
import type { Tool } from "./tool.ts";

export function runJs(quickJs: QuickJs): Tool {
  return defineTool({
    name: "run_js",
    description:
      "Runs JavaScript and returns what it logs and its last value. Use it to calculate, and to settle a claim by experiment. It has a few seconds, and no network, files, timers, modules or Intl. The global `tables` has all rows of the tables that the user sent or linked in this conversation within 30 days, the newest file first: [{name, columns, rows}], each row an object by column name, with numbers as numbers, dates as 2026-03-01 and empty cells as null. The global `sum(values)` adds the numbers in a list without rounding drift, and skips what is no number.",
    effect: "reads",
    input: z.object({ code: z.string().min(1).max(200_000).describe("A script; print with console.log") }),
    async run({ code }, { signal, tables }) {
      const result = await quickJs(code, signal, code.includes("tables") ? tables() : []);
      return result.ok ? ok(result.value || "The code ran and printed nothing.") : failed(result.error);
    },
  });
}
