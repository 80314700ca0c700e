import type { z } from "zod";
import type { Platform } from "../../chat/platform.ts";
import { ok, type Result } from "../../support/result.ts";
import { failed, needsSetup, platformFailed } from "../define-tool.ts";
import type { ToolContext, ToolFailure } from "../tool.ts";
import { DOCUMENT_SCOPES } from "./scopes.ts";
import { DOCUMENT_WORDING } from "./wording.ts";

interface Call<Data> {
  path: string;
  query?: Record<string, string>;
  needs: keyof typeof DOCUMENT_SCOPES;
  data: z.ZodType<Data>;
}

export type Get = <Data>(call: Call<Data>) => Promise<Result<Data, ToolFailure>>;

const MISSING_SCOPE = 99991672;

export function getterFor(platform: Platform, { language, signal }: ToolContext): Get {
  const say = DOCUMENT_WORDING[language];
  return async ({ path, query = {}, needs, data }) => {
    const reply = await platform.get(`/open-apis${path}`, query, signal);
    if (reply.ok) {
      const parsed = data.safeParse(reply.value);
      return parsed.success ? ok(parsed.data) : failed("The platform's reply had an unexpected shape.");
    }
    const { code = 0 } = reply.error;
    if (code === MISSING_SCOPE) return needsSetup(say.missingScope(DOCUMENT_SCOPES[needs].scope));
    if (code === 41050) return needsSetup(say.notInDirectory);
    if ([131006, 1063002, 1063004, 1770032].includes(code)) {
      return needsSetup(needs === "collaborators" ? say.collaboratorsHidden(say.notShared) : say.notShared);
    }
    if ([131005, 1063001, 1063005, 1770002, 1770003].includes(code)) return failed(say.notFound);
    return platformFailed(reply.error, language);
  };
}
