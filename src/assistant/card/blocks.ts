import { BUTTON_WORDING } from "../../chat/button-wording.ts";
import type { Block, Button } from "../../chat/view.ts";
import type { TaskHandle } from "../task/handle.ts";

export const markdown = (text: string | undefined): Extract<Block, { kind: "markdown" }>[] =>
  text ? [{ kind: "markdown", text }] : [];

export const note = (text: string | undefined): Extract<Block, { kind: "text" }>[] =>
  text ? [{ kind: "text", style: "note", text }] : [];

export const list = (title: string, items: string[] | undefined): Block[] =>
  items?.length ? [{ kind: "lines", title, lines: items.map((item) => [`· ${item}`]) }] : [];

type ButtonName = keyof (typeof BUTTON_WORDING)["en"];

export const button = (handle: TaskHandle, name: ButtonName, style?: Button["style"]): Button => ({
  label: handle.say(BUTTON_WORDING)[name],
  action: { command: name === "askOthers" || name === "askAfresh" ? "ask" : name, argument: handle.task.id },
  style,
});

export const buttons = (row: Button[]): Block[] => (row.length > 0 ? [{ kind: "buttons", buttons: row }] : []);
