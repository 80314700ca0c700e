import type { Model, ModelMessage } from "../models/model.ts";
import type { Clock } from "../support/clock.ts";
import { ok } from "../support/result.ts";
import type { Conversation, Question, Transport } from "./transport.ts";

function messagesOf({ history, text, pictures }: Question): ModelMessage[] {
  const asked = (content: string, index: number): ModelMessage =>
    index === 0 ? { role: "user", content, pictures } : { role: "user", content };
  const earlier = history.flatMap(({ question, answer }, index): ModelMessage[] => [
    asked(question, index),
    { role: "assistant", content: answer },
  ]);
  return [...earlier, asked(text, history.length)];
}

export function createApiTransport(model: Model, clock: Clock): Transport {
  const ask: Conversation["ask"] = async (question, listener, signal) => {
    // Reported before the response arrives. Otherwise slow headers would look like a failed send, and the retry would
    // be paid for.
    listener.sent();
    const completion = await model.complete(
      {
        messages: messagesOf(question),
        thinking: question.history.length === 0 ? "full" : "brief",
        onAccepted: () => listener.receipt({ questionId: question.id, receivedAt: clock.now(), status: "accepted" }),
        onProgress: (text, thinkingCharacters) => listener.progress(text.length + thinkingCharacters),
        onSpend: (spend) => listener.spend(spend),
      },
      signal,
    );
    return completion.ok ? ok({ questionId: question.id, text: completion.value.message.content }) : completion;
  };
  return { open: () => ({ ask }) };
}
