import { type Clock, SECOND } from "../../support/clock.ts";
import { Changes } from "../changes.ts";
import type { Card } from "./card.ts";
import { Refusal } from "./route.ts";

export const APP = {
  id: "cli_5a4db0c5a4db0c00",
  secret: "local-feishu-app-secret",
  encryptKey: "local-feishu-encrypt-key",
  verificationToken: "local-feishu-verification-token",
  tenantKey: "tk_local",
  openId: "ou_bot",
} as const;

export const GROUP = "oc_team";
export const ALICE = "ou_alice";
export const BOB = "ou_bob";

/** How the tenant behaves. What Feishu does not document is a switch, so that a bot can be tried both ways. */
const DEFAULT_SWITCHES = {
  botName: "虾仁",
  /** Scopes that the app lacks. It has every other one. */
  withheldScopes: [] as string[],
  /** Added to the list of scopes that the app can read. Status 1 is granted, and 2 is not. */
  alsoListedScopes: [] as { scope_name: string; grant_status: 1 | 2; scope_type?: "tenant" | "user" }[],
  rateLimits: true,
  /** Metered calls left this month. */
  quota: Number.POSITIVE_INFINITY,
  /** Every API call fails to connect. */
  outage: false,
  cardErrorsUnder200: false,
  /** Feishu's documentation allows more, but the real service has been seen to refuse a fourth. */
  tablesPerCard: 3,
  /** Every chart is refused as a bad specification, since what the real service checks in one is not known. */
  refusesCharts: false,
  tagsLiveInCode: false,
  /** Whether a list of messages honours `with_sender_name`, which only the SDK's types mention. */
  listsSenderNames: false,
  submitCarriesValue: false,
  failedWriteSpendsSequence: true,
  /** Whether a repeated `uuid` is answered with the first message, or refused. */
  repeatReturnsFirst: true,
  /** Whether `settings` can reopen a stream that timed out. A full update always can. */
  settingsReviveStream: true,
  /** For this long after a card entity is created, sending it is refused with "cardid is invalid". */
  newCardUnknownMs: 0,
  /** So many of the next sends of a card entity use it up, deliver nothing and end in HTTP 500. */
  sendsThatOnlyBind: 0,
  /** What the tenant's data-loss audit refuses in a message. */
  audited: undefined as RegExp | undefined,
  /** The code with which the long connection's endpoint refuses; 0 for none. */
  endpointCode: 0,
  /** Events on the long connection are split into parts of this size. */
  framePartBytes: 64 * 1024,
};

export type Switches = typeof DEFAULT_SWITCHES;

export const defaultSwitches = (): Switches => structuredClone(DEFAULT_SWITCHES);

export interface Chat {
  id: string;
  kind: "group" | "topic" | "p2p";
  name: string;
  hasBot: boolean;
  /** The person in a direct chat. */
  person?: string;
}

export interface Resource {
  kind: "image" | "file";
  name: string;
  bytes: Uint8Array;
  byBot: boolean;
}

/** A CardKit entity, or the card inside a message that was sent whole. */
export interface CardState {
  json: Card;
  createdAt: number;
  sequence: number;
  uuids: Set<string>;
  /** When streaming was last switched on. */
  streamingSince?: number;
  timedOut?: boolean;
  /** Clicks whose callback has not been answered. */
  interactions: number;
  sent: boolean;
}

export interface Message {
  id: string;
  chatId: string;
  /** An open id. */
  sender: string;
  type: string;
  content: string;
  createdAt: number;
  updatedAt: number;
  mentions: { key: string; openId: string }[];
  parentId?: string;
  rootId?: string;
  threadId?: string;
  /** The merged forward that holds this message. */
  upperId?: string;
  recalled?: boolean;
  edits?: number;
  card?: CardState;
}

export type Draft = Pick<Message, "sender" | "type" | "content" | "card"> & Partial<Pick<Message, "mentions">>;

/** Everything that the local Feishu knows. */
export class Tenant {
  readonly changes = new Changes();
  readonly people = new Map<string, string>([
    [ALICE, "Alice"],
    [BOB, "Bob"],
  ]);
  readonly chats = new Map<string, Chat>([[GROUP, { id: GROUP, kind: "group", name: "Team", hasBot: true }]]);
  readonly messages = new Map<string, Message>();
  readonly replies = new Map<string, Message[]>();
  readonly cards = new Map<string, CardState>();
  readonly resources = new Map<string, Resource>();
  /** Each token's expiry. */
  readonly tokens = new Map<string, number>();
  readonly #recent = new Map<string, number[]>();
  readonly #epoch: number;
  #serial = 0;

  constructor(
    readonly clock: Clock,
    readonly switches: Switches,
  ) {
    this.#epoch = clock.now();
  }

  /** Repeatable on a virtual clock, yet new at each real start, since a bot remembers ids across restarts. */
  newId(prefix: string): string {
    return `${prefix}${this.#epoch}${String(++this.#serial).padStart(6, "0")}`;
  }

  grants(...anyOf: readonly string[]): boolean {
    return anyOf.some((scope) => !this.switches.withheldScopes.includes(scope));
  }

  nameOf(openId: string): string | undefined {
    return openId === APP.openId ? this.switches.botName : this.people.get(openId);
  }

  directChat(person: string): Chat {
    const id = `oc_direct_${person.replace(/^ou_/, "")}`;
    const chat = this.chats.get(id) ?? { id, kind: "p2p", name: this.switches.botName, hasBot: true, person };
    this.chats.set(id, chat);
    return chat;
  }

  message(id: string | undefined): Message {
    const message = this.messages.get(id ?? "");
    if (!message) throw new Refusal(99992354, "The request you send is not a valid {open_message_id} or not exists");
    return message;
  }

  /** Counts a call against `key`. Returns the milliseconds to wait if it is over the limit, else 0. */
  overLimit(key: string, limit: number, windowMs = SECOND): number {
    if (!this.switches.rateLimits) return 0;
    const now = this.clock.now();
    const times = this.#recent.get(key) ?? [];
    this.#recent.set(key, times);
    while (times[0] !== undefined && times[0] <= now - windowMs) times.shift();
    if (times.length >= limit) return (times[0] ?? now) + windowMs - now;
    times.push(now);
    return 0;
  }

  throttle(key: string, perSecond: number): void {
    if (this.overLimit(key, perSecond)) throw new Refusal(230020, "This operation triggers the frequency limit.");
  }

  post(chat: Chat, draft: Draft, parent?: Message, startThread = false): Message {
    const now = this.clock.now();
    const id = this.newId("om_");
    const message: Message = { mentions: [], ...draft, id, chatId: chat.id, createdAt: now, updatedAt: now };
    if (parent) {
      if (startThread && !parent.threadId) parent.threadId = this.newId("omt_");
      const inThreadOf = parent.rootId && this.message(parent.rootId).threadId === parent.threadId;
      message.threadId = parent.threadId;
      message.rootId = parent.threadId && !inThreadOf ? parent.id : (parent.rootId ?? parent.id);
      // Inside a thread both ids name the root.
      message.parentId = parent.threadId ? message.rootId : parent.id;
      this.replies.set(parent.id, [...(this.replies.get(parent.id) ?? []), message]);
    } else if (chat.kind === "topic") message.threadId = this.newId("omt_");
    this.messages.set(id, message);
    return message;
  }
}
