import { z } from "zod";
import { LIMITS } from "../support/limits.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { call } from "./call.ts";
import { classify } from "./classify.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import type { ImageModel } from "./image-model.ts";
import { watchIncidents } from "./incidents.ts";
import type { ModelFailure } from "./model.ts";

type Drawing = Awaited<ReturnType<ImageModel["generate"]>>;

const replySchema = z.object({
  data: z.array(z.object({ b64_json: z.string().nullish(), error: z.unknown().optional() })),
  usage: z.object({ output_tokens: z.int().nonnegative() }).catch({ output_tokens: 0 }),
});

const NO_PICTURE: Result<never, ModelFailure> = fail({ kind: "incomplete", detail: "the reply holds no picture" });

function decode(base64: string): Uint8Array | undefined {
  try {
    const binary = atob(base64.slice(base64.indexOf(",") + 1));
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}

export function createDrawingModel(endpoint: Endpoint, context: ModelContext): ImageModel {
  const { provider, model } = endpoint;
  const perPicture = {
    provider: provider.id,
    model: model.id,
    inputTokens: 0,
    outputTokens: 0,
    yuan: model.image_price,
  };
  const report = watchIncidents(endpoint, context);

  async function read(events: AsyncIterable<unknown>): Promise<Drawing> {
    for await (const event of events) {
      const reply = replySchema.safeParse(event).data;
      const picture = reply?.data[0];
      if (picture?.error) return fail(classify({ error: picture.error }, endpoint, context.clock.now()));
      const bytes = decode(picture?.b64_json ?? "");
      if (!reply || !bytes?.length) continue;
      return ok({ bytes, spend: { ...perPicture, outputTokens: reply.usage.output_tokens } });
    }
    return NO_PICTURE;
  }

  return {
    estimate: { ...perPicture, estimated: true },
    async generate(prompt, signal) {
      // The default is a link, which expires and may refuse a download.
      const body = { ...model.fields, model: model.id, prompt, response_format: "b64_json" };
      const eventBytes = 1.5 * LIMITS.attachmentBytes;
      const result = await call(endpoint, context, { path: "/images/generations", body, eventBytes, read }, signal);
      report(result.ok ? undefined : result.error);
      return result;
    },
  };
}
