import type { Chart } from "./chart.ts";
import type { Action } from "./events.ts";

/** Plain text. An excerpt may be shortened further when a card runs short of space; a string never is. */
export type Line = (string | { excerpt: string })[];

export interface Button {
  label: string;
  action: Action;
  style?: "primary" | "danger" | "small";
}

/** Every string here may come from a user, a model or an advisor: the renderer keeps it inert. */
export type Block =
  /** `live` marks the one block that grows while a draft streams. */
  | { kind: "markdown"; text: string; live?: boolean }
  | { kind: "text"; text: string; style?: "strong" | "note" }
  | { kind: "mention"; user: string; others?: string[]; text: string }
  | { kind: "divider" }
  /** `isMarkers`: the protocol wrote the lines, so they may look like its markers. */
  | { kind: "lines"; title?: string; lines: Line[]; isMarkers?: true }
  | { kind: "fold"; title: string; blocks: Extract<Block, { kind: "markdown" | "text" | "lines" }>[] }
  | { kind: "buttons"; buttons: Button[] }
  | { kind: "image"; key: string; alt: string }
  | { kind: "chart"; chart: Chart }
  | { kind: "form"; placeholder: string; submit: Button };

export type Tone = "blue" | "green" | "orange" | "grey" | "red";

/** What a message shows, whatever its length and whichever way it has to be sent. */
export interface View {
  header?: { title: string; tone: Tone };
  /** The chat list's preview; by default the header's title, else the start of the text. */
  preview?: string;
  /** Work is going on and more will follow: the card streams. */
  working?: boolean;
  blocks: Block[];
}

export const sentence = (text: string): View => ({ blocks: [{ kind: "text", text }] });
