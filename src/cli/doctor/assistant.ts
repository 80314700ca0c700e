import { chatToolsWithoutTask } from "../../assistant/chat-tools/offered.ts";
import type { Alerts } from "../../chat/alerts.ts";
import { createChatModel } from "../../models/chat-model.ts";
import { advisorEndpoint } from "../../models/endpoint.ts";
import type { Completion, Model } from "../../models/model.ts";
import { createAssistantModel } from "../../models/models.ts";
import { assembleAssistant } from "../../runtime/assistant.ts";
import type { NodeHost } from "../../runtime/node/host.ts";
import { assembleReasoning } from "../../runtime/reasoning.ts";
import { type Logger, silentLogger } from "../../support/log.ts";
import { createNodeToolParts } from "../../tools/node/parts.ts";
import type { Tool } from "../../tools/tool.ts";
import { noChat } from "../eval/no-chat.ts";
import { orRefuse } from "../terminal.ts";
import { checkDrawing, checkLinks, checkOcr, checkVoice, tryPicture, trySearch } from "./abilities.ts";
import { tryDraft, tryJson, tryTools } from "./drafting.ts";
import { type Finding, finding } from "./finding.ts";
import { tryLongPrompt } from "./long-prompt.ts";
import type { Examination } from "./probe.ts";

/** The tools that a draft would be offered now, and what is wrong with those that are missing. */
async function toolsOf(host: NodeHost, signal: AbortSignal): Promise<{ tools?: Tool[]; findings: Finding[] }> {
  const reasoning = orRefuse(assembleReasoning(host));
  const findings: Finding[] = [];
  const log: Logger = {
    ...silentLogger,
    warn({ server, reason }) {
      const lost = "so its tools are not offered. Mend its entry in XIAREN_HOME/mcp.json.";
      const text = reasoning.redact(`${server} is unavailable (${reason}), ${lost}`).text;
      // The reason may repeat the server's own output, and with it anything that mcp.json gave it.
      findings.push({ ...finding("warn", "MCP", text), publicText: `A server is unavailable, ${lost}` });
    },
  };
  const parts = await createNodeToolParts({ ...host, log });
  if (!parts.ok) return { findings: [finding("skip", "tools", "Not checked: mend mcp.json first.")] };
  try {
    const botHost = { ...host, toolParts: parts.value, defer: setImmediate };
    const { services } = assembleAssistant(
      botHost,
      reasoning,
      noChat(() => {}),
    );
    const tools = await services.abilitiesIn(host.settings.mode).toolbox(signal);
    return { tools: [...tools, ...chatToolsWithoutTask()], findings: [...findings, checkOcr(parts.value)] };
  } finally {
    await parts.value.mcpServers.close();
  }
}

/** One call at a time, since an account may allow no more. Returns the draft, if there was one. */
export async function* checkAssistant(
  host: NodeHost,
  signal: AbortSignal,
): AsyncGenerator<Finding, Completion | undefined> {
  const choice = { ...host, mode: host.settings.mode };
  const exam: Examination = {
    host,
    signal,
    modelFor: (alerts) => createAssistantModel({ ...choice, alerts }) as Model,
  };
  const none = "No model is configured that this mode may use. Run `xiaren setup` to add a key.";
  const tried = createAssistantModel(choice)
    ? await tryDraft(exam)
    : { findings: [finding("fail", "assistant", none)] };
  yield* tried.findings;
  if (!tried.draft) {
    yield finding("skip", "abilities", "Not checked: they need an assistant that answers.");
    return undefined;
  }
  const { tools, findings } = await toolsOf(host, signal);
  if (tools) yield await tryTools(exam, tools);
  yield await tryJson(exam);
  yield await tryLongPrompt(exam, "long prompt");
  yield await tryPicture(exam);
  yield await trySearch(exam);
  yield* [...findings, checkDrawing(host), checkVoice(host), ...checkLinks(host)];
  return tried.draft;
}

/** A vendor refuses a prompt that is too long. It is self-hosted servers that cut one. */
export async function* checkLocalContexts(host: NodeHost, ids: string[], signal: AbortSignal): AsyncGenerator<Finding> {
  const { catalogue, settings } = host;
  for (const advisor of catalogue.advisors.filter(({ id, transport }) => transport === "api" && ids.includes(id))) {
    const endpoint = advisorEndpoint(advisor, catalogue, settings);
    if (!endpoint.ok || !endpoint.value.provider.self_hosted) continue;
    const modelFor = (alerts: Alerts): Model => createChatModel(endpoint.value, { ...host, alerts });
    yield await tryLongPrompt({ host, signal, modelFor }, `${advisor.id}, long prompt`);
  }
}
