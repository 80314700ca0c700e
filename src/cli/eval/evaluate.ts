import { loadCatalogue } from "../../runtime/node/catalogue.ts";
import { createLogger } from "../../runtime/node/logger.ts";
import { fetchFor } from "../../runtime/node/outbound.ts";
import type { Environment } from "../../settings/settings.ts";
import { sumOf } from "../../store/shared-spend.ts";
import { type Clock, onAbort, SECOND } from "../../support/clock.ts";
import type { Phrase } from "../../support/language.ts";
import { silentLogger } from "../../support/log.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { assembleEvaluated, type Rig, settingsToEvaluate } from "./assemble.ts";
import { Brake, GRACE_MS } from "./brake.ts";
import { Entry } from "./entry.ts";
import { type Question, readQuestions } from "./file/questions.ts";
import { folderFor, hasOnlyOtherSettings, openFolder } from "./folder.ts";
import { announce, type Forecast, forecastOf } from "./forecast.ts";
import { createMarker } from "./mark.ts";
import { castOf } from "./models.ts";
import { progressOf, type Screen } from "./progress.ts";
import { type Measured, type Report, reportOf } from "./report.ts";
import { workThrough } from "./work-through.ts";

export interface Evaluation extends Screen {
  file: string;
  capYuan: number;
  fresh?: boolean;
  dryRun?: boolean;
  environment: Environment;
  clock: Clock;
  fetch?: typeof fetch;
  signal: AbortSignal;
}

const NO_MODEL =
  "No model is configured that this mode may use, and an evaluation of scripted models would measure nothing. " +
  "Run `xiaren setup`, or set a vendor's API key.";

async function usageOf(entries: Entry[]): Promise<Measured["usage"]> {
  const usages = await Promise.all(entries.map((entry) => entry.usage()));
  return { bot: sumOf(usages.map(({ bot }) => bot)), marking: sumOf(usages.map(({ marking }) => marking)) };
}

async function measure(questions: Question[], rig: Rig, evaluation: Evaluation): Promise<Report | Forecast> {
  const { file, capYuan, fresh, dryRun, signal, say } = evaluation;
  const { evaluated, cast, brake } = rig;
  const { services, host } = evaluated;
  const entries = questions.map((question) => new Entry(services, question));
  const forecast = forecastOf(entries, cast, fresh);
  const { bot, marking } = await usageOf(fresh ? [] : entries);
  brake.spend(bot.yuan + marking.yuan);
  await announce(forecast, rig, say);
  if (dryRun) return forecast;
  if (fresh) services.db.transaction(() => entries.forEach((entry) => void entry.startAfresh()));

  const stopListening = onAbort(signal, () => {
    say(`Stopping. The call under way is paid for, and has ${GRACE_MS / SECOND} s to finish.`);
    brake.stop("interrupted");
  });
  const marker = createMarker(cast.markers, host);
  await workThrough(entries, { evaluated, marker, brake, progress: progressOf(forecast, brake, evaluation) });
  stopListening();
  const results = entries.flatMap((entry) => entry.result() ?? []);
  const stopped = brake.signal.aborted ? brake.cause : undefined;
  const heading = { file, mode: host.settings.mode, questions: entries.length, stopped: stopped ?? null };
  return reportOf({ ...heading, results, usage: await usageOf(entries), capYuan });
}

/** Puts a file's questions to the real assistant. The failure is a sentence for each thing that stops the start. */
export async function evaluate(evaluation: Evaluation): Promise<Result<Report | Forecast, string[]>> {
  const { clock, say } = evaluation;
  const file = readQuestions(evaluation.file);
  if (!file.ok) return file;
  const read = settingsToEvaluate(evaluation.environment);
  if (!read.ok) return read;
  const settings = read.value;
  const catalogue = loadCatalogue(settings.home);
  if (!catalogue.ok) return catalogue;
  const log = settings.logLevel === "debug" ? createLogger(settings, "stderr") : silentLogger;
  const { fetch = fetchFor(settings) } = evaluation;
  const context = { settings, catalogue: catalogue.value, clock, fetch, log };
  const cast = castOf({ ...context, mode: settings.mode });
  if (!cast) return fail([NO_MODEL]);

  const { questions, unusedColumns } = file.value;
  if (unusedColumns.length > 0) say(`Not used, and not shown to the bot: ${unusedColumns.join(", ")}.`);
  const folder = folderFor(settings, catalogue.value);
  if (hasOnlyOtherSettings(folder))
    say("Earlier runs had other settings, models or another version, so their answers are not used.");
  const database = openFolder(folder);
  if (!database.ok) return database;
  const alerted = new Set<string>();
  const alert = (incident: string, message: Phrase): void => {
    if (!alerted.has(incident)) say(message.en);
    alerted.add(incident);
  };
  const brake = new Brake(clock, evaluation.capYuan);
  const evaluated = await assembleEvaluated({ ...context, db: database.value.db }, brake, alert);
  try {
    return evaluated.ok
      ? ok(await measure(questions, { evaluated: evaluated.value, cast, brake }, evaluation))
      : evaluated;
  } finally {
    if (evaluated.ok) await evaluated.value.close();
    database.value.close();
  }
}
