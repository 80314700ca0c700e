import { type Clock, onAbort, sleep, systemClock } from "../../support/clock.ts";
import { Changes } from "../changes.ts";
import { connectionLost, inProcess, type Listener, listen, unlessAborted } from "../listen.ts";
import { completionEvents, wholeCompletion } from "./completion.ts";
import { understand } from "./request.ts";
import { type ModelCall, type Performance, type Script, type Speaker, VENDORS } from "./script.ts";
import { ScriptedSearch } from "./scripted-search.ts";
import { speechInChat, speechInForm } from "./speech.ts";

export type { ModelCall, Performance, Script, Speaker };

const SPEAKERS = ["assistant", ...Object.keys(VENDORS)] as Speaker[];
const ENDPOINT = new RegExp(`^/(${SPEAKERS.join("|")})/v1/(chat/completions|images/generations|audio/transcriptions)$`);

const keyOf = (who: string): string => `7f3a9c41-d05e-${SPEAKERS.indexOf(who as Speaker)}`;

const errorBody = (message: string, type = "invalid_request_error"): object => ({
  error: { message, type, code: type },
});

/** An OpenAI-compatible server for the assistant and the four vendors, which says whatever its script says. */
export class ScriptedModels {
  /** May be replaced at any time. */
  script: Script;
  readonly calls: ModelCall[] = [];
  /** Why each malformed request was refused. These never reach the script. */
  readonly refusals: string[] = [];
  readonly search = new ScriptedSearch(keyOf, (status, reason) => this.#refuse(status, reason));
  /** The base URL. Until `listen` is called, only `fetch` reaches it. */
  url = "http://models.invalid";
  readonly #clock: Clock;
  readonly #changes = new Changes();
  readonly #pictures = new Map<string, Performance>();
  #listener?: Listener;

  constructor({ script, clock = systemClock }: { script: Script; clock?: Clock }) {
    this.script = script;
    this.#clock = clock;
  }

  /** The API in process, whatever the host in the URL. */
  readonly fetch = inProcess((request, signal) => this.#handle(request, signal));

  async listen(): Promise<this> {
    this.#listener = await listen((request) => this.#handle(request, request.signal));
    this.url = this.#listener.url;
    return this;
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  /** The settings that point a bot at these speakers; at all five by default. */
  environment(speakers: readonly Speaker[] = SPEAKERS): Record<string, string> {
    const entries = speakers.flatMap((who) => {
      const prefix = who === "assistant" ? "XIAREN_ASSISTANT" : VENDORS[who];
      return [
        [`${prefix}_BASE_URL`, `${this.url}/${who}/v1`],
        [`${prefix}_API_KEY`, keyOf(who)],
        ...(who === "assistant" ? [[`${prefix}_MODEL`, "scripted"]] : []),
      ];
    });
    return Object.fromEntries(entries);
  }

  callsTo(who: Speaker): ModelCall[] {
    return this.calls.filter((call) => call.who === who);
  }

  /** Resolves to the first truthy result of `look`, which is tried now and whenever a call opens or ends. */
  until<Value>(look: () => Value | undefined | null | false): Promise<Value> {
    return this.#changes.until(look);
  }

  #refuse(status: number, reason: string, type?: string): Response {
    this.refusals.push(reason);
    return Response.json(errorBody(reason, type), { status });
  }

  async #handle(request: Request, signal: AbortSignal): Promise<Response> {
    const searched = this.search.handle(request, signal);
    if (searched) return searched;
    const { pathname, origin } = new URL(request.url);
    const picture = this.#pictures.get(pathname);
    if (picture) {
      const { image, imageUrlStatus: status = 200 } = picture;
      return new Response(status === 200 ? Buffer.from(image ?? []) : "refused", { status });
    }
    const [, who, endpoint] = (ENDPOINT.exec(pathname) ?? []) as [string?, Speaker?, string?];
    if (!who || request.method !== "POST") return this.#refuse(404, `no such endpoint: ${pathname}`);
    if (request.headers.get("authorization") !== `Bearer ${keyOf(who)}`) {
      return this.#refuse(401, `the API key for ${who} is wrong`, "authentication_error");
    }
    const isForm = endpoint === "audio/transcriptions";
    const body = isForm ? {} : await request.json().catch(() => undefined);
    const speech = isForm ? await speechInForm(request) : speechInChat(body);
    signal.throwIfAborted();
    if (typeof speech === "string") return this.#refuse(400, speech);
    const kind = speech ? "speech" : endpoint === "chat/completions" ? "chat" : "image";
    const understood = speech
      ? { ...speech, messages: [], system: "", prompt: "", tools: [] }
      : understand(who, kind, body);
    if (typeof understood === "string") return this.#refuse(400, understood);
    const call: ModelCall = { who, kind, ...understood, body, at: this.#clock.now(), state: "open" };
    this.calls.push(call);
    this.#changes.announce();
    return this.#perform(call, origin, signal);
  }

  async #perform(call: ModelCall, origin: string, signal: AbortSignal): Promise<Response> {
    const over = new AbortController();
    const end = (state: ModelCall["state"]): void => {
      if (call.state === "open") call.state = state;
      over.abort();
      this.#changes.announce();
    };
    const stopListening = onAbort(signal, () => end("closed"));
    onAbort(over.signal, stopListening);

    const scripted = (await unlessAborted(this.script(call), over.signal)) ?? {};
    const performance = typeof scripted === "string" ? { text: scripted } : scripted;
    const { delayMs, error, unreachable } = performance;
    const streams = call.body.stream && !error && !unreachable;
    if (delayMs) await sleep(this.#clock, delayMs, over.signal);
    if (!streams && performance.end === "hang") await unlessAborted(new Promise(() => {}), over.signal);
    signal.throwIfAborted();
    if (streams) return this.#stream(completionEvents(call, performance, this.#clock, over.signal), signal, end);

    end("finished");
    if (unreachable) throw connectionLost();
    if (!error && call.kind === "speech" && !call.body.messages) return Response.json({ text: performance.text ?? "" });
    if (!error) {
      return Response.json(
        call.kind === "image" ? this.#image(call, performance, origin) : wholeCompletion(call, performance),
      );
    }
    const { body = errorBody(`scripted error ${error.status}`, "scripted_error"), ...init } = error;
    return typeof body === "string" ? new Response(body, init) : Response.json(body, init);
  }

  #stream(events: AsyncGenerator<string>, signal: AbortSignal, end: (state: ModelCall["state"]) => void): Response {
    const encoder = new TextEncoder();
    let cancelled = false;
    const body = new ReadableStream<Uint8Array>(
      {
        async pull(controller) {
          try {
            const { done, value } = await events.next();
            signal.throwIfAborted();
            if (cancelled) return;
            if (!done) return controller.enqueue(encoder.encode(value));
            controller.close();
          } catch (error) {
            controller.error(error);
          }
          end("finished");
        },
        cancel() {
          cancelled = true;
          end("closed");
        },
      },
      { highWaterMark: 0 },
    );
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }

  #image(call: ModelCall, performance: Performance, origin: string): object {
    const path = `/pictures/${this.#pictures.size}`;
    this.#pictures.set(path, performance);
    const asBytes = call.body.response_format === "b64_json";
    const picture = asBytes
      ? { b64_json: Buffer.from(performance.image ?? []).toString("base64") }
      : { url: origin + path };
    return { model: call.model, data: [picture], usage: { generated_images: 1, output_tokens: 0, total_tokens: 0 } };
  }
}
