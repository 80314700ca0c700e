import type { Challenge } from "../advisors/transport.ts";
import type { Asker } from "../chat/asker.ts";
import type { ChatEvent, Toast } from "../chat/events.ts";
import type { Titled } from "../reasoning/availability.ts";
import type { Phrase } from "../support/language.ts";

export interface HelpRequest {
  advisor: Titled & { id: string };
  /** Owned by the hand-off from here on, which dismisses it. */
  challenge: Challenge;
  /** Absent when the question came from a peer: then only an owner is asked. */
  asker?: Asker;
}

/** Takes captchas and logins to a person. */
export interface HandOff {
  /** True if a person solved it in time for this question to resume. Never rejects. */
  ask(request: HelpRequest, signal: AbortSignal): Promise<boolean>;
  /**
   * Sees every event before the inbox does. It keeps `/code`, the code form and a code typed alone while a challenge
   * is open, so that no code is stored. Returns undefined for any other event. `addressed` is false for a message
   * that was not said to the bot.
   */
  intercept(event: ChatEvent, addressed: boolean): { toast?: Toast } | undefined;
  /** Whether `intercept` kept this message, which then must not be read when someone quotes it either. */
  withheld(message: string): boolean;
  /** `/skip`: moves on from the open challenge of this chat, if `user` may. Returns what to tell them. */
  skip(chat: string, user: string): Phrase;
}
