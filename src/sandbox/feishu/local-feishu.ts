import { type Clock, systemClock } from "../../support/clock.ts";
import { inProcess, type Listener, listen } from "../listen.ts";
import { type Click, type ClickResult, click } from "./click.ts";
import { Courier, type Delivery } from "./delivery.ts";
import { type Call, type FaultHook, Gateway } from "./gateway.ts";
import { LongConnection } from "./long-connection.ts";
import { type Seen, see } from "./reader.ts";
import type { Route } from "./route.ts";
import { authRoutes } from "./routes/auth.ts";
import { cardkitRoutes } from "./routes/cardkit.ts";
import { fileRoutes } from "./routes/files.ts";
import { historyRoutes } from "./routes/history.ts";
import { messageRoutes, READ } from "./routes/messages.ts";
import { Registration } from "./routes/registration.ts";
import { scopeRoutes } from "./routes/scopes.ts";
import { type SlashCommand, slashCommandRoutes } from "./routes/slash-commands.ts";
import { wikiRoutes } from "./routes/wiki.ts";
import { personIds, type Saying, utter } from "./saying.ts";
import { ALICE, APP, type Chat, defaultSwitches, GROUP, type Switches, Tenant } from "./tenant.ts";
import { type Webhook, webhookTransport } from "./webhook.ts";
import { LocalWiki } from "./wiki.ts";
import { documentRoutes, type MadeDocument } from "./workspace/documents.ts";
import { pageRoutes } from "./workspace/pages.ts";
import { type MadeTask, taskRoutes } from "./workspace/tasks.ts";

export { Refusal, type Route } from "./route.ts";
export { ALICE, APP, BOB, GROUP } from "./tenant.ts";
export type { Saying, Seen };

/** A Feishu tenant with one app, which refuses what the real service is documented to refuse. */
export class LocalFeishu {
  /** People, chats, messages, cards and resources. */
  readonly tenant: Tenant;
  /** May be changed at any time. */
  readonly switches: Switches;
  /** Carries the events until `deliverTo` names a webhook. */
  readonly longConnection: LongConnection;
  readonly registration: Registration;
  readonly wiki: LocalWiki;
  readonly slashCommands = new Map<string, SlashCommand>();
  readonly madeDocuments = new Map<string, MadeDocument>();
  readonly madeTasks = new Map<string, MadeTask>();
  /** The base URL. Until `listen` is called, only `fetch` reaches it. */
  url = "http://feishu.invalid";
  readonly #gateway: Gateway;
  readonly #courier: Courier;
  #listener?: Listener;

  constructor({ clock = systemClock, ...switches }: { clock?: Clock } & Partial<Switches> = {}) {
    this.switches = { ...defaultSwitches(), ...switches };
    const tenant = new Tenant(clock, this.switches);
    this.tenant = tenant;
    this.longConnection = new LongConnection(tenant);
    this.registration = new Registration(tenant);
    this.wiki = new LocalWiki(clock);
    this.#courier = new Courier(tenant, this.longConnection.transport);
    this.#gateway = new Gateway(tenant);
    this.addRoutes(
      ...[authRoutes, messageRoutes, fileRoutes, cardkitRoutes, scopeRoutes].flatMap((routes) => routes(tenant)),
      ...historyRoutes(tenant),
      ...documentRoutes(tenant, this.madeDocuments),
      ...taskRoutes(tenant, this.madeTasks),
      ...pageRoutes(tenant, this.madeDocuments, this.madeTasks),
      ...wikiRoutes(tenant, this.wiki),
      ...slashCommandRoutes(tenant, this.slashCommands),
      this.longConnection.route,
      this.registration.route,
    );
  }

