import type { Challenge } from "../../src/advisors/transport.ts";
import type { Asker } from "../../src/chat/asker.ts";
import type { ChatMessage } from "../../src/chat/events.ts";
import type { Outbox, Post } from "../../src/chat/outbox.ts";
import type { View } from "../../src/chat/view.ts";
import { createHandOff } from "../../src/hand-off/hand-off.ts";
import { onAbort } from "../../src/support/clock.ts";
import { fail, ok } from "../../src/support/result.ts";
import { VirtualClock } from "../support/clock.ts";
import { memoryDatabase } from "../support/database.ts";

export const CODE = "7QX2";

/** Shows a new picture after each wrong code. */
export function fakeChallenge(kind: Challenge["kind"]) {
  const cleared = new AbortController();
  const challenge = {
    kind,
    submitted: [] as string[],
    dismissed: false,
    clear: () => cleared.abort(),
    picture: async (): Promise<Uint8Array | undefined> => Uint8Array.of(challenge.submitted.length),
    async submit(code: string): ReturnType<Challenge["submit"]> {
      challenge.submitted.push(code);
      return code === CODE ? "solved" : "wrong";
    },
    cleared: (signal: AbortSignal) =>
      new Promise<boolean>((resolve) => {
        onAbort(cleared.signal, () => resolve(true));
        onAbort(signal, () => resolve(false));
      }),
    async dismiss() {
      challenge.dismissed = true;
    },
  };
  return challenge;
}

export function createRig() {
  const [clock, db] = [new VirtualClock(), memoryDatabase()];
  const posts = new Map<string, Post & { view: View }>();
  const [forgiven, logged] = [[] as unknown[], [] as unknown[]];
  const uploads = { work: true };
  const outbox: Outbox = {
    post(post) {
      if (post.content.kind === "view" && !posts.has(post.id)) posts.set(post.id, { ...post, view: post.content.view });
    },
    revise: (id, view) => void Object.assign(posts.get(id) ?? {}, { view }),
    postOf: (_, message) => posts.get(message),
    redraw() {},
    forget() {},
  };
  const note = (...line: unknown[]) => void logged.push(line);
  let life = new AbortController();

  function boot() {
    life = new AbortController();
    const created = createHandOff({
      outbox,
      db,
      clock,
      owners: ["ou_owner"],
      log: { debug: note, info: note, warn: note, error: note },
      shared: { forgive: async (advisor) => void forgiven.push(advisor) },
      platform: {
        uploadImage: async (bytes) =>
          uploads.work
            ? ok(`img_${bytes[0]}`)
            : fail({ kind: "outage" as const, explanation: { zh: "故障", en: "Down" } }),
      },
    });
    created.start(life.signal);
    return created;
  }

  let handOff = boot();
  let serial = 0;
  const shown = (post?: Post & { view: View }) => post && { ...post, text: JSON.stringify(post.view) };
  const sentTo = (to: object) => [...posts.values()].filter((post) => JSON.stringify(post.to) === JSON.stringify(to));

  return {
    clock,
    forgiven,
    uploads,
    skip: (user: string) => handOff.skip("oc_group", user).zh,
    stop: () => life.abort(),
    /** As after a kill: the old process says no more. */
    restart() {
      handOff = boot();
    },
    everythingKept: () => JSON.stringify([db.$client.serialize().toString("latin1"), logged, [...posts.values()]]),
    ownerCards: () => sentTo({ user: "ou_owner" }).map(shown),
    async ask(kind: Challenge["kind"], asker: Partial<Asker> | "peer" = {}, advisor = "a-web") {
      const [challenge, stop, message] = [fakeChallenge(kind), new AbortController(), `om_${++serial}`];
      const usual: Asker = {
        task: "t-1",
        chat: "oc_group",
        user: "ou_asker",
        to: { replyTo: message },
        language: "zh",
      };
      const request = {
        advisor: { id: advisor, title: "顾问甲" },
        challenge,
        asker: asker === "peer" ? undefined : { ...usual, ...asker },
      };
      const asked = {
        challenge,
        stop,
        outcome: "waiting" as "waiting" | boolean,
        card: () => shown(sentTo({ replyTo: message })[0]),
      };
      void handOff.ask(request, stop.signal).then((outcome) => Object.assign(asked, { outcome }));
      await clock.advance(0);
      return asked;
    },
    async say(text: string, how: Partial<ChatMessage> = {}) {
      const mentions = [{ key: "@_user_1", id: "ou_bot", name: "虾仁" }];
      const usual = { id: `om_${++serial}`, chat: "oc_group", direct: false, sender: "ou_asker", attachments: [] };
      const event: ChatMessage = { type: "message", text, mentions, ...usual, ...how };
      const addressed =
        event.direct || event.mentions.some(({ id }) => id === "ou_bot") || posts.has(event.parent ?? "");
      const kept = handOff.intercept(event, addressed) !== undefined;
      await clock.advance(0);
      return { id: event.id, kept, reply: shown(sentTo({ replyTo: event.id })[0])?.text };
    },
    /** Presses the card's own button. */
    async click(
      card: { view: View } | undefined,
      command: string,
      how: { input?: string; sender?: string; chat?: string; id?: string } = {},
    ) {
      const buttons = card?.view.blocks.flatMap((block) =>
        block.kind === "form" ? [block.submit] : block.kind === "buttons" ? block.buttons : [],
      );
      const action = buttons?.find((button) => button.action.command === command)?.action;
      if (!action) throw new Error(`The card has no ${command} button.`);
      const usual = { id: `ev_${++serial}`, chat: "oc_group", sender: "ou_asker", message: "om_card" };
      const toast = handOff.intercept({ type: "click", action, ...usual, ...how }, true)?.toast?.text;
      await clock.advance(0);
      return toast;
    },
  };
}
