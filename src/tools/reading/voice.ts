import type { Attachment } from "../../chat/events.ts";
import type { Platform } from "../../chat/platform.ts";
import { explainFailure } from "../../models/explain.ts";
import type { Hearing } from "../../models/speech/transcriber.ts";
import type { Reading } from "../../store/task-state.ts";
import { type Clock, MINUTE, SECOND, withDeadline } from "../../support/clock.ts";
import { isSetupFailure } from "../../vocabulary/exchanges.ts";
import type { ReadingContext } from "./pictures.ts";
import { VOICE_WORDING } from "./voice-wording.ts";

const TRANSCRIBING_MS = MINUTE;

export interface VoiceEngines {
  hearing: Hearing;
  clock: Clock;
}

type Heard = Pick<Reading, "text" | "problem" | "needsSetup"> & { facts: string[] };

export async function readVoice(
  attachment: Attachment,
  { hearing, clock }: VoiceEngines,
  { platform, language, signal, spend, withinBudget }: ReadingContext & { platform: Pick<Platform, "download"> },
): Promise<Heard> {
  const say = VOICE_WORDING[language];
  const seconds = attachment.durationMs ? Math.ceil(attachment.durationMs / SECOND) : undefined;
  const facts = seconds ? [say.seconds(seconds)] : [];
  const unheard = (problem: string, needsSetup = false): Heard => ({ text: "", facts, problem, needsSetup });
  if (!hearing.ok) return unheard(say.off(hearing.error[language]), true);
  const transcriber = hearing.value;
  const { limits } = transcriber;
  if (seconds && seconds > limits.seconds) return unheard(say.tooLong(limits.seconds));
  const download = await platform.download(attachment, signal);
  if (!download.ok) return unheard(download.error.explanation[language], download.error.kind === "setup");
  const bytes = download.value;
  if (bytes.length > limits.megabytes * 1e6) return unheard(say.tooLarge(limits.megabytes));
  const audio = { bytes, seconds };
  const paid = await withinBudget(transcriber.quote(audio), () =>
    withDeadline(clock, TRANSCRIBING_MS, signal, (within) => transcriber.transcribe(audio, spend, within)),
  );
  if (!paid.ok) return unheard(paid.error, true);
  const heard = paid.value;
  if (!heard.ok) {
    const { kind } = heard.error;
    const reason = explainFailure(kind === "cancelled" ? { ...heard.error, kind: "timeout" } : heard.error);
    return unheard(say.failed(reason[language]), isSetupFailure(kind));
  }
  // For silence some models write a full stop.
  if (!/[\p{L}\p{N}]/u.test(heard.value)) return unheard(say.silent);
  return { text: heard.value, facts: [...facts, say.transcribed] };
}
