import type { Grid } from "../tables/grid.ts";
import { type Meter, Unreadable } from "../tables/limits.ts";
import type { TableSentences } from "../tables/wording.ts";
import { type BesideCells, countBesideCells } from "./beside-cells.ts";
import { OfficePackage } from "./package.ts";
import { type Prose, readPresentation, readWordDocument } from "./prose.ts";
import { readWorkbook } from "./workbook.ts";

/** Throws `Unreadable` with the cause, or any other error if the file is damaged. */
export async function readOfficeFile(
  bytes: Uint8Array,
  meter: Meter,
  say: TableSentences,
): Promise<({ sheets: Grid[] } & BesideCells) | Prose> {
  const file = await OfficePackage.open(bytes, meter);
  if (file.isEncrypted) throw new Unreadable(say.refusal.encrypted);
  const main = (await file.relationshipsOf("")).find(({ type }) => type === "officeDocument")?.path ?? "";
  if (/^xl\/.*\.xml$/.test(main))
    return { sheets: await readWorkbook(file, main, meter, say), ...(await countBesideCells(file)) };
  if (main.startsWith("word/")) return readWordDocument(file, main, meter, say);
  if (main.startsWith("ppt/")) return readPresentation(file, main, meter, say);
  if (main || file.has("mimetype")) throw new Unreadable(say.refusal.otherFormat);
  throw new Unreadable(file.has("[Content_Types].xml") ? say.refusal.damaged : say.refusal.archive);
}
