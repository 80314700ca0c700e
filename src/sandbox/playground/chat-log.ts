import { newId } from "../../support/ids.ts";
import type { Phrase } from "../../support/language.ts";
import { Changes } from "../changes.ts";
import type { LocalFeishu } from "../feishu/local-feishu.ts";
import { COLLEAGUE, type Entry, type PageMessage, type Room } from "../page/wire.ts";

/** What the page shows: the messages of the two chats, and the sandbox's notes among them. */
export class ChatLog {
  readonly chats: Record<Room, string>;
  readonly #feishu: LocalFeishu;
  readonly #changes = new Changes();
  readonly #entries = new Map<string, Entry>();
  /** What each message showed when it was last read. An update replaces a card's JSON whole. */
  readonly #shown = new Map<string, unknown>();

  /** `you` is the open id of the person at the page. */
  constructor(
    feishu: LocalFeishu,
    readonly you: string,
  ) {
    this.#feishu = feishu;
    feishu.tenant.people.set(COLLEAGUE.id, COLLEAGUE.name);
    // A new group at each start, so that the bot does not remember messages that the page no longer shows.
    const group = feishu.addChat(feishu.tenant.newId("oc_sandbox_"));
    group.name = "沙盒群 Sandbox group";
    this.chats = { group: group.id, direct: feishu.tenant.directChat(you).id };
    feishu.tenant.changes.listen(() => this.#refresh());
  }

  note(note: Phrase): void {
    const id = newId("note");
    this.#entries.set(id, { id, room: "group", note });
    this.#changes.announce();
  }

  /** Calls `send` with everything at once, and then with what changes. Returns a function that stops it. */
  follow(send: (entries: Entry[]) => void): () => void {
    const sent = new WeakSet<Entry>();
    const unsent = (): Entry[] => [...this.#entries.values()].filter((entry) => !sent.has(entry) && sent.add(entry));
    send(unsent());
    return this.#changes.listen(() => send(unsent()));
  }

  #read(id: string): PageMessage {
    const seen = this.#feishu.read(id);
    const files = seen.resourceKeys.flatMap((key) => {
      const resource = this.#feishu.tenant.resources.get(key);
      return resource?.kind === "file" ? [[key, resource.name]] : [];
    });
    return {
      ...seen,
      room: seen.chatId === this.chats.group ? "group" : "direct",
      fileNames: Object.fromEntries(files),
    };
  }

  #refresh(): void {
    const changed = [...this.#feishu.tenant.messages.values()].filter(({ id, recalled, card, content }) => {
      const shown = recalled ?? card?.json ?? content;
      if (this.#shown.get(id) === shown) return false;
      this.#shown.set(id, shown);
      this.#entries.set(id, this.#read(id));
      return true;
    });
    if (changed.length > 0) this.#changes.announce();
  }
}
