import type { ChartSpec } from "./chart-spec.ts";

/** Card JSON 2.0, as far as the local Feishu and its page read it. */
export interface CardElement {
  tag: string;
  element_id?: string;
  content?: string;
  text?: CardElement;
  elements?: CardElement[];
  columns?: CardElement[];
  header?: { title?: CardElement };
  expanded?: boolean;
  name?: string;
  type?: string;
  size?: string;
  text_size?: string;
  text_color?: string;
  disabled?: boolean;
  required?: boolean;
  max_length?: number;
  placeholder?: CardElement;
  label?: CardElement;
  form_action_type?: string;
  value?: unknown;
  behaviors?: { type: string; value?: unknown; default_url?: string }[];
  img_key?: string;
  alt?: CardElement;
  chart_spec?: ChartSpec;
}

export interface Card {
  schema?: string;
  config?: { update_multi?: boolean; streaming_mode?: boolean; summary?: { content?: string } };
  header?: { title?: CardElement; subtitle?: CardElement; template?: string };
  body?: { elements?: CardElement[] };
}

export interface Placed {
  element: CardElement;
  /** The list that holds it. */
  siblings: CardElement[];
  /** Outermost first. */
  containers: CardElement[];
}

/** Every component in reading order. */
export function* componentsOf(siblings: CardElement[] = [], containers: CardElement[] = []): Generator<Placed> {
  for (const element of siblings) {
    yield { element, siblings, containers };
    const children = element.tag === "column_set" ? element.columns : element.elements;
    yield* componentsOf(children, [...containers, element]);
  }
}

/** The node that holds a component's own text, if it is a text component. */
export function textNodeOf(element: CardElement): CardElement | undefined {
  if (element.tag === "markdown") return element;
  return element.tag === "div" ? element.text : undefined;
}

export const STREAM_LIFE_MS = 10 * 60 * 1000;
