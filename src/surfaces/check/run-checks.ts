import { TRANSPORTS } from "../../advisors/module.ts";
import type { Catalogue } from "../../catalogue/schema.ts";
import { unresolved } from "../../catalogue/unresolved.ts";
import type { AuditFinding } from "../../reasoning/audit.ts";
import type { Language } from "../../support/language.ts";
import { refusedClaims } from "./claims.ts";
import { advisorsNamed, credentialsNamed } from "./names.ts";
import { CHECK_NAMES, type CheckName, type CheckReport } from "./report.ts";
import { type Defect, declaresAdvisorsOptional, type SourceFile } from "./sources.ts";
import { CHECK_REPORT_WORDING } from "./wording.ts";

interface CheckInput {
  catalogue: Catalogue;
  files: SourceFile[] | undefined;
  audit: AuditFinding[];
}

const missingTransports = ({ advisors }: Catalogue): string[] =>
  advisors
    .filter(({ transport }) => !TRANSPORTS.includes(transport))
    .map(
      ({ id, transport }) =>
        `Advisor ${id} names the transport ${transport}, which has no module. Use one of ${TRANSPORTS.join(", ")}.`,
    );

/** What each check found, or why it cannot run. */
function outcomesOf({ catalogue, files, audit }: CheckInput, language: Language): Record<CheckName, Defect[] | string> {
  const say = CHECK_REPORT_WORDING[language];
  const inCatalogue = (message: string): Defect => ({ where: "catalogue", message });
  const stored = (name: AuditFinding["check"]): Defect[] =>
    audit.filter(({ check }) => check === name).map(({ record, message }) => ({ where: record, message }));
  const underRule = (check: (files: SourceFile[], catalogue: Catalogue) => Defect[]): Defect[] | string => {
    if (!files) return say.noSources;
    return declaresAdvisorsOptional(files) ? check(files, catalogue) : say.noRule;
  };
  return {
    catalogue: unresolved(catalogue).map(inCatalogue),
    transports: missingTransports(catalogue).map(inCatalogue),
    independent_sources: files ? advisorsNamed(files, catalogue) : say.noSources,
    ci_credentials: underRule(credentialsNamed),
    document_claims: underRule(refusedClaims),
    consultations_planned: stored("consultations"),
    reviews_recorded: stored("reviews"),
  };
}

export function runChecks(input: CheckInput, language: Language): CheckReport {
  const outcomes = outcomesOf(input, language);
  const checks = CHECK_NAMES.map((name): CheckReport["checks"][number] => {
    const [outcome, title] = [outcomes[name], CHECK_REPORT_WORDING[language].title[name]];
    if (!Array.isArray(outcome)) return { name, title, status: "not_run", reason: outcome };
    return { name, title, status: outcome.length > 0 ? "failed" : "passed" };
  });
  const findings = CHECK_NAMES.flatMap((check) => {
    const outcome = outcomes[check];
    return Array.isArray(outcome) ? outcome.map((defect) => ({ check, ...defect })) : [];
  });
  return { ok: findings.length === 0, checks, findings };
}
