import { isKind, type StoredRecord } from "./records.ts";
import { reviewOf } from "./review.ts";

export interface AuditFinding {
  /** `consultations`: each names an advisor that its plan selected. `reviews`: each matches what its conclusion cites. */
  check: "consultations" | "reviews";
  record: string;
  message: string;
}

type Find = (id: string) => StoredRecord | undefined;

function auditConsultation({ id, body }: StoredRecord<"consultation">, find: Find): string | undefined {
  const plan = find(body.plan);
  if (!isKind(plan, "plan")) return `Consultation ${id} names ${body.plan}, which is no stored plan.`;
  if (plan.body.plan.selected.some(({ advisor }) => advisor === body.advisor)) return undefined;
  return `Consultation ${id} names ${body.advisor}, whom plan ${plan.id} did not select.`;
}

function auditConclusion({ id, body }: StoredRecord<"conclusion">, find: Find): string | undefined {
  const cited: StoredRecord<"consultation">[] = [];
  for (const reference of body.consultations ?? []) {
    const consultation = find(reference);
    if (!isKind(consultation, "consultation") || consultation.body.status !== "completed") {
      return `Conclusion ${id} cites ${reference}, which is no completed consultation.`;
    }
    const plan = find(consultation.body.plan);
    if (isKind(plan, "plan") && plan.body.assessment !== body.assessment) {
      return `Conclusion ${id} cites ${reference}, which was about another assessment.`;
    }
    cited.push(consultation);
  }
  const describe = (review: ReturnType<typeof reviewOf>): string =>
    `review by [${review.reviewed_by.toSorted().join(", ")}] with ${review.independent_review_count} independent`;
  const [claimed, shown] = [describe(body), describe(reviewOf(cited, body.drafted_by))];
  return claimed === shown ? undefined : `Conclusion ${id} claims ${claimed}, but what it cites shows ${shown}.`;
}

/** Checks the writer's rules again on stored records, since another program may have changed the database. */
export function auditRecord(record: StoredRecord, find: Find): AuditFinding | undefined {
  const { id } = record;
  const check = record.body.kind === "consultation" ? "consultations" : "reviews";
  try {
    const message = isKind(record, "consultation")
      ? auditConsultation(record, find)
      : isKind(record, "conclusion") && auditConclusion(record, find);
    return message ? { check, record: id, message } : undefined;
  } catch {
    return { check, record: id, message: `Record ${id}, or one that it names, lacks fields that the writer stores.` };
  }
}
