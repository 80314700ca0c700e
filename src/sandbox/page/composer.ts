import { button, div, h, span } from "./dom.ts";
import { post } from "./server-calls.ts";
import { gistOf } from "./timeline.ts";
import type { PageMessage, Room } from "./wire.ts";
import { say } from "./wording.ts";

/** The box in which the person types, for one chat. */
export class Composer {
  readonly element: HTMLFormElement;
  readonly #text = h("textarea", { rows: 1, placeholder: say.placeholder, ariaLabel: say.placeholder });
  readonly #mention = h("input", { type: "checkbox", checked: true });
  readonly #chips = div("chips");
  readonly #room: Room;
  #quoted?: PageMessage;
  #files: File[] = [];

  constructor(room: Room, botName: string, sending: () => void) {
    this.#room = room;
    const chooser = h("input", { type: "file", multiple: true, hidden: true });
    chooser.onchange = () => {
      this.#attach(chooser.files);
      chooser.value = "";
    };
    this.#text.onpaste = ({ clipboardData }) => this.#attach(clipboardData?.files);
    this.#text.onkeydown = (event) => {
      // Enter also picks a candidate in a Chinese input method, which Safari reports only as key code 229.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      this.element.requestSubmit();
    };
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      sending();
      void this.#send();
    };
    this.element = h(
      "form",
      { className: "composer", onsubmit },
      this.#chips,
      div(
        "line",
        room === "group" && h("label", { className: "mention", title: say.mention }, this.#mention, `@${botName}`),
        this.#text,
        Object.assign(
          button("attach", () => chooser.click(), "+"),
          { title: say.attach, ariaLabel: say.attach },
        ),
        h("button", { className: "send" }, say.send),
      ),
      chooser,
    );
  }

  quote(message: PageMessage): void {
    this.#set(message, this.#files);
  }

  #attach(files: FileList | null | undefined): void {
    this.#set(this.#quoted, [...this.#files, ...Array.from(files ?? [])]);
  }

  #set(quoted: PageMessage | undefined, files: File[]): void {
    this.#quoted = quoted;
    this.#files = files;
    const chip = (text: string, remove: () => void): HTMLElement =>
      div("chip", span("", text), Object.assign(button("", remove, "×"), { ariaLabel: say.remove }));
    this.#chips.replaceChildren(
      ...(quoted ? [chip(`${say.reply} ${gistOf(quoted)}`, () => this.#set(undefined, files))] : []),
      ...files.map((file, at) => chip(file.name, () => this.#set(quoted, files.toSpliced(at, 1)))),
    );
    this.#text.focus();
  }

  async #send(): Promise<void> {
    const [text, quoted, files] = [this.#text.value, this.#quoted, this.#files];
    if (!text.trim() && files.length === 0) return;
    this.#text.value = "";
    this.#set(undefined, []);
    const mention = this.#mention.checked ? "yes" : undefined;
    if (await post("say", { room: this.#room, text, quote: quoted?.id, file: files, mention })) return;
    this.#text.value = text + this.#text.value;
    this.#set(quoted, files);
  }
}
