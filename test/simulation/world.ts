import { LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import { ScriptedModels } from "../../src/sandbox/models/scripted-models.ts";
import { isStoreOutage } from "../../src/store/database.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/support/clock.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { VirtualClock } from "../support/clock.ts";
import { castOf } from "./cast.ts";
import { Disk } from "./disk.ts";
import { connectFeishu } from "./network.ts";
import { play } from "./people.ts";
import { Dead, Process } from "./process.ts";
import { Random } from "./random.ts";
import { retireSchedules } from "./schedules.ts";
import { OWNER, type Spell, type Story } from "./story.ts";

/** Calls and deliveries go wrong only for this long, so that every story can come to rest. */
const STORM_MS = 30 * MINUTE;

const CLOCK_STEP_MS = 10 * MINUTE;

/** All that outlives a process: time, Feishu, the models, the disk, and the account of what happened. */
export class World {
  readonly clock = new VirtualClock();
  /** How far the bot's machine has its clock wrong. Feishu and the models keep true time. */
  clockErrorMs = 0;
  readonly disk = new Disk();
  readonly feishu: LocalFeishu;
  readonly models: ScriptedModels;
  readonly network: Random;
  /** Whether Feishu answers every call with a code that explains nothing. */
  readonly refusal = { everyCall: false };
  process!: Process;
  steps = 0;
  deaths = 0;
  lastTracedMs = 0;
  readonly lines: string[] = [];
  readonly violations: { invariant: string; detail: string }[] = [];
  /** The ids of people's messages, of those that the bot took, and of the questions on which an owner pressed "approve". */
  readonly said: string[] = [];
  readonly acked = new Set<string>();
  readonly approved = new Set<string>();
  /** Cards on which one half of a double click was answered, and the other lost. */
  readonly halfClicked = new Set<string>();
  /** Every message that reached a chat from the bot, whether or not the bot heard so. */
  readonly sent: { id: string; uuid: string; post: string; page: number; form: string }[] = [];
  readonly sideEffects: { tool: string; task: string; message: string; loop: string }[] = [];
  /** Each schedule's row as it was last seen, by id. */
  readonly schedules = new Map<string, Record<string, number | string>>();
  /** Deaths and spells of a full disk: each may cost an effect one of its tries. */
  #setbacks = 0;
  readonly #givenUp = new Set<string>();
  readonly #began = this.clock.now();

  constructor(
    readonly story: Story,
    readonly bug?: (process: Process) => void,
  ) {
    const { clock } = this;
    this.network = new Random(story.seed, "network");
    this.feishu = new LocalFeishu({ clock, ...story.switches });
    this.feishu.addChat("oc_topics", "topic");
    this.feishu.tenant.people.set(OWNER, "Olivia");
    this.models = new ScriptedModels({ clock, script: castOf(story, new Random(story.seed, "models")) });
    connectFeishu(this);
  }

  get elapsedMs() {
    return this.clock.now() - this.#began;
  }

  trace(line: string) {
    this.lastTracedMs = this.elapsedMs;
    this.lines.push(`${(this.elapsedMs / SECOND).toFixed(3).padStart(9)} ${line}`);
  }

  violated(invariant: string, detail: string) {
    this.trace(`VIOLATED ${invariant}: ${detail}`);
    this.violations.push({ invariant, detail });
  }

  /** An error that nothing caught. */
  escaped = (error: unknown) => {
    if (!(error instanceof Dead)) this.violated("no error escapes", String(error?.stack ?? error));
  };

  logged(level: string, message: string, fields: { error?: string; task?: string }) {
    this.trace(`${level}: ${message} ${JSON.stringify(fields)}`);
    if (/out of tries|kept dying/.test(message + fields.error)) {
      if (this.#setbacks < LIMITS.triesPerEffect)
        this.violated("every message has one answer", `work was given up after ${this.#setbacks} setbacks`);
      // One step at a time can be the suspect, so each task that is given up takes setbacks of its own.
      if (fields.task) this.#givenUp.add(fields.task);
      if (this.#givenUp.size > 1 && this.#setbacks === this.deaths && this.deaths < 2 * LIMITS.triesPerEffect)
        this.violated("every message has one answer", `bystanders were given up after ${this.deaths} deaths`);
      return;
    }
    // The bot turns its own faults into visible failures, which must not pass for the weather's doing.
    const isOwnFault = level !== "info" && fields.error && !isStoreOutage(fields.error);
    if (isOwnFault) this.violated("no error escapes", `${message}: ${fields.error}`);
  }

  goesWrong = (part: keyof Story["faults"], share = 1) =>
    this.elapsedMs < STORM_MS && this.network.chance(this.story.faults[part] * share);

  /** Counts a commit or an effect, and says whether the process dies there. */
  count(name: string) {
    const number = ++this.steps;
    const kind = this.story.blows.find(({ step }) => step === number)?.kind;
    this.trace(`step ${number}: ${name}${kind ? ` (blow: ${kind})` : ""}`);
    if (kind !== "full") return kind;
    this.#suffer({ kind: "fullAtCommit", forMs: 3 * MINUTE });
  }

  #start() {
    this.trace("the process starts");
    this.process = new Process(this);
    try {
      this.process.start();
    } catch (error) {
      if (!isStoreOutage(error)) return this.escaped(error);
      this.kill(20 * SECOND);
    }
  }

  kill(downMs = this.network.pick([300, 2 * SECOND, 20 * SECOND])) {
    if (this.process.death.aborted) return;
    this.trace("the process is dead");
    this.deaths++;
    this.#setbacks++;
    this.process.die();
    this.clock.after(downMs, () => this.#start());
  }

  #suffer({ kind, forMs }: Omit<Spell, "atMs">) {
    const { feishu, disk, clock } = this;
    this.trace(`${kind} for ${forMs} ms`);
    const hold = (target: object, key: string, during: unknown, after: unknown) => {
      target[key] = during;
      clock.after(forMs, () => Object.assign(target, { [key]: after }));
    };
    if (kind === "outage") return hold(feishu.switches, "outage", true, false);
    if (kind === "unexplained") return hold(this.refusal, "everyCall", true, false);
    if (kind === "quota") return hold(feishu.switches, "quota", 0, Number.POSITIVE_INFINITY);
    if (kind === "clockForward" || kind === "clockBack") {
      this.clockErrorMs += kind === "clockBack" ? -CLOCK_STEP_MS : CLOCK_STEP_MS;
      return;
    }
    if (kind === "revoke") return feishu.revokeTokens();
    if (kind === "fullAtCommit" || kind === "fullAtWrite") {
      this.#setbacks++;
      return hold(disk, "full", kind, undefined);
    }
    if (kind === "restart") this.process.stop();
    this.kill(forMs);
  }

  get #isAtRest() {
    const { process, feishu, clock } = this;
    // With no timer but the process's own, no person, spell, restart or redelivery is still to come.
    const onlyOwnTimers = clock.pending === process.timers.size && feishu.undelivered === 0;
    if (!onlyOwnTimers || process.death.aborted) return false;
    // A bot that Feishu has not yet told who it is keeps asking, with nothing else due.
    return process.bot.nextDue() === undefined && process.bot.health().problem === undefined;
  }

  /** Plays the story until nothing more is due, which for a task that nobody answers takes a day. */
  async play() {
    this.#start();
    for (const spell of this.story.spells) this.clock.after(spell.atMs, () => this.#suffer(spell));
    for (const [index, question] of this.story.questions.entries()) void play(this, question, index + 1);
    do {
      const repeats = [...this.schedules.values()].some(({ cron, cancelledAt }) => cron && !cancelledAt);
      await this.clock.advance(this.elapsedMs < HOUR || repeats ? 10 * MINUTE : 6 * HOUR);
      retireSchedules(this);
    } while (!this.#isAtRest && this.elapsedMs < 3 * DAY);
  }
}
