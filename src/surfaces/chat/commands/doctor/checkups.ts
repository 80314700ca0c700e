import type { Outbox, Write } from "../../../../chat/outbox.ts";
import type { Platform, PlatformFailure } from "../../../../chat/platform.ts";
import type { FeishuSettings } from "../../../../settings/settings.ts";
import type { Database } from "../../../../store/database.ts";
import type { Facts } from "../../../../store/facts.ts";
import { type Clock, MINUTE, onAbort, SECOND, sleep, withDeadline } from "../../../../support/clock.ts";
import type { Logger } from "../../../../support/log.ts";
import { messageOf } from "../../../../support/result.ts";
import { viewOfCheckup } from "./card.ts";
import { type Checkup, cardOf, fileOf, type Outcome, type Probe, type Request } from "./checkup.ts";
import { grantsIn, SCOPES_PATH, scopeListing } from "./grants.ts";
import { TEST_PICTURE } from "./picture.ts";
import { DOCTOR_WORDING } from "./wording.ts";

const KEY = "doctor:open";
const ANSWER_MS = 2 * MINUTE;
const PROBE_MS = 15 * SECOND;
/** Longer than the outbox waits between two writes, so that each piece is a write of its own. */
const PIECE_MS = 1.2 * SECOND;

interface CheckupParts {
  db: Database;
  facts: Facts;
  outbox: Outbox;
  platform: Platform;
  clock: Clock;
  log: Logger;
  feishu: FeishuSettings;
}

const outcomeOf = ({ language }: Checkup, failure?: PlatformFailure): Outcome =>
  failure ? { ok: false, cause: failure.explanation[language] } : { ok: true };

function probeOf(checkup: Checkup, { post, action, form }: Write): Probe | undefined {
  if (post === fileOf(checkup)) return "file";
  if (action === "create" || action === "stream" || action === "update") return action;
  // A card that fell back to text keeps the refusal that caused it.
  return form === "text" || action === "renew" ? undefined : "card";
}

/** Runs each `/doctor`, one to a chat. Every change is stored together with the card that shows it. */
export class Checkups {
  #signal = AbortSignal.abort();

  constructor(private readonly parts: CheckupParts) {}

  /** Takes up what an earlier process left open. Its probes are not made again: the card says that they were cut short. */
  start(signal: AbortSignal): void {
    this.#signal = signal;
    for (const checkup of this.#open()) {
      const wasRestarted = checkup.stage === "streaming" || undefined;
      if (wasRestarted) this.#store({ ...checkup, stage: "asking", wasRestarted });
      this.#endAtDeadline(checkup);
    }
  }

  nextDue(): number | undefined {
    const due = this.#open().map(({ stage, deadline }) => (stage === "streaming" ? this.parts.clock.now() : deadline));
    return due.length > 0 ? Math.min(...due) : undefined;
  }

  inChat(chat: string): Checkup | undefined {
    return this.#open().find((checkup) => checkup.chat === chat);
  }

