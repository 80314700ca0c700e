import { z } from "zod";
import type { Platform } from "../chat/platform.ts";
import { ok } from "../support/result.ts";
import { defineTool, platformFailed } from "./define-tool.ts";
import type { Tool } from "./tool.ts";

export function sendFile(platform: Platform): Tool {
  return defineTool({
    name: "send_file",
    description: "Sends text that you wrote (code, CSV, Markdown, a report) to the user as a file in this chat.",
    effect: "delivers",
    input: z.object({
      name: z.string().trim().min(1).max(100).describe("The file's name with its extension, such as report.md"),
      content: z.string().min(1).max(1_000_000).describe("The whole text of the file"),
    }),
    async run({ name, content }, context) {
      const fileName = name.replace(/[\\/:*?"<>|\p{C}]/gu, "_");
      // Without a byte order mark, Excel reads a CSV in the system's code page and garbles Chinese.
      const text = /\.csv$/i.test(fileName) ? content.replace(/^\uFEFF?/, "\uFEFF") : content;
      const key = await platform.uploadFile(fileName, new TextEncoder().encode(text), context.signal);
      if (!key.ok) return platformFailed(key.error, context.language);
      context.deliver({ kind: "file", key: key.value });
      return ok(`${fileName} was sent to the user as a reply.`);
    },
  });
}
