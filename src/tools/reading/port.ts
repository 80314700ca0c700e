import type { Asker } from "../../chat/asker.ts";
import type { Attachment } from "../../chat/events.ts";
import type { Picture } from "../../models/model.ts";
import type { Reading } from "../../store/task-state.ts";
import type { ToolContext } from "../tool.ts";

/** Turns what a user sent or pointed at into text. Never rejects. */
export interface Reader {
  read(
    source: { asker: Asker; attachments: Attachment[]; quoted?: string } & Pick<ToolContext, "spend" | "withinBudget">,
    signal: AbortSignal,
  ): Promise<Reading[]>;
  /** The images among `attachments`, for models that can see. */
  pictures(attachments: Attachment[], signal: AbortSignal): Promise<Picture[]>;
}
