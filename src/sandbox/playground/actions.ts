import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { parseJson } from "../../support/json.ts";
import type { Language } from "../../support/language.ts";
import { LANGUAGES } from "../../support/language.ts";
import { byteLength } from "../../support/text.ts";
import type { LocalFeishu, Saying } from "../feishu/local-feishu.ts";
import { imageTypeOf } from "../feishu/routes/files.ts";
import { SANDBOX_WORDING } from "../wording.ts";
import type { ChatLog } from "./chat-log.ts";
import { refuse } from "./guard.ts";

export interface Stage {
  feishu: LocalFeishu;
  log: ChatLog;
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
  file: z.instanceof(File).optional(),
});

type Action = z.infer<typeof actionForm> & { bytes?: Uint8Array };
type Outcome = object | keyof typeof SANDBOX_WORDING.en.problems;

function say({ feishu, log }: Stage, { room, text, quote, mention, file, bytes }: Action): Outcome {
  const chat = log.chats[room];
  if (quote && feishu.tenant.messages.get(quote)?.chatId !== chat) return "gone";
  if (bytes ? bytes.length === 0 : !text.trim()) return "empty";
  if (byteLength(text) > TEXT_BYTES) return "long";
  const send = (saying: Saying): string =>
    feishu.say({ from: log.you, chat, quote, mentions: mention ? undefined : [], ...saying }).id;
  if (!file || !bytes) send({ text });
  else if (imageTypeOf(bytes)) send({ text: text || (mention && ""), images: [bytes] });
  else {
    // A file message has no room for words or a mention, so they follow in a reply to it, as in Feishu.
    const id = send({ file: { name: file.name, bytes } });
    if (text || mention) send({ text, quote: id });
  }
  return {};
}

function recall({ feishu, log }: Stage, { id }: Action): Outcome {
  const message = feishu.tenant.messages.get(id);
  if (message?.sender !== log.you || message.recalled) return "gone";
  feishu.recall(id);
  return {};
}

/** What the person at the page can do. */
export function actionRoutes(stage: Stage): Hono {
  const action =
    (work: (action: Action) => Outcome | Promise<Outcome>) =>
    async (c: Context): Promise<Response> => {
      const { data, error } = actionForm.safeParse(await c.req.parseBody().catch(() => undefined));
      if (!data) return refuse(c, 400, "malformed", z.prettifyError(error));
      const outcome = await work({ ...data, bytes: data.file && new Uint8Array(await data.file.arrayBuffer()) });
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
      action(({ id, label, form }) =>
        stage.feishu.click(id, label, { by: stage.log.you, form }).catch(() => "gone" as const),
      ),
    )
    .post(
      "/example",
      action(({ id, language, bytes }) => (stage.play(id, language, bytes) ? {} : "gone")),
    );
}
