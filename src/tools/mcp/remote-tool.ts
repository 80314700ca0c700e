import type { CallToolResult, Tool as ListedTool } from "@modelcontextprotocol/client";
import { type Clock, SECOND, withDeadline } from "../../support/clock.ts";
import { messageOf, ok } from "../../support/result.ts";
import { clip } from "../../support/text.ts";
import { badArguments, failed, guarded, OUTPUT_CHARACTERS, type ToolResult } from "../define-tool.ts";
import type { Tool } from "../tool.ts";
import type { McpConnection } from "./connection.ts";

const CALL_MS = 120 * SECOND;
const NAME_LENGTH = 64;

/**
 * The `mcp__` prefix avoids clashes with built-in tools. Models accept only 64 ASCII characters, so a name that had to
 * be altered gets a checksum to keep it unique.
 */
function offeredName(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`;
  const safe = name.replace(/[^\w-]+/g, "_");
  if (safe === name && name.length <= NAME_LENGTH && name.split("__").length === 3) return name;
  const checksum = [...`${server}\n${tool}`].reduce(
    (sum, character) => (sum * 31 + (character.codePointAt(0) ?? 0)) >>> 0,
    0,
  );
  return `${safe.slice(0, NAME_LENGTH - 8)}_${checksum.toString(36)}`;
}

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return `${part.name}: ${part.uri}`;
    return part.type === "resource" && "text" in part.resource ? part.resource.text : `[${part.type} not shown]`;
  });
  return parts.join("\n") || JSON.stringify(structuredContent) || "The tool returned nothing.";
}

async function problemWith(input: unknown, { inputSchema }: ListedTool): Promise<string | undefined> {
  const { CfWorkerJsonSchemaValidator } = await import("@modelcontextprotocol/client/validators/cf-worker");
  try {
    return new CfWorkerJsonSchemaValidator().getValidator(structuredClone(inputSchema) as object)(input).errorMessage;
  } catch {
    // A schema that cannot be compiled here is left to the server to enforce.
    return undefined;
  }
}

export function remoteTool(server: McpConnection, listed: ListedTool, clock: Clock): Tool {
  const readOnly = listed.annotations?.readOnlyHint === true;
  const shown = (text: string): string => server.scrub(text.slice(0, 2 * OUTPUT_CHARACTERS));

  async function call(input: Record<string, unknown>, signal: AbortSignal, mayRepeat: boolean): Promise<ToolResult> {
    const client = await server.client(signal);
    if (!client) return failed(`The MCP server ${server.name} is not reachable, so nothing was run.`);
    try {
      const result = await client.callTool({ name: listed.name, arguments: input }, { signal, timeout: CALL_MS });
      return (result.isError ? failed : ok)(shown(textOf(result)));
    } catch (error) {
      const { ProtocolError } = await import("@modelcontextprotocol/client");
      if (error instanceof ProtocolError) return failed(shown(error.message));
      if (!signal.aborted) {
        void server.drop(client);
        if (mayRepeat) return call(input, signal, false);
      }
      const reason = signal.aborted ? "it did not answer in time" : shown(messageOf(error));
      return failed(`The MCP server ${server.name} failed: ${reason}.${readOnly ? "" : " The outcome is unknown."}`);
    }
  }

  const { $schema: _, ...parameters } = listed.inputSchema;
  return {
    name: offeredName(server.name, listed.name),
    description: clip(`${server.name}: ${listed.description ?? listed.title ?? listed.name}`, 1000),
    parameters: { properties: {}, ...parameters },
    effect: readOnly ? "reads" : "changes",
    run: (input, context) =>
      guarded(async () => {
        const problem = await problemWith(input, listed);
        if (problem) return badArguments(problem);
        const given = input as Record<string, unknown>;
        return withDeadline(clock, CALL_MS, context.signal, (signal) => call(given, signal, readOnly));
      }),
  };
}
