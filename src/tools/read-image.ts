import { z } from "zod";
import type { Platform } from "../chat/platform.ts";
import { badArguments, defineTool, platformFailed } from "./define-tool.ts";
import { isPicture, type PictureEngines, readByOcr, readByVision } from "./reading/pictures.ts";
import type { Tool } from "./tool.ts";

export function readImage(platform: Platform, engines: PictureEngines): Tool {
  return defineTool({
    name: "read_image",
    description:
      "Reads a picture that the user sent or quoted. The engine `vision` is a model that can also describe it and answer a question; `local` is PaddleOCR, which gives only the text. If one reads it poorly, try the other.",
    effect: "reads",
    input: z.object({
      image: z.number().min(1).multipleOf(1).default(1).describe("Which of the pictures, counted from 1"),
      engine: z.enum(["vision", "local"]).default(engines.visionModel ? "vision" : "local"),
      question: z.string().max(2000).optional().describe("For `vision`: what to look for"),
    }),
    async run({ image, engine, question }, context) {
      const pictures = context.attachments.filter(isPicture);
      const attachment = pictures[image - 1];
      if (!attachment) return badArguments(`There is no picture ${image}: the user sent or quoted ${pictures.length}.`);
      const bytes = await platform.download(attachment, context.signal);
      if (!bytes.ok) return platformFailed(bytes.error, context.language);
      return engine === "local"
        ? readByOcr(engines, bytes.value, context)
        : readByVision(engines, bytes.value, context, question);
    },
  });
}
