import type { ModelFailure } from "../models/model.ts";
import type { Language, Phrase } from "../support/language.ts";
import type { Result } from "../support/result.ts";
import type { ModelFailureKind } from "../vocabulary/exchanges.ts";
import { failed, needsSetup } from "./define-tool.ts";
import type { ToolFailure } from "./tool.ts";

const REMEDIES: Partial<Record<ModelFailureKind, Phrase>> = {
  bad_key: {
    zh: "模型的 API key 无效，请管理员更换。",
    en: "The model's API key was refused; an administrator has to replace it.",
  },
  arrears: {
    zh: "模型账户欠费，请管理员充值。",
    en: "The model's account is in arrears; an administrator has to top it up.",
  },
  unknown_model: {
    zh: "该模型未开通或已下线，请管理员在厂商控制台开通，或换一个模型。",
    en: "The model is not activated or was retired; an administrator has to activate it or choose another.",
  },
};

export function modelFailed({ kind, detail }: ModelFailure, language: Language): Result<never, ToolFailure> {
  const remedy = REMEDIES[kind];
  if (remedy) return needsSetup(`${remedy[language]} (${detail})`);
  return failed(`${{ zh: "模型调用失败", en: "The model call failed" }[language]} (${kind}: ${detail})`);
}
