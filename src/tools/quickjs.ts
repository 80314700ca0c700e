import type { FoundTable } from "../store/tables.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import { clip } from "../support/text.ts";

/** What the code printed and its last value; or what it printed and why it stopped. Never rejects. */
export type QuickJs = (code: string, signal: AbortSignal, tables?: FoundTable[]) => Promise<Result<string, string>>;

export const MEMORY_MB = 64;
const PAGES_PER_MB = 16;
const STACK_BYTES = 200 * 1024;
const PRINTED_CHARACTERS = 12_000;
/** QuickJS's JS_EVAL_FLAG_ASYNC: a script that may use `await`, evaluating to a promise of `{ value }`. */
const ASYNC_SCRIPT = 1 << 7;

/** Runs inside the sandbox. Values become text there, where a hostile `toJSON` is still under its limits. */
const PRELUDE = `(print, finish, tablesJson, nextPart) => {
  // Rows are built when they are first used, so a table that the code leaves alone costs nothing.
  globalThis.tables = JSON.parse(tablesJson).map(({ name, columns }, index) => {
    const keys = [...columns];
    let rows;
    const load = () => {
      const all = [];
      for (let at = 0, part; (part = nextPart(index, at)); at++) {
        for (const cells of JSON.parse(part)) {
          const row = {};
          for (let column = 0; column < keys.length; column++) row[keys[column]] = cells[column];
          all.push(row);
        }
      }
      return all;
    };
    return { name, columns, get rows() { return (rows ??= load()); }, set rows(given) { rows = given; } };
  });
  // Adding decimals one by one drifts. This carries each rounding error along, as in Neumaier's summation.
  globalThis.sum = (values) => {
    let total = 0, lost = 0;
    const all = [...values];
    // Otherwise a misspelled column, or one of text, would add up to 0.
    if (all.some((value) => value !== null) && !all.some((value) => typeof value === "number"))
      throw new TypeError("sum got no number. Check the column's name and type; a row is an object by column name.");
    for (const value of all) {
      if (typeof value !== "number") continue;
      const next = total + value;
      lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
      total = next;
    }
    const result = total + (lost || 0);
    return Number.isInteger(result) ? result : Number(result.toPrecision(15));
  };
  const readable = (_, value) =>
    value instanceof Map || value instanceof Set ? [...value]
    : typeof value === "bigint" || (typeof value === "number" && !isFinite(value)) ? String(value)
    : value;
  const show = (value) => {
    if (typeof value !== "object" || value instanceof Error || value instanceof RegExp) return String(value);
    try { return JSON.stringify(value, readable); } catch { return String(value); }
  };
  const log = (...values) => print(values.map(show).join(" ").slice(0, ${PRINTED_CHARACTERS + 1}));
  const assert = (holds, ...values) => void (holds || log("Assertion failed", ...values));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log, assert };
  return (run) => run
    .then(({ value }) => value)
    .then((value) => { if (value !== undefined) log(value); finish(""); })
    .catch((error) => finish("Uncaught " + show(error).slice(0, 1000)));
}`;

interface Script {
  code: string;
  tables: Pick<FoundTable, "name" | "columns" | "parts">[];
  memoryMb: number;
}

/** The failure that ended the run, or an empty string. */
async function execute(
  instance: { wasmModule: WebAssembly.Module; wasmMemory: WebAssembly.Memory },
  { code, tables }: Script,
  print: (line: string) => void,
  interrupt: () => boolean,
): Promise<string> {
  const { newQuickJSWASMModuleFromVariant, newVariant } = await import("quickjs-emscripten-core");
  const { default: variant } = await import("@jitl/quickjs-wasmfile-release-sync");
  const module = await newQuickJSWASMModuleFromVariant(newVariant(variant, instance));
  const runtime = module.newRuntime({ maxStackSizeBytes: STACK_BYTES, interruptHandler: interrupt });
  const vm = runtime.newContext();

  let ending: string | undefined;
  const printer = vm.newFunction("print", (line) => print(vm.getString(line)));
  const finisher = vm.newFunction("finish", (failure) => {
    ending = vm.getString(failure);
  });
  const outline = vm.newString(JSON.stringify(tables.map(({ name, columns }) => ({ name, columns }))));
  let parts: string[] = [];
  const partReader = vm.newFunction("nextPart", (table, position) => {
    if (vm.getNumber(position) === 0) parts = tables[vm.getNumber(table)]?.parts() ?? [];
    return vm.newString(parts[vm.getNumber(position)] ?? "");
  });
  const prelude = vm.evalCode(PRELUDE).unwrap();
  const follow = vm.callFunction(prelude, vm.undefined, printer, finisher, outline, partReader).unwrap();
  vm.callFunction(follow, vm.undefined, vm.evalCode(code, "code.js", ASYNC_SCRIPT).unwrap()).unwrap();
  while (runtime.hasPendingJob() && !interrupt()) runtime.executePendingJobs(200);
  return ending ?? "The code did not finish: it awaits a promise that never settles.";
}

/** `outOfTime` is called about once every 10,000 steps. */
export async function evaluate(
  wasmModule: WebAssembly.Module,
  script: Script,
  outOfTime: () => boolean,
): Promise<Result<string, string>> {
  // QuickJS's own limit undercounts in WebAssembly, so the memory itself is capped. Each run has an instance of its
  // own, which is dropped whole: no handle needs freeing, and no run can damage the next.
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: script.memoryMb * PAGES_PER_MB });
  let printed = "";
  let stopped = false;
  const print = (line: string): void => {
    if (printed.length <= PRINTED_CHARACTERS) printed += `${line}\n`;
  };
  const interrupt = (): boolean => {
    stopped ||= outOfTime();
    return stopped;
  };
  const ending = await execute({ wasmModule, wasmMemory }, script, print, interrupt).catch((error: unknown) =>
    error instanceof Error ? `${error.name}: ${error.message}` : messageOf(error),
  );
  const output = clip(printed, PRINTED_CHARACTERS).trimEnd();
  if (!ending && !stopped) return ok(output);
  // With its memory full, QuickJS cannot even build the error that would say so.
  const full = wasmMemory.buffer.byteLength > 0.9 * script.memoryMb * 2 ** 20;
  const cause = full ? `${ending} (probably out of memory: the limit is ${script.memoryMb} MB)` : ending;
  return fail(`${output}\n${stopped ? "The code was stopped at the time limit." : cause}`.trim());
}

const INLINE_CHECKS = 1000;

/**
 * For Workers, which accept only a compiled module and freeze their clock while code runs, so steps are counted instead
 * of time.
 */
export function inlineQuickJs(wasm: WebAssembly.Module): QuickJs {
  return (code, _signal, tables = []) => {
    let checks = 0;
    return evaluate(wasm, { code, tables, memoryMb: MEMORY_MB }, () => ++checks > INLINE_CHECKS);
  };
}
