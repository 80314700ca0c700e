// Counts what a workbook holds beside its cells. None of it is read, so all of it has to be named.
import type { OfficePackage } from "./package.ts";

export interface BesideCells {
  /** Pictures, charts and diagrams. An embedded object counts by the picture that stands for it. */
  pictures: number;
  /** Comments and text boxes. */
  annotations: number;
}

// By their parts, because Excel and WPS each have their own way to put a picture into a cell.
const PICTURE_PART = /^xl\/(?:media\/|(?:drawings\/)?charts\/chart|diagrams\/data)/;
const ANNOTATION_PART = /^xl\/(?:comments[^.]*|drawings\/[^/]*)\.xml$/;

export async function countBesideCells(file: OfficePackage): Promise<BesideCells> {
  let [annotations, awaitsText] = [0, false];
  for (const path of file.pathsLike(ANNOTATION_PART)) {
    await file.visit(path, {
      open(name) {
        if (name === "comment" || name === "txBody") awaitsText = true;
        else if (name === "t" && awaitsText) [annotations, awaitsText] = [annotations + 1, false];
      },
    });
  }
  return { pictures: file.pathsLike(PICTURE_PART).length, annotations };
}
