import { type Field, fieldsOf } from "./fields.ts";
import { isKind, ofKind, type StoredRecord } from "./records.ts";
import { byRound, type RoundRecords, standingOf, unresolvedIn } from "./rounds.ts";
import { WORDS } from "./words.ts";

/** Text from users and models stays text: on one line it can open no block, and escaped, no link, image or tag. */
const plain = (text: string): string =>
  text
    .trim()
    .replace(/[\\`*_[\]<>&~|]/g, "\\$&")
    .replace(/\s+/g, " ");

/** A longer text keeps its lines and indentation, in a fence that it cannot close. */
function itemOf({ label, text }: Field): string {
  if (!/[\r\n]/.test(text.trim())) return `- ${plain(label)}: ${plain(text)}`;
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return [`- ${plain(label)}:`, fence, ...text.trimEnd().split(/\r\n|[\r\n]/), fence].join("\n  ");
}

function sectionOf({ id, recorded_at, redacted, body }: StoredRecord, thread: RoundRecords): string[] {
  const removed = redacted.length > 0 ? [{ label: "Redacted", text: redacted.join(", ") }] : [];
  const items = [...fieldsOf(body, thread, "en"), ...removed].map(itemOf);
  return [`### ${WORDS.kind[body.kind].en} ${plain(id)}, ${recorded_at}`, items.join("\n")];
}

function nextStep(thread: RoundRecords): string {
  switch (standingOf(thread)) {
    case "open":
      return "record a plan";
    case "planned":
      return "finish what the plan asks for, then conclude";
    case "disputed": {
      const unresolved = unresolvedIn(thread).map(({ id }) => plain(id));
      return `settle ${unresolved.join(", ")} with evidence`;
    }
    case "concluded":
      return "validate the conclusion";
    case "validated":
      return "nothing";
    case "validation_failed":
      return "reassess, as the conclusion failed its check";
  }
}

function headingOf(thread: RoundRecords): string[] {
  const [first] = thread;
  if (!isKind(first, "assessment")) return ["## Outside any assessment"];
  return [`## ${plain(first.body.subject)}`, `Standing: **${standingOf(thread)}**. Next: ${nextStep(thread)}.`];
}

export function tokensOf(records: readonly StoredRecord[]): { input_tokens: number; output_tokens: number } {
  const usages = ofKind(records, "consultation").map(({ body }) => body.usage);
  return {
    input_tokens: usages.reduce((sum, usage) => sum + (usage?.input_tokens ?? 0), 0),
    output_tokens: usages.reduce((sum, usage) => sum + (usage?.output_tokens ?? 0), 0),
  };
}

export function reportOf(records: readonly StoredRecord[]): string {
  const tasks = new Map<string, StoredRecord[]>();
  for (const record of records) {
    const own = tasks.get(record.task) ?? [];
    own.push(record);
    tasks.set(record.task, own);
  }
  const blocks = [...tasks].flatMap(([task, own]) => {
    const tokens = tokensOf(own);
    return [
      `# Task ${plain(task)}`,
      `Records: ${own.length}. Advisors' tokens: ${tokens.input_tokens} in, ${tokens.output_tokens} out.`,
      ...byRound(own).flatMap((thread) => [
        ...headingOf(thread),
        ...thread.flatMap((record) => sectionOf(record, thread)),
      ]),
    ];
  });
  return `${blocks.join("\n\n") || "Nothing has been recorded."}\n`;
}
