import { z } from "zod";

const MOST_BYTES = { chat: 10e6, transcriptions: 25e6 };

const audioPart = z.object({ type: z.literal("input_audio"), input_audio: z.object({ data: z.string() }) });

const chatRequest = z.object({
  model: z.string().min(1),
  messages: z.tuple([z.object({ role: z.literal("user"), content: z.tuple([audioPart]) })]),
});

const form = z.object({ model: z.string().min(1), file: z.instanceof(File) });

export interface SpeechRequest {
  model: string;
  audio: Uint8Array;
}

export const isOgg = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === "OggS";

function checked(request: SpeechRequest, mostBytes: number): SpeechRequest | string {
  if (request.audio.length > mostBytes) return "the audio is too large";
  return isOgg(request.audio) ? request : "the audio is not in the format that it is said to be";
}

/** DashScope's chat request with one audio part. Undefined for any other chat request; a string is a refusal. */
export function speechInChat(body: unknown): SpeechRequest | string | undefined {
  const { model, messages } = chatRequest.safeParse(body).data ?? {};
  if (!model || !messages) return undefined;
  if (!model.includes("-asr-")) return "this model takes no audio";
  const base64 = /^data:audio\/ogg;base64,(.*)$/.exec(messages[0].content[0].input_audio.data)?.[1];
  return base64 ? checked({ model, audio: Buffer.from(base64, "base64") }, MOST_BYTES.chat) : "data must be a data URL";
}

/** OpenAI's multipart request. A string is a refusal. */
export async function speechInForm(request: Request): Promise<SpeechRequest | string> {
  const fields = await request.formData().catch(() => new FormData());
  const { data, error } = form.safeParse(Object.fromEntries(fields));
  if (!data) return z.prettifyError(error);
  if (!data.file.name.endsWith(".ogg")) return "unsupported file format";
  return checked(
    { model: data.model, audio: new Uint8Array(await data.file.arrayBuffer()) },
    MOST_BYTES.transcriptions,
  );
}
