// A stand-in for the vendors' APIs, a path for each. It refuses what they are documented to refuse.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Model, ModelRequest, Spend } from "../../src/models/model.ts";
import { allowStandIn } from "../advisors/shipped.ts";

export const PREFIXES = {
  ark: "ARK",
  dashscope: "DASHSCOPE",
  moonshot: "MOONSHOT",
  deepseek: "DEEPSEEK",
  zhipu: "ZHIPU",
  minimax: "MINIMAX",
  siliconflow: "SILICONFLOW",
  openrouter: "OPENROUTER",
  openai: "OPENAI",
  anthropic: "ANTHROPIC",
  gemini: "GEMINI",
};
export type Vendor = keyof typeof PREFIXES;

export const keyOf = (vendor: string) => `sk-${vendor}-Zq81mXv0Lp4Tt7Yw9c3K`;

// biome-ignore lint/suspicious/noExplicitAny: a request as it came off the wire
type Body = Record<string, any>;

export interface Call {
  vendor: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Body;
  closed: boolean;
}

export type Script = (response: ServerResponse, call: Call) => unknown;

const MODELS: Record<Vendor, string[]> = {
  ark: ["doubao-seed-2-1-lite-260915", "doubao-seed-2-1-turbo-260628", "doubao-seed-2-1-pro-260915"],
  dashscope: ["qwen4-max", "qwen3.8-max", "qwen3.8-flash", "qwen3.7-plus"],
  moonshot: ["kimi-k3.1-pro", "kimi-k3", "kimi-k2.6"],
  deepseek: ["deepseek-flash", "deepseek-v4-pro"],
  zhipu: ["glm-5.4", "glm-5.3-flash"],
  minimax: ["MiniMax-M3.1-Flash"],
  siliconflow: ["deepseek-ai/DeepSeek-V4-Pro", "deepseek-ai/DeepSeek-V4-Flash"],
  openrouter: ["z-ai/glm-5.4", "qwen/qwen3.8-flash"],
  openai: ["gpt-6.2-sol", "gpt-6-luna"],
  anthropic: ["claude-opus-5-5", "claude-haiku-5-5"],
  gemini: ["gemini-4-argon", "gemini-3.8-flash"],
};

const EFFORTS: [RegExp, string[]][] = [
  [/^doubao/, ["minimal", "low", "medium", "high"]],
  [/^qwen4/, ["none", "low", "high", "xhigh"]],
  [/^qwen3\.8/, ["low", "medium", "xhigh"]],
  [/^kimi-k3|^deepseek|^glm/, ["low", "high", "max"]],
  [/^MiniMax|^gpt-6\.2-sol/, ["low", "medium", "high", "xhigh", "max"]],
  [/^gpt-6-luna/, ["none", "low", "medium", "high", "xhigh", "max"]],
  [/^gemini/, ["low", "medium", "high"]],
];

function faultOf(vendor: Vendor, body: Body): string | undefined {
  const { model, messages, thinking, reasoning_effort: effort, response_format: format } = body;
  const thinks = thinking?.type !== "disabled";
  const turns: Body[] = messages.filter((message: Body) => message.role === "assistant");
  const faults = {
    "unknown model": !MODELS[vendor].includes(model),
    "unknown effort": effort && !EFFORTS.find(([family]) => family.test(model))?.[1].includes(effort),
    "unknown role": messages.some(({ role }: Body) => !["system", "user", "assistant", "tool"].includes(role)),
    "no word json": format?.type === "json_object" && !/json/i.test(JSON.stringify(messages)),
    "unsupported keyword": vendor === "ark" && /"(min|max)(Length|Items)":\d/.test(JSON.stringify(body.tools ?? [])),
    "empty tools": body.tools?.length === 0,
    "another vendor's switch": vendor === "dashscope" ? thinking : "enable_thinking" in body,
    "another vendor's reasoning": vendor !== "ark" && turns.some((turn) => "encrypted_content" in turn),
    "disabled with an effort": !thinks && effort,
    "legacy switch": model.startsWith("qwen4") && "enable_thinking" in body,
    "always thinks": model.startsWith("kimi-k3") && thinking,
    "cannot stop thinking": /^(glm|MiniMax)/.test(model) && !thinks,
    "function tools with an effort": vendor === "openai" && body.tools && effort !== "none",
    "fixed sampling": vendor === "moonshot" && ["temperature", "top_p", "n"].some((field) => field in body),
    "empty turn": vendor === "moonshot" && turns.some((turn) => !turn.content && !turn.tool_calls),
    "reasoning is missing": vendor === "moonshot" && thinks && turns.some((t) => t.tool_calls && !t.reasoning_content),
    "reasoning must come back": vendor === "deepseek" && body.tools && turns.some((t) => !("reasoning_content" in t)),
    "cannot see": model === "deepseek-v4-pro" && JSON.stringify(messages).includes("image_url"),
  };
  return Object.entries(faults).find(([, holds]) => holds)?.[0];
}