  begin(asked: Pick<Checkup, "id" | "chat" | "user" | "language">): void {
    const { outbox, clock, feishu } = this.parts;
    const earlier = this.inChat(asked.chat);
    if (earlier) this.#store({ ...earlier, stage: "ended", wasReplaced: true });
    const deadline = clock.now() + ANSWER_MS;
    const checkup: Checkup = {
      ...asked,
      stage: "streaming",
      pieces: 1,
      deadline,
      outcomes: {},
      lackingScopes: [],
      answers: {},
    };
    const view = viewOfCheckup(checkup, feishu);
    outbox.post({ id: cardOf(checkup), chat: asked.chat, to: { replyTo: asked.id }, content: { kind: "view", view } });
    this.#store(checkup);
    this.#endAtDeadline(checkup);
    this.#inBackground(async () => {
      await Promise.all([
        this.#stream(checkup),
        withDeadline(clock, PROBE_MS, this.#signal, (signal) => this.#probe(checkup, signal)),
      ]);
      this.#change(checkup, () => ({ stage: "asking" }));
    });
  }

  answer(checkup: Checkup, request: Request, how: "callback" | "typed"): void {
    this.#change(checkup, ({ answers: before, stage }) => {
      const answers = { ...before, [request]: before[request] === "callback" ? "callback" : how };
      return { answers, stage: stage === "asking" && answers.click && answers.entry ? "ended" : stage };
    });
  }

  /** Hears of every write of the outbox. The last outcome counts, since the outbox mends some refusals by itself. */
  noteWrite(write: Write): void {
    if (!write.post.startsWith("doctor/")) return;
    const checkup = this.#open().find((open) => [cardOf(open), fileOf(open)].includes(write.post));
    if (!checkup) return;
    const { outcomes } = checkup;
    const isFirstText = write.form === "text" && outcomes.card?.ok !== false;
    if (isFirstText) this.#note(checkup, "card", { ok: false, cause: "" });
    const probe = probeOf(checkup, write);
    const known = probe && outcomes[probe];
    // Showing an outcome is itself a write, so only news is noted. A passing outage is no news.
    if (!probe || (known && (known.ok === !write.failure || write.failure?.kind === "outage"))) return;
    this.#note(checkup, probe, outcomeOf(checkup, write.failure));
  }

  async #stream(checkup: Checkup): Promise<void> {
    const { clock } = this.parts;
    const end = clock.monotonic() + PROBE_MS;
    const { length } = DOCTOR_WORDING[checkup.language].sample;
    while (await sleep(clock, PIECE_MS, this.#signal)) {
      const now = this.#current(checkup);
      if (!now || clock.monotonic() > end) return;
      const { create, card, stream } = now.outcomes;
      // Text that grows before the card is in the chat would arrive with it, and never be streamed.
      if (!card && create?.ok !== false) continue;
      if (now.pieces < length) this.#store({ ...now, pieces: now.pieces + 1 });
      else if (stream || !create?.ok || !card?.ok) return;
    }
  }

  async #probe(checkup: Checkup, signal: AbortSignal): Promise<void> {
    const { platform, outbox } = this.parts;
    const say = DOCTOR_WORDING[checkup.language];
    const png = Uint8Array.from(atob(TEST_PICTURE.base64), (character) => character.charCodeAt(0));
    const [picture, file, listing] = await Promise.all([
      platform.uploadImage(png, signal),
      platform.uploadFile("doctor.txt", new TextEncoder().encode(say.fileText), signal),
      platform.get(SCOPES_PATH, {}, signal),
    ]);
    const listed = listing.ok ? scopeListing.safeParse(listing.value).data : undefined;
    this.#change(checkup, ({ id, chat, outcomes }) => {
      // An uploaded file counts as working once the outbox has sent it.
      if (file.ok)
        outbox.post({ id: fileOf(checkup), chat, to: { replyTo: id }, content: { kind: "file", key: file.value } });
      const unlisted: Outcome = listing.ok ? { ok: false, cause: say.oddListing } : outcomeOf(checkup, listing.error);
      return {
        pictureKey: picture.ok ? picture.value : undefined,
        lackingScopes: listed ? grantsIn(listed).flatMap(({ scope, held }) => (held ? [] : scope)) : [],
        outcomes: {
          ...outcomes,
          picture: outcomeOf(checkup, picture.ok ? undefined : picture.error),
          file: file.ok ? undefined : outcomeOf(checkup, file.error),
          scopes: listed ? { ok: true } : unlisted,
        },
      };
    });
  }

  #endAtDeadline(checkup: Checkup): void {
    const { clock } = this.parts;
    const cancel = clock.after(Math.max(0, checkup.deadline - clock.now()), () => {
      stopListening();
      this.#inBackground(async () => this.#change(checkup, () => ({ stage: "ended" })));
    });
    const stopListening = onAbort(this.#signal, cancel);
  }

  #inBackground(work: () => Promise<void>): void {
    work().catch((error) => this.parts.log.error({ error: messageOf(error) }, "/doctor could not go on"));
  }

  #note(checkup: Checkup, probe: Probe, outcome: Outcome): void {
    this.#change(checkup, ({ outcomes }) => ({ outcomes: { ...outcomes, [probe]: outcome } }));
  }

  #open(): Checkup[] {
    return JSON.parse(this.parts.facts.get(KEY) ?? "[]") as Checkup[];
  }

  /** Undefined once it has ended, or the bot has stopped. */
  #current({ id }: Checkup): Checkup | undefined {
    return this.#signal.aborted ? undefined : this.#open().find((checkup) => checkup.id === id);
  }

  #change(checkup: Checkup, change: (now: Checkup) => Partial<Checkup>): void {
    const now = this.#current(checkup);
    // `change` may post, which has to commit together with the checkup.
    if (now) this.parts.db.transaction(() => this.#store({ ...now, ...change(now) }));
  }

  #store(checkup: Checkup): void {
    const { db, facts, outbox, feishu } = this.parts;
    const others = this.#open().filter(({ id }) => id !== checkup.id);
    db.transaction(() => {
      facts.set(KEY, JSON.stringify(checkup.stage === "ended" ? others : [...others, checkup]));
      outbox.revise(cardOf(checkup), viewOfCheckup(checkup, feishu));
    });
  }
}
