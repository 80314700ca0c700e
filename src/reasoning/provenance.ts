import { ofKind, type StoredRecord } from "./records.ts";
import { byRound, parentOf, type RoundRecords } from "./rounds.ts";

export interface Link {
  from: string;
  to: string;
  /** True if `to` follows, reuses or supersedes `from`; false if `to` is based on it. */
  revisits: boolean;
}

/** The ids of the records that this one is based on, given those before it in its round. */
function groundsOf({ body }: StoredRecord, before: RoundRecords): (string | undefined)[] {
  const lastPlan = ofKind(before, "plan").at(-1)?.id;
  switch (body.kind) {
    case "plan": {
      const failures = ofKind(before, "consultation").filter((one) => one.body.status !== "completed");
      return [body.assessment, lastPlan, ...failures.map(({ id }) => id)];
    }
    case "disagreement":
      return [body.assessment, ...body.positions.map(({ source }) => source)];
    case "conclusion":
      return [
        body.assessment,
        lastPlan,
        ...(body.consultations ?? []),
        ...ofKind(before, "resolution").map(({ id }) => id),
      ];
    case "attempt":
      return [ofKind(before, "conclusion").at(-1)?.id ?? body.assessment];
    default:
      return [parentOf(body)];
  }
}

function revisitedBy({ body }: StoredRecord): string | undefined {
  if (body.kind === "assessment") return body.follows;
  if (body.kind === "plan") return body.plan.prior;
  return body.kind === "conclusion" ? body.supersedes : undefined;
}

/** The links between the records of `chain`, without those that a longer path already implies. */
export function provenanceOf(chain: readonly StoredRecord[]): Link[] {
  const present = new Set<string | undefined>(chain.map(({ id }) => id));
  const ancestors = new Map<string, Set<string>>();
  return byRound(chain).flatMap((round) =>
    round.flatMap((record, index) => {
      const named = new Set(groundsOf(record, round.slice(0, index)));
      const grounds = [...named].filter((id): id is string => present.has(id));
      const implied = new Set(grounds.flatMap((id) => [...(ancestors.get(id) ?? [])]));
      ancestors.set(record.id, new Set([...grounds, ...implied]));
      const links = grounds.filter((id) => !implied.has(id)).map((from) => ({ from, to: record.id, revisits: false }));
      const revisited = revisitedBy(record);
      return revisited && present.has(revisited)
        ? [...links, { from: revisited, to: record.id, revisits: true }]
        : links;
    }),
  );
}
