import type { VendorSlots } from "../models/concurrency.ts";
import type { AssistantMessage, Model, ModelMessage } from "../models/model.ts";
import type { Clock } from "../support/clock.ts";
import { ok } from "../support/result.ts";
import type { Conversation, Question, Transport } from "./transport.ts";

function messagesOf({ history, text, pictures }: Question, said: AssistantMessage[]): ModelMessage[] {
  const asked = (content: string, index: number): ModelMessage =>
    index === 0 ? { role: "user", content, pictures } : { role: "user", content };
  const earlier = history.flatMap(({ question, answer }, index): ModelMessage[] => [
    asked(question, index),
    { ...said[index], role: "assistant", content: answer, toolCalls: undefined },
  ]);
  return [...earlier, asked(text, history.length)];
}

function converse(model: Model, clock: Clock, slots: VendorSlots | undefined): Conversation {
  /** By exchange, for the reasoning that a vendor wants back. It is not stored: after a restart the filler stands in. */
  const said: AssistantMessage[] = [];
  const ask: Conversation["ask"] = async (question, listener, signal) => {
    // Reported before the response arrives. Otherwise slow headers would look like a failed send, and the retry would
    // be paid for.
    listener.sent(model.loadingMs);
    const completion = await model.complete(
      {
        messages: messagesOf(question, said),
        thinking: question.history.length === 0 ? "full" : "brief",
        onAccepted: () => listener.receipt({ questionId: question.id, receivedAt: clock.now(), status: "accepted" }),
        onProgress: (text, thinkingCharacters) => listener.progress(text.length + thinkingCharacters),
        onSpend: (spend) => listener.spend(spend),
      },
      signal,
    );
    if (!completion.ok) return completion;
    said[question.history.length] = completion.value.message;
    return ok({ questionId: question.id, text: completion.value.message.content });
  };
  return { ask, admit: slots?.acquire };
}

export const createApiTransport = (model: Model, clock: Clock, slots?: VendorSlots): Transport => ({
  quote: (question) => model.quote({ messages: messagesOf(question, []) }),
  isBusy: slots?.isFull,
  open: () => converse(model, clock, slots),
});
