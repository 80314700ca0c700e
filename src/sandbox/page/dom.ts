export type Child = Node | string | undefined | false;

/** Strings become text nodes. The page has no other way to make markup, so text can never be read as HTML. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

export const div = (className: string, ...children: Child[]): HTMLDivElement => h("div", { className }, ...children);

export const span = (className: string, ...children: Child[]): HTMLSpanElement => h("span", { className }, ...children);

export const button = (className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement =>
  h("button", { type: "button", className, onclick }, ...children);

export const link = (href: string, className: string, ...children: Child[]): HTMLElement =>
  /^https?:\/\//i.test(href)
    ? h("a", { href, className, target: "_blank", rel: "noopener noreferrer" }, ...children)
    : span(className, ...children);

export const resourceUrl = (key: string): string => `/resources/${encodeURIComponent(key)}`;

export const picture = (key: string, alt: string): HTMLElement =>
  h("a", { href: resourceUrl(key), target: "_blank", className: "picture" }, h("img", { src: resourceUrl(key), alt }));

/** Leaves alone the children that stay, so that they keep their focus, their selection and a click in progress. */
export function setChildren(parent: Element, children: Element[]): void {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
