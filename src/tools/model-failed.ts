import type { ModelFailure } from "../models/model.ts";
import type { Language } from "../support/language.ts";
import type { Result } from "../support/result.ts";
import { isSetupFailure } from "../vocabulary/exchanges.ts";
import { failed, needsSetup } from "./define-tool.ts";
import type { ToolFailure } from "./tool.ts";
import { TOOL_WORDING } from "./wording.ts";

export function modelFailed({ kind, detail }: ModelFailure, language: Language): Result<never, ToolFailure> {
  const say = TOOL_WORDING[language];
  if (isSetupFailure(kind)) return needsSetup(`${say.modelNeedsSetup[kind]} (${detail})`);
  return failed(`${say.modelFailed} (${kind}: ${detail})`);
}
