import { type Clock, MINUTE, sleep } from "../support/clock.ts";
import { compiled } from "../support/compiled.ts";
import { gradually } from "../support/gradual.ts";
import { LIMITS } from "../support/limits.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { call } from "./call.ts";
import { vendorSlots, withinSlots } from "./concurrency.ts";
import { mayBeBilled, quoteFor } from "./cost.ts";
import { type Endpoint, type ModelContext, nameOfEndpoint } from "./endpoint.ts";
import { watchIncidents } from "./incidents.ts";
import type { AssistantMessage, Model, ModelFailure, ModelOutcome, ModelRequest } from "./model.ts";
import { orWithFewerTools } from "./refused-tools.ts";
import { chunkSchema, DONE, Reply } from "./reply.ts";
import { requestBody } from "./request-body.ts";

/** Room for a whole answer in one event, with its characters escaped. */
const EVENT_BYTES = 3 * LIMITS.answerBytes;

/** A self-hosted server sends no headers until it has loaded the model. */
const LOADING_MS = 2 * MINUTE;

const CHARACTERS_A_PAUSE = 50_000;

const chunkParser = compiled(chunkSchema);

const CORRECTIONS = {
  withTools:
    "Your last reply wrote a tool call as text, and nothing was run. Call one of the tools on offer through the tool-calling interface, or answer without one.",
  withoutTools: "Your last reply wrote a tool call, but you have no tools here. Answer without one.",
};

async function readReply(
  events: AsyncIterable<unknown>,
  reply: Reply,
  clock: Clock,
  onGrowth: () => void,
): Promise<Result<AssistantMessage, ModelFailure>> {
  let charactersAtPause = 0;
  try {
    for await (const event of events) {
      if (event === DONE) {
        reply.markDone();
        continue;
      }
      const chunk = chunkParser.safeParse(event);
      if (!chunk.success) return fail({ kind: "incomplete", detail: "the stream held something that is no chunk" });
      const grew = await gradually(reply.add(chunk.data), clock);
      if (reply.tooLarge) return fail({ kind: "too_large", detail: `more than ${LIMITS.answerBytes} bytes` });
      if (grew) onGrowth();
      if (reply.loops) return fail({ kind: "looping", detail: "it kept repeating one passage" });
      // Events that have piled up follow each other without a turn of the event loop.
      if (reply.characters - charactersAtPause < CHARACTERS_A_PAUSE) continue;
      charactersAtPause = reply.characters;
      await sleep(clock, 0);
    }
  } catch (error) {
    // Only the usage can follow a finish reason, and the answer is whole without it.
    if (!reply.finished) throw error;
  }
  return reply.message();
}

/** The correction joins the user's last message where it can, since some chat templates refuse two in a row. */
function corrected(request: ModelRequest): ModelRequest {
  const correction = request.tools?.length ? CORRECTIONS.withTools : CORRECTIONS.withoutTools;
  const last = request.messages.at(-1);
  const messages =
    last?.role === "user"
      ? request.messages.with(-1, { ...last, content: `${last.content}\n\n${correction}` })
      : [...request.messages, { role: "user" as const, content: correction }];
  return { ...request, messages };
}

/** Takes none of the vendor's slots: that is left to its caller. */
export function createUnqueuedModel(endpoint: Endpoint, context: ModelContext): Model {
  const report = watchIncidents(endpoint, context);
  // Thinking that no tag opens looks like the answer until it ends. Once a model has done that, its text is held back.
  let beginsInThinking = false;

  /** `earlier` is the length of a reply that this one replaces, so that progress never runs backwards. */
  async function ask(request: ModelRequest, signal: AbortSignal, earlier?: number): Promise<ModelOutcome> {
    const reply = new Reply(endpoint, request);
    const onGrowth = (): void => {
      const text = beginsInThinking && !reply.written.thinking ? "" : reply.text;
      request.onProgress?.(text, (earlier ?? 0) + reply.characters - text.length);
    };
    const read = (events: AsyncIterable<unknown>): ReturnType<typeof readReply> => {
      request.onAccepted?.();
      return readReply(events, reply, context.clock, onGrowth);
    };
    const body = requestBody(request, endpoint);
    const path = "/chat/completions";
    const isSent = !signal.aborted;
    const result = await call(endpoint, context, { path, body, eventBytes: EVENT_BYTES, read }, signal);
    const spend = reply.spend(isSent && mayBeBilled(result));
    if (spend) request.onSpend(spend);
    if (!result.ok) return result;
    beginsInThinking = reply.written.beganInThinking;
    if (result.value.toolCalls || !reply.written.markup) {
      return ok({ message: result.value, provider: endpoint.provider.id, model: endpoint.model.id });
    }
    if (earlier === undefined) return ask(corrected(request), signal, reply.characters);
    return fail({ kind: "incomplete", detail: "it twice wrote a tool call as text that could not be run" });
  }

  const model: Model = {
    sees: endpoint.model.vision,
    quote: (prompt) => quoteFor(prompt, endpoint),
    loadingMs: endpoint.provider.self_hosted ? LOADING_MS : undefined,
    async complete(request, signal) {
      const outcome = await ask(request, signal);
      report(outcome.ok ? undefined : outcome.error);
      request.onTried?.(nameOfEndpoint(endpoint), outcome);
      return outcome;
    },
  };
  return orWithFewerTools(model, endpoint, context);
}

export const createChatModel = (endpoint: Endpoint, context: ModelContext): Model =>
  withinSlots(createUnqueuedModel(endpoint, context), vendorSlots(endpoint, context));
