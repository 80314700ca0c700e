import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { version } from "../../../package.json";
import { LIMITS } from "../../support/limits.ts";
import { fail } from "../../support/result.ts";
import { byteLength } from "../../support/text.ts";
import type { Capability, ReasoningContext } from "../capabilities/capability.ts";
import { TOO_LARGE } from "../capabilities/json-body.ts";
import { CAPABILITY_TABLE, status } from "../capabilities/table.ts";

const toolName = ({ name }: Capability): string => `majordomus_reasoning${name === status.name ? "" : `_${name}`}`;

/** Shows the schema to clients but leaves validation to the capability, so errors read the same on every surface. */
const advertised = ({ input }: Capability): StandardSchemaWithJSON => ({
  "~standard": { ...input["~standard"], validate: (value) => ({ value }) },
});

async function call(capability: Capability, context: ReasoningContext, input: unknown): Promise<CallToolResult> {
  // Checked here because stdio, unlike HTTP, has no limit on the size of a message.
  const tooLarge = byteLength(JSON.stringify(input)) > LIMITS.apiBodyBytes;
  const result = tooLarge ? fail(TOO_LARGE) : await capability.run(context, input);
  if (!result.ok) return { isError: true, content: [{ type: "text", text: result.error.message }] };
  return { structuredContent: { ...result.value }, content: [{ type: "text", text: JSON.stringify(result.value) }] };
}

export function createMcpServer(context: ReasoningContext): McpServer {
  const server = new McpServer({ name: "xiaren", version }, { capabilities: { tools: { listChanged: false } } });
  for (const capability of CAPABILITY_TABLE) {
    const tool = {
      description: capability.description,
      inputSchema: advertised(capability),
      outputSchema: capability.output,
      annotations: { readOnlyHint: !capability.writes, destructiveHint: false, openWorldHint: false },
    };
    server.registerTool(toolName(capability), tool, (input) => call(capability, context, input));
  }
  return server;
}
