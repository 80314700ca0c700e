import { type Marker, type MarkerLine, spell } from "../../protocol/markers.ts";
import type { Wording } from "../../support/language.ts";

function englishGloss(marker: Marker): string {
  switch (marker.kind) {
    case "sent":
      return "Sent";
    case "verified":
      return "Receipt confirmed";
    case "verify_failed":
      return "No receipt";
    case "poll_empty":
      return `Poll ${marker.poll}: no answer yet`;
    case "poll_growing":
      return `Poll ${marker.poll}: still writing`;
    case "poll_answered":
      return `Poll ${marker.poll}: answered`;
    case "audit_passed":
      return "Self-check passed";
    case "audit_failed":
      return "Self-check failed";
    case "follow_up":
      return `Follow-up ${marker.number} and its reply`;
    case "switch":
      return "Switched to another AI";
    case "finished":
      return "Finished";
    case "aborted":
      return "Ended with a problem";
  }
}

/** A marker is Chinese for every reader. Its meaning goes before it, since the line may end in a long excerpt. */
const en = { line: (marker: Marker): MarkerLine => [`${englishGloss(marker)} · `, ...spell(marker)] };

const zh: typeof en = { line: spell };

export const MARKER_WORDING: Wording<typeof en> = { en, zh };
