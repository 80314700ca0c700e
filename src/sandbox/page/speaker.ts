import { h } from "./dom.ts";
import { COLLEAGUE } from "./wire.ts";
import { say } from "./wording.ts";

const choice = h(
  "select",
  {},
  h("option", { value: "" }, say.asOwner),
  h("option", { value: COLLEAGUE.id }, say.asColleague(COLLEAGUE.name)),
);

/** Chooses who writes and presses buttons in the group. */
export const speakerSwitch = h("label", { className: "speaker" }, say.speakingAs, choice);

export const isColleague = (): boolean => choice.value === COLLEAGUE.id;

export function speakAsOwner(): void {
  choice.value = "";
}
