import { z } from "zod";

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** A time that a model wrote, in Beijing unless it says otherwise. A bare day stands for `timeOfDay` on it. */
export const timeArgument = (timeOfDay: string): z.ZodType<number, string> =>
  z
    .string()
    .transform((text) => {
      const [, day, time = timeOfDay, zone = "+08:00"] = TIME.exec(text.trim()) ?? [];
      return day ? Date.parse(`${day}T${time}${zone}`) : Number.NaN;
    })
    .refine(Number.isFinite, "Expected 2026-01-31 or 2026-01-31 14:05");
