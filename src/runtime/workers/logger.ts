import type { Settings } from "../../settings/settings.ts";
import type { Logger } from "../../support/log.ts";
import type { Redactor } from "../../support/redact/redactor.ts";

const LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/** JSON lines, as on Node. Every string is redacted once more on its way out. */
export function createLogger(lowest: Settings["logLevel"], redact: Redactor): Logger {
  const clean = (_name: string, value: unknown): unknown => (typeof value === "string" ? redact(value).text : value);
  const at =
    (level: keyof Logger): Logger["info"] =>
    (fields, msg) => {
      if (LEVELS.indexOf(level) < LEVELS.indexOf(lowest)) return;
      console[level](JSON.stringify({ level, time: new Date().toISOString(), ...fields, msg }, clean));
    };
  return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
}
