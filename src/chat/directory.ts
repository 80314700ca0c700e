import type { Result } from "../support/result.ts";
import type { ChatHistory } from "./history.ts";
import type { PlatformFailure } from "./platform.ts";

/** What the platform calls a chat and the people in it. */
export interface Directory extends Pick<ChatHistory, "names"> {
  chat(id: string, signal: AbortSignal): Promise<Result<{ name?: string; isDirect: boolean }, PlatformFailure>>;
}
