import { ALICE, BOB, type Switches } from "../../src/sandbox/feishu/tenant.ts";
import { MINUTE, SECOND } from "../../src/support/clock.ts";
import { Random } from "./random.ts";

export const OWNER = "ou_owner";

/** What the scripted assistant does with a question of each kind, and what people may then do about it. */
const KINDS = {
  sure: ["challenge", "askOthers"],
  /** A second model agrees with the draft. */
  checked: ["challenge", "askOthers"],
  /** It contradicts the draft, which is then consulted on and corrected. */
  contradicted: ["challenge", "askOthers", "unsolved"],
  long: ["askOthers"],
  unsure: ["solved", "unsolved", "explain", "challenge"],
  /** The advice conflicts with the draft, and a tool settles it. */
  tested: ["solved", "unsolved"],
  /** The same, and only the asker can settle it. */
  disputed: ["testify", "testify", "testify", "stopButton"],
  picture: ["challenge", "askOthers"],
  deploy: ["approve", "approve", "approve", "deny"],
  /** Consults, and then carries the advice out with both tools. */
  executed: ["approve", "approve", "approve", "deny"],
} as const;

/** Once, every ten minutes, and a question every ten minutes. */
const SCHEDULING = ["reminder", "recurring", "digest"] as const;

const INTERRUPTIONS = ["stop", "stopButton", "recall", "forget", "status"] as const;

export type Kind = keyof typeof KINDS | (typeof SCHEDULING)[number];
export type Act = (typeof KINDS)[keyof typeof KINDS][number] | (typeof INTERRUPTIONS)[number];

export interface Question {
  kind: Kind;
  atMs: number;
  from: string;
  /** The sender's direct chat if absent. */
  chat?: string;
  /** Each begins this long after the question, and waits for the card or button that it needs. */
  acts: { act: Act; afterMs: number }[];
}

/** Dying just before a step, dying just after it with nothing recorded, or a disk that is full from there on for a while. */
export const BLOWS = ["before", "after", "full"] as const;

export interface Blow {
  /** Commits and effects are counted together, from 1. */
  step: number;
  kind: (typeof BLOWS)[number];
}

const CLOCK_STEPS = ["clockForward", "clockBack"] as const;

type ClockStep = (typeof CLOCK_STEPS)[number];

export interface Spell {
  kind: "outage" | "unexplained" | "quota" | "fullAtCommit" | "fullAtWrite" | "revoke" | "kill" | "restart" | ClockStep;
  atMs: number;
  forMs: number;
}

export interface Story {
  seed: number;
  mode: string;
  /** In yuan. A small one makes calls wait for each other's reservations, and can run out. */
  dailyBudget: number;
  switches: Partial<Switches>;
  questions: Question[];
  blows: Blow[];
  spells: Spell[];
  /** The share of calls or deliveries that go wrong. */
  faults: { feishu: number; events: number; advisors: number; assistant: number };
}

const someTime = (random: Random) => random.between(0, random.pick([SECOND, 5 * SECOND, 20 * SECOND, 2 * MINUTE]));

function questionOf(random: Random): Question {
  const kind = random.pick(["sure", "sure", "picture", "deploy", ...Object.keys(KINDS)] as Kind[]);
  const acts = [
    ...(random.chance(KINDS[kind].length > 3 ? 0.8 : 0.3) ? [random.pick(KINDS[kind])] : []),
    ...(random.chance(0.35) ? random.several(1, 2, () => random.pick(INTERRUPTIONS)) : []),
  ];
  return {
    kind,
    atMs: someTime(random),
    from: random.pick([ALICE, ALICE, BOB, OWNER]),
    chat: random.pick(["oc_team", "oc_team", "oc_topics", undefined]),
    acts: acts.map((act) => ({ act, afterMs: someTime(random) })),
  };
}

function schedulingOf(seed: number): Question[] {
  const random = new Random(seed, "schedules");
  return random.chance(0.25) ? [{ ...questionOf(random), kind: random.pick(SCHEDULING), acts: [] }] : [];
}

