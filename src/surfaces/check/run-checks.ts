import { TRANSPORTS } from "../../advisors/module.ts";
import type { Catalogue } from "../../catalogue/schema.ts";
import { unresolved } from "../../catalogue/unresolved.ts";
import type { AuditFinding } from "../../reasoning/audit.ts";
import type { Language, Phrase } from "../../support/language.ts";
import { refusedClaims } from "./claims.ts";
import { advisorsNamed, credentialsNamed } from "./names.ts";
import { CHECK_NAMES, CHECK_TITLES, type CheckName, type CheckReport } from "./report.ts";
import { type Defect, declaresAdvisorsOptional, type SourceFile } from "./sources.ts";

interface CheckInput {
  catalogue: Catalogue;
  files: SourceFile[] | undefined;
  audit: AuditFinding[];
}

const NO_SOURCES: Phrase = {
  zh: "这里没有源码，请在代码仓库中运行。",
  en: "There are no sources here; run it in a checkout.",
};

const NO_RULE: Phrase = {
  zh: ".ai/rules/ 没有声明 advisors-are-optional。",
  en: ".ai/rules/ does not declare advisors-are-optional.",
};

const missingTransports = ({ advisors }: Catalogue): string[] =>
  advisors
    .filter(({ transport }) => !TRANSPORTS.includes(transport))
    .map(
      ({ id, transport }) =>
        `Advisor ${id} names the transport ${transport}, which has no module. Use one of ${TRANSPORTS.join(", ")}.`,
    );

/** What each check found, or why it cannot run. */
function outcomesOf({ catalogue, files, audit }: CheckInput): Record<CheckName, Defect[] | Phrase> {
  const inCatalogue = (message: string): Defect => ({ where: "catalogue", message });
  const stored = (name: AuditFinding["check"]): Defect[] =>
    audit.filter(({ check }) => check === name).map(({ record, message }) => ({ where: record, message }));
  const underRule = (check: (files: SourceFile[], catalogue: Catalogue) => Defect[]): Defect[] | Phrase => {
    if (!files) return NO_SOURCES;
    return declaresAdvisorsOptional(files) ? check(files, catalogue) : NO_RULE;
  };
  return {
    catalogue: unresolved(catalogue).map(inCatalogue),
    transports: missingTransports(catalogue).map(inCatalogue),
    independent_sources: files ? advisorsNamed(files, catalogue) : NO_SOURCES,
    ci_credentials: underRule(credentialsNamed),
    document_claims: underRule(refusedClaims),
    consultations_planned: stored("consultations"),
    reviews_recorded: stored("reviews"),
  };
}

export function runChecks(input: CheckInput, language: Language): CheckReport {
  const outcomes = outcomesOf(input);
  const checks = CHECK_NAMES.map((name): CheckReport["checks"][number] => {
    const [outcome, title] = [outcomes[name], CHECK_TITLES[name][language]];
    if (!Array.isArray(outcome)) return { name, title, status: "not_run", reason: outcome[language] };
    return { name, title, status: outcome.length > 0 ? "failed" : "passed" };
  });
  const findings = CHECK_NAMES.flatMap((check) => {
    const outcome = outcomes[check];
    return Array.isArray(outcome) ? outcome.map((defect) => ({ check, ...defect })) : [];
  });
  return { ok: findings.length === 0, checks, findings };
}
