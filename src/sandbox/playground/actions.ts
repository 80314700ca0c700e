import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { parseJson } from "../../support/json.ts";
import type { Language } from "../../support/language.ts";
import { LANGUAGES } from "../../support/language.ts";
import { byteLength } from "../../support/text.ts";
import type { LocalFeishu, Saying } from "../feishu/local-feishu.ts";
import { COLLEAGUE } from "../page/wire.ts";
import { SANDBOX_WORDING } from "../wording.ts";
import type { ChatLog } from "./chat-log.ts";
import { refuse } from "./guard.ts";
import { attached, loneFileIn, type Upload } from "./sayings.ts";

export interface Stage {
  feishu: LocalFeishu;
  log: ChatLog;
  reader: { language?: Language };
  /** Returns false if there is no such example. */
  play(id: string, language: Language, picture?: Uint8Array): boolean;
}

const UPLOAD_BYTES = 30 * 1024 * 1024;
const TEXT_BYTES = 150 * 1024;

const formValues = z
  .string()
  .transform((text): unknown => {
    const json = parseJson(text);
    return json.ok ? json.value : undefined;
  })
  .pipe(z.record(z.string(), z.string()));

const actionForm = z.object({
  language: z.enum(LANGUAGES).default("zh"),
  room: z.enum(["group", "direct"]).default("group"),
  id: z.string().default(""),
  label: z.string().default(""),
  // A form sends every line break as CRLF.
  text: z
    .string()
    .default("")
    .transform((text) => text.replaceAll("\r\n", "\n")),
  quote: z.string().optional(),
  mention: z.string().optional(),
  form: formValues.optional(),
  colleague: z.string().optional(),
  file: z.union([z.instanceof(File), z.array(z.instanceof(File))]).default([]),
});

type Action = z.infer<typeof actionForm> & { uploads: Upload[] };
type Outcome = object | keyof typeof SANDBOX_WORDING.en.problems;

/** The direct chat is the owner's alone. */
const personIn = (log: ChatLog, chat: string | undefined, { colleague }: Action): string =>
  colleague && chat === log.chats.group ? COLLEAGUE.id : log.you;

function say({ feishu, log }: Stage, action: Action): Outcome {
  const { room, text, quote, mention, uploads } = action;
  const chat = log.chats[room];
  if (quote && feishu.tenant.messages.get(quote)?.chatId !== chat) return "gone";
  if (uploads.length > 0 ? uploads.some(({ bytes }) => bytes.length === 0) : !text.trim()) return "empty";
  if (byteLength(text) > TEXT_BYTES) return "long";
  const from = personIn(log, chat, action);
  const send = (saying: Saying): string =>
    feishu.say({ from, chat, quote, mentions: mention ? undefined : [], ...saying }).id;
  const loneFile = loneFileIn(uploads);
  if (loneFile) {
    const id = send(loneFile);
    // The words and the mention follow in a reply to it, as in Feishu.
    if (text || (mention && room === "group")) send({ text, quote: id });
  } else send({ text: text || (mention && ""), ...attached(uploads) });
  return {};
}

function recall({ feishu, log }: Stage, action: Action): Outcome {
  const { id } = action;
  const message = feishu.tenant.messages.get(id);
  if (!message || message.recalled) return "gone";
  if (message.sender !== personIn(log, message.chatId, action)) return "notYours";
  feishu.recall(id);
  return {};
}

function click({ feishu, log }: Stage, action: Action): Promise<Outcome> {
  const { id, label, form } = action;
  const by = personIn(log, feishu.tenant.messages.get(id)?.chatId, action);
  return feishu.click(id, label, { by, form }).catch(() => "gone" as const);
}

/** What the person at the page can do. */
export function actionRoutes(stage: Stage): Hono {
  const action =
    (work: (action: Action) => Outcome | Promise<Outcome>) =>
    async (c: Context): Promise<Response> => {
      const { data, error } = actionForm.safeParse(await c.req.parseBody({ all: true }).catch(() => undefined));
      if (!data) return refuse(c, 400, "malformed", z.prettifyError(error));
      stage.reader.language = data.language;
      stage.feishu.tenant.people.set(stage.log.you, SANDBOX_WORDING[data.language].ownersName);
      const reading = [data.file]
        .flat()
        .map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }));
      const outcome = await work({ ...data, uploads: await Promise.all(reading) });
      return typeof outcome === "string"
        ? refuse(c, 422, outcome, SANDBOX_WORDING[data.language].problems[outcome])
        : c.json(outcome);
    };
  // In both languages, because the form that names the reader's is too large to be read.
  const tooLarge = (c: Context): Response =>
    refuse(c, 413, "too_large", SANDBOX_WORDING.zh.fileTooLarge + SANDBOX_WORDING.en.fileTooLarge);
  return new Hono()
    .use(bodyLimit({ maxSize: UPLOAD_BYTES + 2 * TEXT_BYTES, onError: tooLarge }))
    .post(
      "/say",
      action((said) => say(stage, said)),
    )
    .post(
      "/recall",
      action((asked) => recall(stage, asked)),
    )
    .post(
      "/click",
      action((pressed) => click(stage, pressed)),
    )
    .post(
      "/example",
      action(({ id, language, uploads }) => (stage.play(id, language, uploads[0]?.bytes) ? {} : "gone")),
    );
}
