import { sentence, type View } from "../../chat/view.ts";
import type { StoredPost } from "../../store/outbox.ts";
import { digestOf } from "../../support/digest.ts";
import { atOnce, type Gradual, mapGradually } from "../../support/gradual.ts";
import type { Language } from "../../support/language.ts";
import { chartsAsText } from "../cards/chart.ts";
import { LIVE_ELEMENT } from "../cards/elements.ts";
import { maskedView } from "../cards/mask.ts";
import { type Card, cardsOf, languageOfView } from "../cards/render.ts";
import { FEISHU_WORDING } from "../wording.ts";

/** What one message should show. */
export type Page = { digest: string } & (
  | { kind: "card"; card: Card; working: boolean; frame: string; live?: string }
  | { kind: "image" | "file"; key: string }
);

export interface Rendering {
  pages: Page[];
  working: boolean;
  language: Language;
}

function* pagesOf(view: View): Gradual<Page[]> {
  const working = view.working ?? false;
  const cards = yield* cardsOf(view);
  const pageOf = (card: Card): Page => {
    const live = card.body.elements.find((element) => element.element_id === LIVE_ELEMENT);
    // Only an explicit preview is part of the frame. One taken from the text would force a full update for each of a
    // draft's first words.
    const around = [
      working,
      view.preview,
      card.header,
      card.body.elements.map((element) => element !== live && element),
    ];
    const frame = digestOf(JSON.stringify(around));
    return {
      kind: "card",
      card,
      working,
      frame,
      live: live?.content,
      digest: live ? digestOf(frame + live.content) : frame,
    };
  };
  return yield* mapGradually(cards, pageOf);
}

const withoutCharts = (view: View): View => ({
  ...view,
  blocks: chartsAsText(view.blocks, FEISHU_WORDING[languageOfView(view)].card.chartAsText),
});

/** `view` is absent for an image or a file, for a task that is gone and for a view that has been delivered. */
export function* render(
  { content, masked }: StoredPost,
  view: View | undefined,
  hidesNumbers: boolean,
  hidesCharts: boolean,
): Gradual<Rendering> {
  if (view) {
    // Only text can be masked.
    const plain = hidesCharts || masked ? withoutCharts(view) : view;
    const pages = yield* pagesOf(masked ? maskedView(plain, hidesNumbers) : plain);
    return { pages, working: view.working ?? false, language: languageOfView(view) };
  }
  return {
    pages: content && "key" in content ? [{ ...content, digest: content.key }] : [],
    working: false,
    language: "zh",
  };
}

export const notice = (name: keyof typeof FEISHU_WORDING.en.notices, language: Language): Page =>
  atOnce(pagesOf(sentence(FEISHU_WORDING[language].notices[name])))[0] as Page;
