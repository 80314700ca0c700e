import { gfm } from "@joplin/turndown-plugin-gfm";
import Turndown from "turndown";

const converter = new Turndown({ headingStyle: "atx", bulletListMarker: "-", emDelimiter: "*", hr: "---" })
  .use(gfm)
  .addRule("controls", {
    filter: (node) => node.matches('button, [role="button"], svg, style, script, img[src^="data:"]'),
    replacement: () => "",
  })
  .addRule("formula", {
    // A rendered formula holds its text three times over.
    filter: (node) => node.matches(".katex") && Boolean(node.querySelector("annotation")),
    replacement: (_, node) => `$${node.querySelector("annotation")?.textContent}$`,
  })
  .addRule("code", {
    // Not every site puts a `code` in its `pre`, and some put a toolbar there.
    filter: "pre",
    replacement(_, node) {
      const code = node.querySelector("code") ?? node;
      const text = (code.textContent ?? "").replace(/\n$/, "");
      const language = /language-([\w+#-]+)/.exec(`${code.className} ${node.className}`)?.[1] ?? "";
      const mostBackticks = (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
      const fence = "`".repeat(mostBackticks + 1);
      return `\n\n${fence}${language}\n${text}\n${fence}\n\n`;
    },
  });

// Models read the answer and cards quote it as plain text, where `b64\_json` would be wrong.
converter.escape = (text) => text;

export const toMarkdown = (html: string): string => converter.turndown(html);
