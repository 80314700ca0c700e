import type { ModelCall, Script } from "../../src/sandbox/models/script.ts";
import { TEST_PICTURE } from "../../src/surfaces/chat/commands/doctor/picture.ts";
import { drafted, JUDGING, jobOf, toolResults } from "../support/scripts.ts";
import { ANSWER } from "./rig.ts";

export const numbersIn = (text: string) => (text.match(/\d{6}/g) ?? []).join(", ");

export const isLong = ({ prompt }: ModelCall) => prompt.length > 20_000;

/** A scripted model that does all that doctor asks, from what it is sent. */
export const capable: Script = (call) => {
  if (jobOf(call) === "grade") return JUDGING.grade;
  if (call.messages.some(({ pictures }) => pictures.some((url) => url.endsWith(TEST_PICTURE.base64))))
    return TEST_PICTURE.shows;
  if (toolResults(call).length > 0) return drafted(numbersIn(toolResults(call).join()));
  if (call.tools.length > 0 && call.prompt.includes("run_js"))
    return { toolCalls: [{ name: "run_js", arguments: { code: "Math.random()" } }] };
  return drafted(isLong(call) ? numbersIn(call.prompt) : ANSWER);
};
