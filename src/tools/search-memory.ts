import { z } from "zod";
import type { Memory, MemoryEntry } from "../store/memory.ts";
import type { Recall } from "../store/recall.ts";
import { ok } from "../support/result.ts";
import { clip, excerpt } from "../support/text.ts";
import { localDay } from "../support/time-zone.ts";
import { defineTool } from "./define-tool.ts";
import type { Tool } from "./tool.ts";

const ENTRIES = 6;
const ENTRY_CHARACTERS = 2000;

function describe(
  { at, kind, source, task, subject, text, snippet }: MemoryEntry,
  correction: string | undefined,
  timeZone: string,
): string {
  const fate = correction ? `; WRONG, and corrected by task ${correction}` : "";
  const heading = `[${localDay(at, timeZone)}, ${kind} by ${source}, task ${task}${fate}] ${excerpt(subject, 100)}`;
  const hit = text.length > ENTRY_CHARACTERS ? `\nMatch: ${snippet}` : "";
  return `${heading}\n${clip(text, ENTRY_CHARACTERS)}${hit}`;
}

export function searchMemory(memory: Memory, recall: Pick<Recall, "correctionOf">): Tool {
  return defineTool({
    name: "search_memory",
    description: "Searches this chat's earlier advice, conclusions and retrospectives.",
    effect: "reads",
    returnsOpinions: true,
    input: z.object({ query: z.string().trim().min(1).describe("A few keywords") }),
    async run({ query }, { chat, timeZone }) {
      const entries = memory.search(chat, query, ENTRIES);
      return ok(
        entries.map((entry) => describe(entry, recall.correctionOf(chat, entry.task), timeZone)).join("\n\n") ||
          "Nothing in this chat's memory matches.",
      );
    },
  });
}