  /** The API in process, whatever the host in the URL. */
  readonly fetch = inProcess((request, signal) => this.#gateway.handle(request, signal));

  /** Serves the API and the long connection on a loopback port. */
  async listen(): Promise<this> {
    this.#listener = await listen((request) => this.#gateway.handle(request));
    this.longConnection.attach(this.#listener.server);
    this.url = this.#listener.url;
    return this;
  }

  async close(): Promise<void> {
    this.#courier.close();
    this.longConnection.drop();
    await this.#listener?.close();
  }

  /** The settings that point a bot at this Feishu. */
  get environment(): Record<string, string> {
    return {
      FEISHU_DOMAIN: this.url,
      FEISHU_APP_ID: APP.id,
      FEISHU_APP_SECRET: APP.secret,
      FEISHU_ENCRYPT_KEY: APP.encryptKey,
      FEISHU_VERIFICATION_TOKEN: APP.verificationToken,
    };
  }

  /** They take the place of any with the same method and path. */
  addRoutes(...routes: Route[]): void {
    this.#gateway.routes.unshift(...routes);
  }

  /** Redeliveries that are still due go to the new address too. */
  deliverTo(webhook: Webhook): void {
    this.#courier.transport = webhookTransport(webhook, this.tenant.clock);
  }

  /** The check that the developer console makes when a webhook address is saved. */
  async verifyWebhook(): Promise<boolean> {
    const challenge = this.tenant.newId("challenge");
    const answer = await this.#courier.once({ type: "url_verification", challenge, token: APP.verificationToken });
    return typeof answer === "object" && answer.status === 200 && JSON.parse(answer.body).challenge === challenge;
  }

  injectFaults(hook: FaultHook | undefined): void {
    this.#gateway.fault = hook;
  }

  revokeTokens(): void {
    this.tenant.tokens.clear();
  }

  say(saying: string | Saying): Delivery & { id: string } {
    const { id, event, permitted } = utter(typeof saying === "string" ? { text: saying } : saying, this.tenant);
    return { id, ...this.#courier.send("im.message.receive_v1", event, permitted) };
  }

  recall(messageId: string): Delivery {
    const message = this.tenant.message(messageId);
    message.recalled = true;
    const event = {
      message_id: messageId,
      chat_id: message.chatId,
      recall_time: String(this.tenant.clock.now()),
      recall_type: "message_owner",
    };
    return this.#courier.send("im.message.recalled_v1", event, this.tenant.grants(...READ));
  }

  /** Presses the button with this label. Rejects if the card has none. */
  click(messageId: string, label: string, how: Click = {}): Promise<ClickResult> {
    return click(messageId, label, how, this.tenant, this.#courier);
  }

  /** Makes a group with the bot already in it, and sends no event. */
  addChat(id: string, kind: "group" | "topic" = "group"): Chat {
    const chat = this.tenant.chats.get(id) ?? { id, kind, name: id, hasBot: true };
    this.tenant.chats.set(id, chat);
    return chat;
  }

  addBot(chatId: string = GROUP): Delivery {
    return this.#moveBot(chatId, "added");
  }

  removeBot(chatId: string = GROUP): Delivery {
    return this.#moveBot(chatId, "deleted");
  }

  #moveBot(chatId: string, how: "added" | "deleted"): Delivery {
    const chat = this.addChat(chatId);
    chat.hasBot = how === "added";
    const event = {
      chat_id: chatId,
      operator_id: personIds(ALICE),
      external: false,
      operator_tenant_key: APP.tenantKey,
      name: chat.name,
    };
    const permitted = this.tenant.grants("im:chat.members:bot_access", "im:chat:readonly", "im:chat");
    return this.#courier.send(`im.chat.member.bot.${how}_v1`, event, permitted);
  }

  get calls(): readonly Call[] {
    return this.#gateway.calls;
  }

  /** The calls that broke one of Feishu's rules. Injected faults are not among them. */
  get refusals(): Call[] {
    return this.calls.filter(({ code, injected }) => code && !injected);
  }

  /** Events that have not been acknowledged and will be tried again. */
  get undelivered(): number {
    return this.#courier.undelivered;
  }

  read(messageId: string): Seen {
    return see(this.tenant.message(messageId), this.tenant);
  }

  /** The bot's replies to a message, oldest first. */
  repliesTo(messageId: string): Seen[] {
    const replies = this.tenant.replies.get(messageId) ?? [];
    return replies.filter(({ sender }) => sender === APP.openId).map(({ id }) => this.read(id));
  }

  messagesIn(chatId: string = GROUP): Seen[] {
    const shown = [...this.tenant.messages.values()].filter((message) => message.chatId === chatId && !message.upperId);
    return shown.map(({ id }) => this.read(id));
  }

  /** A person's direct chat with the bot. */
  directMessages(person: string): Seen[] {
    return this.messagesIn(this.tenant.directChat(person).id);
  }

  /** Resolves to the first truthy result of `look`, which is tried now and after every call and event. */
  until<Value>(look: () => Value | undefined | null | false): Promise<Value> {
    return this.tenant.changes.until(look);
  }

  /** Waits for a reply to the message that holds `wanted`, or that it accepts. By default, one that is not streaming. */
  untilReply(
    messageId: string,
    wanted: string | ((reply: Seen) => unknown) = (reply) => !reply.streaming,
  ): Promise<Seen> {
    const accepts = typeof wanted === "string" ? (reply: Seen) => reply.text.includes(wanted) : wanted;
    return this.until(() => this.repliesTo(messageId).find(accepts));
  }
}
