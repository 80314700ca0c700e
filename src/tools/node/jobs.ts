import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { StoredTable } from "../../store/tables.ts";
import { SECOND } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { ok, type Result } from "../../support/result.ts";
import { evaluate, MEMORY_MB } from "../quickjs.ts";
import { inlineConverters } from "../reading/convert.ts";
import type { Structured, StructuredSource } from "../reading/structured.ts";
import { LIMITS } from "../tables/limits.ts";

interface OcrPackage {
  default: { create(): Promise<{ detect(image: Buffer): Promise<{ text: string }[]> }> };
}

/** Without its parts if it was too large to send along. */
export type SentTable = Omit<StoredTable, "parts"> & { parts?: string[] };

const SCRIPT_MS = 5 * SECOND;
// A script gets more time and memory for each megabyte of its tables.
const GROWTH_AS_OBJECTS = 12;
const MOST_TABLE_MB = 700;
const MOST_TABLE_MS = 20 * SECOND;

/** What a job process can do. */
export const jobs = {
  pdf: inlineConverters.pdf,
  html: inlineConverters.html,

  async structured(source: StructuredSource, language: Language): Promise<Result<Structured, string>> {
    const { readStructured } = await import("../reading/structured.ts");
    return readStructured(source, language, LIMITS);
  },

  async js(wasmPath: string, code: string, sent: SentTable[] = []): Promise<Result<string, string>> {
    const wasm = await WebAssembly.compile(new Uint8Array(await readFile(wasmPath)));
    const megabytes = sent.flatMap(({ parts = [] }) => parts).reduce((sum, part) => sum + part.length, 0) / 2 ** 20;
    const memoryMb = MEMORY_MB + Math.min(Math.floor(megabytes * GROWTH_AS_OBJECTS), MOST_TABLE_MB);
    const end = performance.now() + SCRIPT_MS + Math.min(megabytes * SECOND, MOST_TABLE_MS);
    const tables = sent.map(({ parts, ...table }) => ({
      ...table,
      parts(): string[] {
        if (!parts)
          throw new Error(`With the newer tables, ${table.name} is too large to load. It has to be sent again.`);
        return parts;
      },
    }));
    return evaluate(wasm, { code, tables, memoryMb }, () => performance.now() > end);
  },

  async ocr(packagePath: string, image: Uint8Array): Promise<Result<string, never>> {
    const { default: engine }: OcrPackage = await import(pathToFileURL(packagePath).href);
    const lines = await (await engine.create()).detect(Buffer.from(image));
    return ok(lines.map(({ text }) => text).join("\n"));
  },
};

export type Jobs = typeof jobs;
