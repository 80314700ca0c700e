import { button, h, span } from "./dom.ts";
import { post } from "./server-calls.ts";
import { speakAsOwner } from "./speaker.ts";
import type { ExampleCard } from "./wire.ts";
import { language, say } from "./wording.ts";

/** Drawn here because the browser has fonts and the server has none. */
function pictureOf(text: string): Promise<File | undefined> {
  const lines = text.split("\n");
  const canvas = h("canvas", { width: 640, height: 40 + 60 * lines.length });
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.fillStyle = "#fffbe8";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = "#1f2329";
    pen.font = "36px sans-serif";
    for (const [index, line] of lines.entries()) pen.fillText(line, 32, 62 + 60 * index);
  }
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ? new File([blob], "notice.png") : undefined)));
}

export function exampleList(examples: ExampleCard[], starting: () => void): HTMLElement {
  const items = examples.map(({ id, title, summary, pictureOf: text }) => {
    const play = async (): Promise<void> => {
      // An example is the owner's question, so the colleague could press none of its buttons.
      speakAsOwner();
      starting();
      await post("example", { id, file: text && (await pictureOf(text[language])) });
    };
    return button("example", play, span("title", title[language]), span("about", summary[language]));
  });
  return h("section", { className: "examples" }, h("h2", {}, say.examples), ...items);
}
