import { z } from "zod";
import type { CallMessage, ModelCall, Speaker } from "./script.ts";
import { schemaFault } from "./strict-schema.ts";

const part = z.union([
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.string() }) }),
]);

const message = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.union([z.string(), z.array(part)]).nullish(),
  tool_calls: z.array(z.object({ id: z.string() })).optional(),
  tool_call_id: z.string().optional(),
  reasoning_content: z.string().optional(),
});

const chatRequest = z.object({
  model: z.string().min(1),
  messages: z.array(message).min(1),
  tools: z
    .array(z.object({ function: z.object({ name: z.string(), parameters: z.looseObject({}).optional() }) }))
    .min(1)
    .optional(),
  response_format: z.object({ type: z.string() }).optional(),
  thinking: z.object({ type: z.enum(["enabled", "disabled"]) }).optional(),
  reasoning_effort: z.string().optional(),
  thinking_budget: z.number().optional(),
  temperature: z.number().optional(),
});

const imageRequest = z.object({ model: z.string().min(1), prompt: z.string().min(1) });

/** What the vendors are known to answer with HTTP 400. */
function faultOf(who: Speaker, request: z.infer<typeof chatRequest>): string | undefined {
  const { messages, response_format: format, reasoning_effort: effort } = request;
  const thinks = request.thinking?.type !== "disabled";
  const asked = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  const answered = messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);
  if (asked.toSorted().join() !== answered.toSorted().join()) return "each tool call needs exactly one tool message";
  if (new Set(asked).size < asked.length) return "a tool call id is repeated";
  if (format?.type === "json_object" && !/json/i.test(JSON.stringify(messages))) {
    return "'messages' must contain the word 'json' to use 'response_format' of type 'json_object'";
  }
  if (who === "doubao" && !thinks && effort && effort !== "minimal") return "reasoning_effort needs thinking";
  if (who === "qwen" && effort && request.thinking_budget) return "thinking_budget conflicts with reasoning_effort";
  if (who === "kimi" && request.temperature !== undefined) return "invalid temperature: it is fixed for this model";
  const strays = request.tools?.map(({ function: { parameters } }) => parameters && schemaFault(parameters));
  const stray = who === "kimi" && strays?.find(Boolean);
  if (stray) return `tools.function.parameters is not a valid moonshot flavored json schema, details: ${stray}`;
  if (who === "deepseek" && format?.type === "json_schema") return "this response_format type is unavailable";
  const dropsReasoning = messages.some((one) => one.tool_calls && one.reasoning_content === undefined);
  if ((who === "kimi" || who === "deepseek") && thinks && dropsReasoning) {
    return "reasoning_content is missing in an assistant tool call message";
  }
  return undefined;
}

function readMessage({ role, content }: z.infer<typeof message>): CallMessage {
  const parts = Array.isArray(content) ? content : [{ type: "text" as const, text: content ?? "" }];
  return {
    role,
    text: parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n"),
    pictures: parts.flatMap((part) => (part.type === "image_url" ? part.image_url.url : [])),
  };
}

type Understood = Pick<ModelCall, "model" | "messages" | "system" | "prompt" | "tools">;

/** Returns the reason if the request must be refused. */
export function understand(who: Speaker, kind: ModelCall["kind"], body: unknown): Understood | string {
  if (kind === "image") {
    const { data, error } = imageRequest.safeParse(body);
    return data ? { ...data, messages: [], system: "", tools: [] } : z.prettifyError(error);
  }
  const { data, error } = chatRequest.safeParse(body);
  if (!data) return z.prettifyError(error);
  const messages = data.messages.map(readMessage);
  return (
    faultOf(who, data) ?? {
      model: data.model,
      messages,
      system: messages.find(({ role }) => role === "system")?.text ?? "",
      prompt: messages.findLast(({ role }) => role === "user")?.text ?? "",
      tools: data.tools?.map((tool) => tool.function.name) ?? [],
    }
  );
}
