import type { Endpoint } from "./endpoint.ts";
import type { AssistantMessage, ModelMessage, ModelRequest } from "./model.ts";

type Fields = Record<string, unknown>;

function assistantFields(message: AssistantMessage, { provider }: Endpoint, withTools: boolean): Fields {
  // Only this provider's own fields are sent back: an earlier answer in the tool loop may have come from another.
  const replay = provider.replay.map((field) => [
    field,
    message.replay?.[field] ?? (withTools ? provider.replay_filler : undefined),
  ]);
  const calls = message.toolCalls?.map(({ id, name, arguments: input }) => ({
    id,
    type: "function",
    function: { name, arguments: input || "{}" },
  }));
  return {
    role: "assistant",
    content: message.content,
    tool_calls: calls?.length ? calls : undefined,
    ...Object.fromEntries(replay),
  };
}

function messageFields(message: ModelMessage, endpoint: Endpoint, withTools: boolean): Fields {
  if (message.role === "assistant") return assistantFields(message, endpoint, withTools);
  if (message.role === "tool") return { role: "tool", tool_call_id: message.toolCallId, content: message.content };
  if (message.role === "system" || !endpoint.model.vision || !message.pictures?.length) {
    return { role: message.role, content: message.content };
  }
  const pictures = message.pictures.map(({ mediaType, base64 }) => ({
    type: "image_url",
    image_url: { url: `data:${mediaType};base64,${base64}` },
  }));
  return {
    role: "user",
    content: [...pictures, ...(message.content ? [{ type: "text", text: message.content }] : [])],
  };
}

const isEmptyAnswer = (message: ModelMessage): boolean =>
  message.role === "assistant" && !message.content && !message.toolCalls?.length;

const LENGTH_LIMIT = /^(min|max)(Length|Items|Contains)$/;

/** Ark can refuse a whole request for these keywords, and a tool checks its own input anyway. */
const withoutLengthLimits = (schema: Fields): Fields =>
  JSON.parse(
    JSON.stringify(schema, (key, value) => (typeof value === "number" && LENGTH_LIMIT.test(key) ? undefined : value)),
  );

export function requestBody(request: ModelRequest, endpoint: Endpoint): Fields {
  const { provider, model } = endpoint;
  const tools = request.tools?.map(({ name, description, parameters }) => ({
    type: "function",
    function: { name, description, parameters: withoutLengthLimits(parameters) },
  }));
  const withTools = Boolean(tools?.length) || request.messages.some(({ role }) => role === "tool");
  const optional = {
    stream_options: { include_usage: true },
    response_format: request.json && provider.json_mode ? { type: "json_object" } : undefined,
    ...provider.fields,
    ...model.fields,
    ...(model.thinking?.[request.thinking] ?? provider.thinking[request.thinking]),
  };
  return {
    ...Object.fromEntries(Object.entries(optional).filter(([field]) => !provider.omit.includes(field))),
    model: model.id,
    messages: request.messages
      .filter((one) => !isEmptyAnswer(one))
      .map((one) => messageFields(one, endpoint, withTools)),
    tools: tools?.length ? tools : undefined,
    stream: true,
  };
}
