import type { Block } from "../../chat/view.ts";
import type { StoredMarker } from "../../store/consultations.ts";
import type { TaskHandle } from "../task/handle.ts";
import { MARKER_WORDING } from "./marker-wording.ts";
import { CARD_WORDING } from "./wording.ts";

type Section = Extract<Block, { kind: "lines" }>;

export const markerBlock = (handle: TaskHandle, entry: StoredMarker | undefined): Block[] =>
  entry ? [{ kind: "lines", lines: [handle.say(MARKER_WORDING).line(entry.marker)] }] : [];

/** Every marker, in order, under its advisor's name; after each round's advisors, its closing marker. */
export function trail(handle: TaskHandle, markers: StoredMarker[]): Block[] {
  if (markers.length === 0) return [];
  const consultations = handle.services.consultations.ofTask(handle.task.id);
  const say = handle.say(CARD_WORDING).fold;
  const rounds = [...new Set(markers.map(({ assessment }) => assessment))];
  const section = (title: string | undefined, entries: StoredMarker[]): Section[] =>
    entries.length > 0
      ? [{ kind: "lines", title, lines: entries.map(({ marker }) => handle.say(MARKER_WORDING).line(marker)) }]
      : [];
  const blocks = rounds.flatMap((assessment, index) => {
    const round = rounds.length > 1 ? say.round(index + 1) : "";
    const own = markers.filter((entry) => entry.assessment === assessment);
    return [
      ...consultations.flatMap(({ id, title }) =>
        section(
          round + title,
          own.filter(({ consultation }) => consultation === id),
        ),
      ),
      ...section(
        undefined,
        own.filter(({ consultation }) => consultation === null),
      ),
    ];
  });
  return [{ kind: "fold", title: say.trail, blocks }];
}
