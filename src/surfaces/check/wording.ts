import type { Wording } from "../../support/language.ts";
import type { CheckName } from "./report.ts";

const en = {
  title: {
    catalogue: "The catalogue resolves against its providers and models",
    transports: "Every transport has a module",
    independent_sources: "No provider-independent source names an advisor",
    ci_credentials: "No CI workflow or script names a model credential",
    document_claims: "No document makes a refused claim",
    consultations_planned: "Every consultation was selected by its plan",
    reviews_recorded: "Every conclusion's review matches what it cites",
  } satisfies Record<CheckName, string>,
  noSources: "There are no sources here; run it in a checkout.",
  noRule: ".ai/rules/ does not declare advisors-are-optional.",
};

const zh: typeof en = {
  title: {
    catalogue: "目录中的引用都能找到",
    transports: "每种接入方式都有对应模块",
    independent_sources: "与厂商无关的源码不提及顾问",
    ci_credentials: "CI 和脚本不涉及模型密钥",
    document_claims: "文档没有不实的说法",
    consultations_planned: "每次请教都出自计划",
    reviews_recorded: "每个结论的复核与引用相符",
  },
  noSources: "这里没有源码，请在代码仓库中运行。",
  noRule: ".ai/rules/ 没有声明 advisors-are-optional。",
};

export const CHECK_REPORT_WORDING: Wording<typeof en> = { en, zh };
