import { type Field, fieldsOf } from "./fields.ts";
import { isKind, ofKind, type StoredRecord } from "./records.ts";
import { byRound, type RoundRecords, standingOf, unresolvedIn } from "./rounds.ts";
import { REASONING_WORDING } from "./wording.ts";

/** Keeps text from users and models from acting as Markdown: it is put on one line and escaped. */
const plain = (text: string): string =>
  text
    .trim()
    .replace(/[\\`*_[\]<>&~|]/g, "\\$&")
    .replace(/\s+/g, " ");

/** A longer text keeps its lines and indentation, inside a code fence that nothing in the text can close. */
function itemOf({ label, text }: Field): string {
  if (!/[\r\n]/.test(text.trim())) return `- ${plain(label)}: ${plain(text)}`;
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return [`- ${plain(label)}:`, fence, ...text.trimEnd().split(/\r\n|[\r\n]/), fence].join("\n  ");
}

function sectionOf({ id, recorded_at, redacted, body }: StoredRecord, round: RoundRecords): string[] {
  const removed = redacted.length > 0 ? [{ label: "Redacted", text: redacted.join(", ") }] : [];
  const items = [...fieldsOf(body, round, "en"), ...removed].map(itemOf);
  return [`### ${REASONING_WORDING.en.kind[body.kind]} ${plain(id)}, ${recorded_at}`, items.join("\n")];
}

function nextStep(round: RoundRecords): string {
  switch (standingOf(round)) {
    case "open":
      return "record a plan";
    case "planned":
      return "finish what the plan asks for, then conclude";
    case "disputed": {
      const unresolved = unresolvedIn(round).map(({ id }) => plain(id));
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

function headingOf(round: RoundRecords): string[] {
  const [first] = round;
  if (!isKind(first, "assessment")) return ["## Outside any assessment"];
  return [`## ${plain(first.body.subject)}`, `Standing: **${standingOf(round)}**. Next: ${nextStep(round)}.`];
}

export function tokensOf(records: readonly StoredRecord[]): { input_tokens: number; output_tokens: number } {
  const usages = [...ofKind(records, "consultation"), ...ofKind(records, "second_opinion")].map(
    ({ body }) => body.usage,
  );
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
      ...byRound(own).flatMap((round) => [...headingOf(round), ...round.flatMap((record) => sectionOf(record, round))]),
    ];
  });
  return `${blocks.join("\n\n") || "Nothing has been recorded."}\n`;
}
