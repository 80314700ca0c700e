import { z } from "zod";
import type { Platform } from "../chat/platform.ts";
import { mayBeBilled } from "../models/cost.ts";
import type { ImageModel } from "../models/image-model.ts";
import { type Clock, MINUTE, withDeadline } from "../support/clock.ts";
import { ok } from "../support/result.ts";
import { defineTool, needsSetup, platformFailed } from "./define-tool.ts";
import { modelFailed } from "./model-failed.ts";
import type { Tool } from "./tool.ts";

const DRAWING_MS = 2 * MINUTE;

export function generateImage(model: ImageModel, platform: Platform, clock: Clock): Tool {
  return defineTool({
    name: "generate_image",
    description: "Draws a picture and sends it to the user in this chat. Nothing more is needed to deliver it.",
    effect: "delivers",
    input: z.object({ prompt: z.string().trim().min(1).max(4000).describe("What to draw, in detail") }),
    async run({ prompt }, context) {
      const paid = await context.withinBudget(model.estimate.yuan ?? 0, async () => {
        const drawn = await withDeadline(clock, DRAWING_MS, context.signal, (signal) => model.generate(prompt, signal));
        if (mayBeBilled(drawn)) context.spend(drawn.ok ? drawn.value.spend : model.estimate);
        return drawn;
      });
      if (!paid.ok) return needsSetup(paid.error);
      const drawn = paid.value;
      if (!drawn.ok) return modelFailed(drawn.error, context.language);
      const key = await platform.uploadImage(drawn.value.bytes, context.signal);
      if (!key.ok) return platformFailed(key.error, context.language);
      context.deliver({ kind: "image", key: key.value });
      return ok("The picture was drawn and sent to the user as a reply. Do not link to it or draw it again.");
    },
  });
}
