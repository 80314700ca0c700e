import type { Tool } from "./tool.ts";

/** The bot's own tools that a key, an install or the mode can leave out, and what each does. */
const OPTIONAL = {
  web_search: "searching the web",
  fetch_url: "opening web pages",
  generate_image: "drawing pictures",
  read_image: "reading pictures",
  run_js: "running code",
} as const;

export type OptionalTool = keyof typeof OPTIONAL;

export const switchedOff = (tools: Pick<Tool, "name">[]): OptionalTool[] =>
  (Object.keys(OPTIONAL) as OptionalTool[]).filter((name) => !tools.some((tool) => tool.name === name));

/** For a model. */
export const describeSwitchedOff = (tools: Pick<Tool, "name">[]): string =>
  switchedOff(tools)
    .map((name) => `${name} (${OPTIONAL[name]})`)
    .join(", ");
