import { CHAT_WORDING } from "../../surfaces/chat/wording.ts";
import type { Card, CardElement } from "../feishu/card.ts";
import type { ClickResult } from "../feishu/click.ts";
import { chart } from "./chart.ts";
import { button, div, h, link, picture, setChildren } from "./dom.ts";
import { markdown, type NameOf } from "./markdown.ts";
import { post, toast } from "./server-calls.ts";
import { say } from "./wording.ts";

const POINTS_BELOW = Object.values(CHAT_WORDING).map(({ repliedBelow }) => repliedBelow);

/** Draws card JSON 2.0, and on each update redraws only the components that changed. */
export class CardView {
  readonly element = div("card");
  readonly #header = div("");
  readonly #body = div("card-body");
  readonly #messageId: string;
  readonly #nameOf: NameOf;
  readonly #showReply: () => void;
  /** What the reader has opened or closed, by the fold's title without its counts. */
  readonly #folds = new Map<string, boolean>();
  #drawn: { json: string; element: HTMLElement }[] = [];

  constructor(messageId: string, nameOf: NameOf, showReply: () => void) {
    this.#showReply = showReply;
    this.#messageId = messageId;
    this.#nameOf = nameOf;
    this.element.append(this.#header, this.#body);
  }

  show({ header, body }: Card, streaming: boolean): void {
    this.element.ariaBusy = String(streaming);
    this.#header.hidden = !header;
    this.#header.className = `card-header ${header?.template ?? "default"}`;
    this.#header.replaceChildren(header?.title?.content ?? "", div("subtitle", header?.subtitle?.content));
    const spare = this.#drawn;
    this.#drawn = (body?.elements ?? []).map((component) => {
      const json = JSON.stringify(component);
      const index = spare.findIndex((drawn) => drawn.json === json);
      return (index >= 0 && spare.splice(index, 1)[0]) || { json, element: this.#draw(component) };
    });
    setChildren(
      this.#body,
      this.#drawn.map(({ element }) => element),
    );
  }

  #text(node: CardElement | undefined): HTMLElement {
    const content = node?.content ?? "";
    const looks = `${node?.text_size ?? ""} ${node?.text_color?.split("-")[0] ?? ""}`;
    return node?.tag === "plain_text"
      ? div(`plain ${looks}`, content)
      : div(`markdown ${looks}`, markdown(content, this.#nameOf));
  }

  #draw(component: CardElement): HTMLElement {
    const children = (component.columns ?? component.elements ?? []).map((child) => this.#draw(child));
    switch (component.tag) {
      case "markdown":
        return this.#text(component);
      case "div":
        return this.#text(component.text);
      case "hr":
        return h("hr");
      case "img":
        return picture(component.img_key ?? "", component.alt?.content ?? "");
      case "chart":
        return component.chart_spec ? chart(component.chart_spec) : div("");
      case "button":
        return this.#button(component);
      case "input": {
        const { name, required = false, max_length: maxLength = 1000, placeholder, label } = component;
        const input = h("input", {
          name,
          required,
          maxLength,
          placeholder: placeholder?.content ?? "",
          autocomplete: "off",
        });
        return h("label", {}, label?.content, input);
      }
      case "form":
        return h("form", { onsubmit: (event: SubmitEvent) => this.#submit(event) }, ...children);
      case "collapsible_panel":
        return this.#fold(component, children);
      default:
        return div(component.tag, ...children);
    }
  }

  #fold({ header, expanded = false }: CardElement, children: HTMLElement[]): HTMLElement {
    const key = header?.title?.content?.replace(/\d+/g, "") ?? "";
    const open = this.#folds.get(key) ?? expanded;
    const onclick = (): void => {
      this.#folds.set(key, !fold.open);
      requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
    };
    const summary = h("summary", { onclick }, this.#text(header?.title));
    const fold = h("details", { open }, summary, div("card-body", ...children));
    return fold;
  }

  #button({
    text,
    type = "default",
    size = "",
    disabled = false,
    behaviors,
    form_action_type,
  }: CardElement): HTMLElement {
    const label = text?.content ?? "";
    const className = `card-button ${type} ${size}`;
    const url = behaviors?.find((behavior) => behavior.type === "open_url")?.default_url;
    if (url) return link(url, className, label);
    if (form_action_type) return h("button", { className, disabled, type: form_action_type as "submit" }, label);
    return Object.assign(
      button(className, () => this.#click(label), label),
      { disabled },
    );
  }

  #submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    void this.#click(event.submitter?.textContent ?? "", JSON.stringify(Object.fromEntries(new FormData(form))));
  }

  async #click(label: string, form?: string): Promise<void> {
    const result = await post<ClickResult>("click", { id: this.#messageId, label, form });
    if (result?.toast) toast(result.toast.type, result.toast.content);
    if (POINTS_BELOW.includes(result?.toast?.content ?? "")) this.#showReply();
    if (result?.error) toast("error", `${say.callbackFailed} ${result.error}`);
  }
}
