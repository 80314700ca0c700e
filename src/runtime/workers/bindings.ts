import type { ChatEvent, Toast } from "../../chat/events.ts";
import type { Call } from "./calls.ts";

/** What can be called on a chat's object. */
export interface ChatStub {
  receive(event: ChatEvent): Promise<Toast | undefined>;
  archive(call: Call): Promise<unknown>;
  read(call: Call): Promise<unknown>;
}

/** What can be called on the shared object. */
export interface SharedStub {
  call(call: Call): Promise<unknown>;
  archive(call: Call): Promise<unknown>;
  fetch(request: Request): Promise<Response>;
}

interface Namespace<Stub> {
  getByName(name: string): Stub;
}

/** What wrangler.toml binds, beside the settings. */
export interface Env extends Readonly<Record<string, unknown>> {
  CHATS: Namespace<ChatStub>;
  SHARED: Namespace<SharedStub>;
  VERSION: { id: string };
}

export const sharedStub = (env: Env): SharedStub => env.SHARED.getByName("shared");
