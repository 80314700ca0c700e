import { z } from "zod";

export const DEFAULT_TASK = "default";

// A task's name becomes a folder beside the database file when exported, so it must be legal on every operating system.
// `all` is reserved because it means every task.
const RESERVED = /^(all$|xiaren\.db|(con|prn|aux|nul|com\d|lpt\d)(\.|$))|\.$/i;
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u;

export const taskNameSchema = z
  .string()
  .refine((name) => NAME.test(name) && name.length <= 64, {
    error: "must be 1 to 64 letters, digits, dots, hyphens or underscores, and start with a letter or digit",
  })
  .refine((name) => !RESERVED.test(name), { error: "is reserved or cannot name a folder; choose another name" });

export const recordId = (task: string, number: number): string => `${task}:${number}`;

/** Undefined for anything but a record's id. */
export function parseRecordId(id: string): { task: string; number: number } | undefined {
  const [, task, number] = /^([^:]+):([1-9]\d{0,14})$/.exec(id) ?? [];
  return task && number ? { task, number: Number(number) } : undefined;
}

/** The task that a task's or a record's id names. */
export const taskOf = (id: string): string => parseRecordId(id)?.task ?? id;
