import { z } from "zod";
import { speechSchema } from "../../catalogue/schema.ts";
import { base64Of } from "../../support/base64.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { type Call, call } from "../call.ts";
import { mayBeBilled } from "../cost.ts";
import { type Endpoint, isLocal, type ModelContext } from "../endpoint.ts";
import { watchIncidents } from "../incidents.ts";
import type { ModelFailure, Spend } from "../model.ts";
import type { Audio, Transcriber } from "./transcriber.ts";

const count = z.number().nonnegative().optional().catch(undefined);

const usageSchema = z
  .object({ seconds: count, prompt_tokens: count, completion_tokens: count, input_tokens: count, output_tokens: count })
  .catch({});

type Usage = z.infer<typeof usageSchema>;

const choice = z.object({ message: z.object({ content: z.string().nullish() }) });

const replySchema = z.union([
  z.object({ text: z.string(), usage: usageSchema }),
  z
    .object({ choices: z.tuple([choice], choice), usage: usageSchema })
    .transform(({ choices, usage }) => ({ text: choices[0].message.content ?? "", usage })),
]);

function chatRequest({ model }: Endpoint, { bytes }: Audio): Pick<Call<unknown>, "path" | "body"> {
  const content = [{ type: "input_audio", input_audio: { data: `data:audio/ogg;base64,${base64Of(bytes)}` } }];
  return {
    path: "/chat/completions",
    body: { ...model.fields, model: model.id, messages: [{ role: "user", content }] },
  };
}

function transcriptionRequest({ model }: Endpoint, { bytes }: Audio): Pick<Call<unknown>, "path" | "body"> {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...model.fields, model: model.id }))
    body.set(name, typeof value === "string" ? value : JSON.stringify(value));
  // Servers tell the format by the file's name.
  body.set("file", new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "audio/ogg" }), "voice.ogg");
  return { path: "/audio/transcriptions", body };
}

function spendOf({ provider, model }: Endpoint, audio: Audio, usage: Usage): Spend {
  const inputTokens = usage.prompt_tokens ?? usage.input_tokens ?? 0;
  const outputTokens = usage.completion_tokens ?? usage.output_tokens ?? 0;
  const seconds = usage.seconds ?? audio.seconds;
  const { price, speech } = model;
  const byTokens = price && (inputTokens * price.input + outputTokens * price.output) / 1e6;
  const yuan = speech?.price === undefined || seconds === undefined ? byTokens : speech.price * seconds;
  return { provider: provider.id, model: model.id, inputTokens, outputTokens, yuan };
}

export function createSpeechModel(endpoint: Endpoint, context: ModelContext): Transcriber {
  const { route, seconds, megabytes, price } = endpoint.model.speech ?? speechSchema.parse({});
  const report = watchIncidents(endpoint, context);
  return {
    model: endpoint.model.id,
    isPriced: (price ?? endpoint.model.price) !== undefined || isLocal(endpoint),
    limits: { seconds, megabytes },
    quote: (audio) => (price ?? 0) * (audio.seconds ?? seconds),
    async transcribe(audio, onSpend, signal) {
      async function read(events: AsyncIterable<unknown>): Promise<Result<string, ModelFailure>> {
        for await (const event of events) {
          const reply = replySchema.safeParse(event).data;
          if (!reply) continue;
          onSpend(spendOf(endpoint, audio, reply.usage));
          return ok(reply.text.trim());
        }
        return fail({ kind: "incomplete", detail: "the reply holds no transcript" });
      }
      const request = (route === "chat" ? chatRequest : transcriptionRequest)(endpoint, audio);
      const result = await call(endpoint, context, { ...request, eventBytes: LIMITS.answerBytes, read }, signal);
      if (!result.ok && mayBeBilled(result)) onSpend({ ...spendOf(endpoint, audio, {}), estimated: true });
      report(result.ok ? undefined : result.error);
      return result;
    },
  };
}
