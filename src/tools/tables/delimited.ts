import { emptyGrid, type Grid } from "./grid.ts";
import { type Meter, Unreadable } from "./limits.ts";
import { DELIMITERS, eachRecord } from "./records.ts";
import type { TableSentences } from "./wording.ts";

const SAMPLE_LINES = 200;
const SAMPLE_LINE_CHARACTERS = 20_000;

interface Layout {
  delimiter: string;
  width: number;
  /** How many of the sample's records are that wide. */
  agreeing: number;
}

function layoutWith(delimiter: string, sample: string[]): Layout {
  const counts = new Map<number, number>();
  eachRecord(sample, { delimiter }, (cells) => {
    if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  });
  const [[width, agreeing] = [1, 0]] = [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a);
  // The rarer delimiters also stand in the sentences of a file with one column.
  const isLikely = "\t;,".includes(delimiter) || agreeing > sample.length / 2;
  return { delimiter, width, agreeing: isLikely ? agreeing : 0 };
}

/** The delimiter that cuts the most records into the same number of cells. */
function findLayout(lines: string[], delimiters: string[]): Layout {
  const sample = lines
    .slice(0, SAMPLE_LINES)
    .filter((line) => line.trim())
    .map((line) => line.slice(0, SAMPLE_LINE_CHARACTERS));
  const [best] = delimiters.map((delimiter) => layoutWith(delimiter, sample)).sort((a, b) => b.agreeing - a.agreeing);
  return best?.agreeing ? best : { delimiter: ",", width: 1, agreeing: 0 };
}

export function readDelimited(text: string, meter: Meter, say: TableSentences): Grid {
  const lines = text
    .replaceAll("\0", "")
    .replaceAll("\x1a", "")
    .split(/\r\n?|\n/);
  // Excel's own way to name the delimiter.
  const declared = /^"?sep=(.)"?$/i.exec(lines[0] ?? "")?.[1];
  if (declared) lines[0] = "";
  const layout = findLayout(lines, declared ? [declared] : DELIMITERS);
  const grid = { ...emptyGrid(""), delimiter: layout.delimiter };
  if (!text.includes('"')) {
    // Without quotes each line is a record, and splitting it is several times faster than parsing.
    for (const [at, line] of lines.entries()) meter.addRow(grid, at + 1, line.split(layout.delimiter));
    return grid;
  }
  const brokenAt = eachRecord(lines, layout, (cells, line) => meter.addRow(grid, line, cells));
  if (brokenAt !== undefined) throw new Unreadable(say.refusal.quotes(brokenAt));
  return grid;
}