/** The clock steps and the process is down around the times when schedules are due. */
function scheduleSpellsOf(seed: number): Spell[] {
  const random = new Random(seed, "schedule spells");
  return random.several(0, 3, () => ({
    kind: random.pick([...CLOCK_STEPS, "kill"] as const),
    atMs: random.pick([3, 10, 10]) * MINUTE + random.between(-SECOND, 2 * SECOND),
    forMs: random.pick([SECOND, 2 * MINUTE, 12 * MINUTE]),
  }));
}

function blowsOf(random: Random, questions: number): Blow[] {
  const first = random.between(1, 45 * questions);
  // Blows close together hit the recovery itself, and use up an effect's tries.
  const spread = random.pick([8, 25, 100]);
  return random.several(0, 5, () => ({
    step: first + random.between(0, spread),
    kind: random.pick(BLOWS),
  }));
}

function clockStepsOf(seed: number, questions: Question[]): Spell[] {
  const random = new Random(seed, "clock");
  return random.several(0, 2, () => ({
    kind: random.pick(CLOCK_STEPS),
    atMs: random.pick(questions).atMs + someTime(random),
    forMs: 0,
  }));
}

/** Most faults are off in any one story: with all of them always on, few tasks would get far. */
export function storyOf(seed: number): Story {
  const random = new Random(seed, "story");
  const scheduling = schedulingOf(seed);
  const questions = [...random.several(1, 3, () => questionOf(random)), ...scheduling];
  const rate = () => random.pick([0, 0, 0.1, 0.35]);
  return {
    seed,
    mode: random.pick(["standard", "standard", "standard", "standard", "fast", "strict"]),
    dailyBudget: new Random(seed, "budget").pick([50, 50, 50, 1, 0.3]),
    switches: {
      cardErrorsUnder200: random.chance(0.3),
      failedWriteSpendsSequence: random.chance(0.7),
      repeatReturnsFirst: random.chance(0.7),
      settingsReviveStream: random.chance(0.7),
      newCardUnknownMs: random.pick([0, 0, 0, 2 * SECOND]),
      sendsThatOnlyBind: random.pick([0, 0, 0, 1]),
      withheldScopes: random.chance(0.15) ? ["cardkit:card:write"] : [],
    },
    questions,
    blows: blowsOf(random, questions.length),
    spells: random
      .several(0, 2, () => ({
        kind: random.pick([
          "outage",
          "unexplained",
          "quota",
          "fullAtCommit",
          "fullAtWrite",
          "revoke",
          "kill",
          "restart",
        ] as const),
        atMs: random.pick(questions).atMs + someTime(random) / 4,
        forMs: random.between(100, random.pick([3 * SECOND, 40 * SECOND, 40 * SECOND, 12 * MINUTE])),
      }))
      .concat(clockStepsOf(seed, questions), scheduling.length > 0 ? scheduleSpellsOf(seed) : []),
    faults: { feishu: rate(), events: rate(), advisors: rate(), assistant: rate() },
  };
}

const calm = (kind: Kind, ...acts: Act[]): Story => ({
  seed: 0,
  mode: "standard",
  dailyBudget: 50,
  switches: {},
  questions: [{ kind, atMs: SECOND, from: ALICE, chat: "oc_team", acts: acts.map((act) => ({ act, afterMs: 1500 })) }],
  blows: [],
  spells: [],
  faults: { feishu: 0, events: 0, advisors: 0, assistant: 0 },
});

/** Stories in which nothing goes wrong, for every blow to be tried at each of their steps. */
export const SCENARIOS = {
  picture: calm("picture"),
  approval: calm("deploy", "approve"),
  expiry: calm("deploy"),
  consultation: calm("unsure"),
  secondOpinion: calm("checked"),
  correction: calm("contradicted"),
  stop: calm("unsure", "stop"),
  forget: calm("unsure", "forget"),
  challenge: calm("sure", "challenge"),
  dispute: calm("disputed", "testify"),
  reminder: calm("reminder"),
  recurring: calm("recurring"),
  digest: calm("digest"),
  execution: calm("executed", "approve"),
};
