import type { Roster } from "../../advisors/roster.ts";
import type { Platform } from "../../chat/platform.ts";
import type { LearnNames } from "../../store/names.ts";
import type { Shared } from "../../store/shared.ts";

/** What the Worker and the chats ask of the shared object. */
export interface SharedApi extends Shared, Pick<Roster, "availability"> {
  identify(): ReturnType<Platform["identify"]>;
  names: LearnNames;
  /** Every chat that has a task. */
  chats(): Promise<string[]>;
}
