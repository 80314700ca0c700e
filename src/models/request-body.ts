import type { Endpoint } from "./endpoint.ts";
import type { AssistantMessage, ModelMessage, ModelRequest } from "./model.ts";
import { replayFor } from "./replay.ts";
import { portableSchema } from "./tool-schema.ts";

type Fields = Record<string, unknown>;

function assistantFields(message: AssistantMessage, { provider }: Endpoint): Fields {
  // An earlier answer in the tool loop may have come from another provider, whose fields this one may refuse.
  const isOwn = message.provider === provider.id;
  const calls = message.toolCalls?.map(({ id, name, arguments: input, extra, functionExtra }) => ({
    ...(isOwn && extra),
    id,
    type: "function",
    function: { ...(isOwn && functionExtra), name, arguments: input || "{}" },
  }));
  return {
    role: "assistant",
    content: message.content,
    tool_calls: calls?.length ? calls : undefined,
    ...replayFor(message, provider),
  };
}

function messageFields(message: ModelMessage, endpoint: Endpoint): Fields {
  if (message.role === "assistant") return assistantFields(message, endpoint);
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

export function requestBody(request: ModelRequest, endpoint: Endpoint): Fields {
  const { provider, model } = endpoint;
  const tools = request.tools?.map(({ name, description, parameters }) => ({
    type: "function",
    function: { name, description, parameters: portableSchema(parameters) },
  }));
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
    messages: request.messages.filter((one) => !isEmptyAnswer(one)).map((one) => messageFields(one, endpoint)),
    tools: tools?.length ? tools : undefined,
    stream: true,
  };
}