export const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
export const piece = (delta: Body, finish: string | null = null) =>
  event({ choices: [{ index: 0, delta, finish_reason: finish }], usage: null });

export const begin = (response: ServerResponse) => response.writeHead(200, { "content-type": "text/event-stream" });

export const streams =
  (...events: string[]): Script =>
  (response) =>
    begin(response).end(events.join(""));

export const refuses =
  (status: number, error: unknown, headers = {}): Script =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify({ error }));

export const stalls =
  (text = ""): Script =>
  (response) =>
    begin(response).write(text ? piece({ content: text }) : ": keep-alive\n\n");

/** 1,000 tokens in, 400 of them cached, and 200 out, each where that vendor puts them. */
function ending({ vendor, body }: Call, finish: string) {
  const tokens = { prompt_tokens: 1000, completion_tokens: 200 };
  const choice = { index: 0, delta: {}, finish_reason: finish };
  if (vendor === "moonshot") return event({ choices: [{ ...choice, usage: { ...tokens, cached_tokens: 400 } }] });
  if (!body.stream_options?.include_usage) return piece({}, finish);
  if (vendor === "deepseek") return event({ choices: [choice], usage: { ...tokens, prompt_cache_hit_tokens: 400 } });
  return (
    piece({}, finish) + event({ choices: [], usage: { ...tokens, prompt_tokens_details: { cached_tokens: 400 } } })
  );
}

export const says =
  (deltas: string | Body[], finish = "stop"): Script =>
  (response, call) => {
    const pieces = typeof deltas === "string" ? [...deltas].map((content) => ({ content })) : deltas;
    begin(response).end(`${pieces.map((delta) => piece(delta)).join("")}${ending(call, finish)}data: [DONE]\n\n`);
  };

export const refusesPictures =
  (status: number): Script =>
  (response, call) => {
    const refusal = refuses(status, { code: "InvalidParameter", message: "Image dimensions are too small." });
    return (JSON.stringify(call.body).includes("image_url") ? refusal : says("好"))(response, call);
  };

export async function startVendors() {
  const calls: Call[] = [];
  const scripts: Record<string, Script> = {};
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const [, vendor = "", ...rest] = request.url?.split("/") ?? [];
    const call = { vendor, path: rest.join("/"), headers: request.headers, body, closed: false };
    calls.push(call);
    response.on("close", () => {
      call.closed = true;
    });
    if (vendor in PREFIXES) {
      if (request.headers.authorization !== `Bearer ${keyOf(vendor)}`) return refuses(401, {})(response, call);
      const fault = call.path === "v1/chat/completions" && faultOf(vendor as Vendor, body);
      if (fault) return refuses(400, { type: "invalid_request_error", message: fault })(response, call);
    }
    await (scripts[vendor] ?? says(`from ${vendor}`))(response, call);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  allowStandIn(url);
  return {
    url,
    calls,
    scripts,
    environment: (...vendors: Vendor[]): Record<string, string> =>
      Object.fromEntries(
        vendors.flatMap((vendor) => [
          [`${PREFIXES[vendor]}_API_KEY`, keyOf(vendor)],
          [`${PREFIXES[vendor]}_BASE_URL`, `${url}/${vendor}/v1`],
        ]),
      ),
    close: () => server.close().closeAllConnections(),
  };
}

export type Vendors = Awaited<ReturnType<typeof startVendors>>;

export async function complete(model: Model | undefined, more: Partial<ModelRequest> = {}, signal?: AbortSignal) {
  if (!model) throw new Error("there is no model");
  const spends: Spend[] = [];
  const request: ModelRequest = {
    messages: [{ role: "user", content: "你好" }],
    thinking: "off",
    onSpend: (spend) => spends.push(spend),
    ...more,
  };
  return { ...(await model.complete(request, signal ?? new AbortController().signal)), spends };
}
