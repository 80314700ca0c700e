import pino from "pino";
import { type Settings, secretsOf } from "../../settings/settings.ts";
import type { Logger } from "../../support/log.ts";
import { createRedactor } from "../../support/redact/redactor.ts";
import { LogOutput } from "./log-output.ts";

/** JSON lines. Every string is redacted once more on its way out, whatever its caller did. */
export function createLogger(settings: Settings, stream: "stdout" | "stderr"): Logger {
  const redact = createRedactor(secretsOf(settings));
  const destination = new LogOutput(process[stream], (dropped) =>
    logger.error({ dropped }, "log lines were dropped, because their reader had stalled"),
  );
  const clean = (value: unknown): unknown => {
    if (typeof value === "string") return redact(value).text;
    if (Array.isArray(value)) return value.map(clean);
    return typeof value === "object" && value !== null ? cleanFields(value) : value;
  };
  const cleanFields = (fields: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, clean(value)]));
  const logger: Logger = pino(
    {
      level: settings.logLevel,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: {
        level: (level) => ({ level }),
        log: cleanFields,
      },
      serializers: { msg: clean },
    },
    destination,
  );
  return logger;
}
