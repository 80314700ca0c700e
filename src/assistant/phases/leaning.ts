import { z } from "zod";
import { optionalText, requiredText } from "../calls/frame.ts";

/** Which position the model finds likelier while no evidence has decided. */
export const leaning = z.object({ source: requiredText, reason: optionalText }).optional().catch(undefined);

export const LEANING_FIELD = `"leaning":{"source":"<the position that you find likelier>","reason":"<why, for the user>"}`;
