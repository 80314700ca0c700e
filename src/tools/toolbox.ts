import type { Platform } from "../chat/platform.ts";
import type { ImageModel } from "../models/image-model.ts";
import type { WebSearch } from "../models/search/search.ts";
import type { Memory } from "../store/memory.ts";
import type { Recall } from "../store/recall.ts";
import { readFeishuDoc } from "./documents/read-feishu-doc.ts";
import { generateImage } from "./generate-image.ts";
import type { McpServers } from "./mcp/servers.ts";
import type { QuickJs } from "./quickjs.ts";
import { readImage } from "./read-image.ts";
import { type Converters, inlineConverters } from "./reading/convert.ts";
import type { PictureEngines } from "./reading/pictures.ts";
import { runJs } from "./run-js.ts";
import { searchMemory } from "./search-memory.ts";
import { sendChart } from "./send-chart.ts";
import { sendFile } from "./send-file.ts";
import type { KeeperParts } from "./tables/keep.ts";
import type { Tool, Toolbox } from "./tool.ts";
import { fetchUrl } from "./web/fetch-url.ts";
import type { FetchPublic } from "./web/public-fetch.ts";
import { webSearch } from "./web/web-search.ts";

export interface ToolboxParts extends PictureEngines, KeeperParts {
  platform: Platform;
  memory: Memory;
  recall: Pick<Recall, "correctionOf">;
  imageModel?: ImageModel;
  search?: WebSearch;
  fetchPublic?: FetchPublic;
  quickJs?: QuickJs;
  converters?: Converters;
  mcpServers?: McpServers;
  offline: boolean;
}

function builtInTools(parts: ToolboxParts): Tool[] {
  const { platform, memory, imageModel, fetchPublic, quickJs, converters = inlineConverters, offline, clock } = parts;
  return [
    !offline && imageModel && generateImage(imageModel, platform, clock),
    (parts.visionModel || parts.ocr) && readImage(platform, parts),
    sendFile(platform),
    sendChart(),
    searchMemory(memory, parts.recall),
    readFeishuDoc(platform, { ...parts, converters }),
    !offline && parts.search && webSearch(parts.search, clock),
    !offline && fetchPublic && fetchUrl(fetchPublic, converters, clock),
    quickJs && runJs(quickJs),
  ].flatMap((tool) => tool || []);
}

export function createToolbox(parts: ToolboxParts): Toolbox {
  // Even a server on this machine may pass on what it is given.
  const mcpServers = parts.offline ? undefined : parts.mcpServers;
  let builtIn: Tool[] | undefined;
  return async (signal) => {
    builtIn ??= builtInTools(parts);
    return [...builtIn, ...((await mcpServers?.tools(signal)) ?? [])];
  };
}
