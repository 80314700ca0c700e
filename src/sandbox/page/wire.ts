// What the page and its server say to each other.
import type { Phrase } from "../../support/language.ts";
import type { Seen } from "../feishu/reader.ts";

export type Room = "group" | "direct";

/** The second person in the group, who is no owner. */
export const COLLEAGUE = { id: "ou_lin", name: "Lin" } as const;

export interface ExampleCard {
  id: string;
  title: Phrase;
  summary: Phrase;
  /** Text for the page to draw and attach as a picture. */
  pictureOf?: Phrase;
}

export interface Welcome {
  botName: string;
  /** Which models answer, and what else differs from a real deployment. */
  notice: Phrase;
  scripted: boolean;
  examples: ExampleCard[];
  cockpit: string;
  /** The open id of the person at the page. */
  you: string;
}

export interface PageMessage extends Seen {
  room: Room;
  /** The name of each resource that is no picture, by its key. */
  fileNames: Record<string, string>;
}

/** A note from the sandbox to the reader, which the bot never sees. */
export interface Note {
  id: string;
  room: Room;
  note: Phrase;
}

export type Entry = PageMessage | Note;

/** A connection's first update has `welcome` and every entry; later ones have what is new or changed. */
export interface Update {
  welcome?: Welcome;
  entries: Entry[];
}
