import { and, eq } from "drizzle-orm";
import { newId } from "../support/ids.ts";
import { LIMITS } from "../support/limits.ts";
import { fail, ok, type Result } from "../support/result.ts";
import type { Database } from "./database.ts";
import { given, prepared } from "./prepared.ts";
import { notes } from "./schema/notes.ts";

export type Note = typeof notes.$inferSelect;

/** The limit that a further note would pass, and for characters how many still fit. */
export type NoRoom = { limit: "count" } | { limit: "characters"; left: number };

export interface Notes {
  /** Oldest first. */
  ofChat(chat: string): Note[];
  /** A text that the chat has noted already gives that note, so repeated work makes none twice. */
  add(note: Omit<Note, "seq" | "id">): Result<Note, NoRoom>;
  delete(chat: string, id: string): void;
}

const ID_LENGTH = 6;

/** The note's id, if that is all that `text` is. */
export const noteIdIn = (text: string): string | undefined => /^n-[0-9a-z]+$/i.exec(text)?.[0].toLowerCase();

const byChat = prepared((db) =>
  db
    .select()
    .from(notes)
    .where(eq(notes.chat, given("chat")))
    .orderBy(notes.seq),
);

const charactersOf = ({ text }: { text: string }): number => [...text].length;

export function createNotes(db: Database): Notes {
  const ofChat = (chat: string): Note[] => byChat(db).all({ chat });
  return {
    ofChat,
    add(note) {
      const kept = ofChat(note.chat);
      const same = kept.find(({ text }) => text === note.text);
      if (same) return ok(same);
      if (kept.length >= LIMITS.notesPerChat) return fail({ limit: "count" });
      const left = kept.reduce<number>((room, one) => room - charactersOf(one), LIMITS.noteCharactersPerChat);
      if (charactersOf(note) > left) return fail({ limit: "characters", left });
      const row = { ...note, id: newId("n", ID_LENGTH) };
      return ok(db.insert(notes).values(row).returning().get());
    },
    delete(chat, id) {
      db.delete(notes)
        .where(and(eq(notes.chat, chat), eq(notes.id, id)))
        .run();
    },
  };
}
