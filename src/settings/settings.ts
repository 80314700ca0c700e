import { z } from "zod";
import { SECOND } from "../support/clock.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { BEIJING, isTimeZone } from "../support/time-zone.ts";
import { MODES, type Mode } from "../vocabulary/reasoning.ts";
import { PROXY_NAMES, type ProxySettings, parseProxy, proxySecretsOf } from "./proxy.ts";

/** Variables that are set: trimmed, unquoted and never empty. */
export type Environment = Readonly<Record<string, string | undefined>>;

const text = z.string().optional();

const httpUrl = (expected: string): z.ZodURL => z.url({ protocol: /^https?$/, error: expected });

function number(expected: string, min: number, max: number, whole = false): z.ZodType<number, string> {
  return z
    .string()
    .refine(
      (value) => (whole ? /^\d+$/ : /^(\d+(\.\d*)?|\.\d+)$/).test(value) && +value >= min && +value <= max,
      expected,
    )
    .transform(Number);
}

const seconds = number("a number of seconds from 0.01 to 600", 0.01, 600);

const oneOf = <const Name extends string>(...names: Name[]): z.ZodType<Name, string> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(names, `one of ${names.join(", ")}`));

const list = (item: z.ZodType<string, string>): z.ZodType<string[], string | undefined> =>
  z
    .string()
    .default("")
    .transform((value) => value.split(/[,，\s]+/).filter(Boolean))
    .pipe(z.array(item));

const token = z
  .string()
  .regex(/^[\x21-\x7e]{16,}$/, "at least 16 ASCII characters with no spaces; `openssl rand -hex 24` makes one")
  .optional();

const openIds = list(z.string().regex(/^ou_[\w-]+$/, "comma-separated open ids, each starting with ou_"));
const PEER = "comma-separated addresses such as https://TOKEN@host";
const DOMAIN = "feishu, lark or a base URL";
export const FEISHU_HOSTS: Record<string, string> = {
  feishu: "https://open.feishu.cn",
  lark: "https://open.larksuite.com",
};

const PRICE = "comma-separated prices such as my-model=2/8: yuan for a million input and output tokens";
const PRICE_ITEM = /^([^=]+)=(\d{1,6}(?:\.\d+)?)\/(\d{1,6}(?:\.\d+)?)$/;

function priceOf(item: string): [model: string, price: { input: number; output: number }] {
  const [, model = "", input, output] = PRICE_ITEM.exec(item) ?? [];
  return [model, { input: Number(input), output: Number(output) }];
}

const variables = z.object({
  FEISHU_APP_ID: z
    .string()
    .regex(/^cli_\w+$/, "the App ID from the developer console, which starts with cli_")
    .optional(),
  FEISHU_APP_SECRET: text,
  FEISHU_ENCRYPT_KEY: text,
  FEISHU_VERIFICATION_TOKEN: text,
  FEISHU_DOMAIN: z
    .string()
    .default("feishu")
    .transform((value) => FEISHU_HOSTS[value.toLowerCase()] ?? value.replace(/\/$/, ""))
    .pipe(httpUrl(DOMAIN)),
  FEISHU_TRANSPORT: oneOf("webhook", "websocket").optional(),
  XIAREN_ASSISTANT_BASE_URL: httpUrl("the base URL of an OpenAI-compatible API").optional(),
  XIAREN_ASSISTANT_API_KEY: text,
  XIAREN_ASSISTANT_MODEL: text,
  XIAREN_SPEECH_BASE_URL: httpUrl("the base URL of an API that has /audio/transcriptions").optional(),
  XIAREN_SPEECH_API_KEY: text,
  XIAREN_SPEECH_MODEL: text,
  XIAREN_MODE: oneOf(...MODES).default("standard"),
  XIAREN_CONFIDENCE_THRESHOLD: number("a number from 0 to 1", 0, 1).default(0.5),
  XIAREN_SECOND_OPINION: oneOf("on", "off").default("on"),
  XIAREN_POLL_SECONDS: seconds.default(20),
  XIAREN_POLL_LIMIT: number("a whole number from 1 to 100", 1, 100, true).default(7),
  XIAREN_SEND_SECONDS: seconds.default(3),
  XIAREN_RETRY_SECONDS: seconds.default(5),
  XIAREN_RETRIES: number("a whole number from 0 to 10", 0, 10, true).default(2),
  XIAREN_OWNERS: openIds,
  XIAREN_ENABLE: list(z.string().toLowerCase()),
  XIAREN_DISABLE: list(z.string().toLowerCase()),
  XIAREN_PEERS: list(httpUrl(PEER).regex(/^https?:\/\/[^/@]+@/, PEER)),
  XIAREN_PEER_TOKEN: token,
  XIAREN_DAILY_BUDGET: number("yuan a day, as a plain number such as 50", 0, 1e9).default(50),
  XIAREN_PRICES: list(z.string().regex(PRICE_ITEM, PRICE)),
  XIAREN_ALLOW_CHATS: list(z.string().regex(/^oc_[\w-]+$/, "comma-separated chat ids, each starting with oc_")),
  XIAREN_ALLOW_USERS: openIds,
  XIAREN_API_TOKEN: token,
  XIAREN_BROWSER: text,
  XIAREN_SEARCH: z.string().toLowerCase().optional(),
  XIAREN_LOG_LEVEL: oneOf("debug", "info", "warn", "error", "silent").default("info"),
  XIAREN_TIMEZONE: z
    .string()
    .refine(isTimeZone, "an IANA name such as Asia/Shanghai or Europe/Berlin")
    .default(BEIJING),
  XIAREN_KEEP_DAYS: number("a whole number of days from 1 to 36500", 1, 36_500, true).optional(),
  XIAREN_HOME: z.string().default(".ai/local"),
  HOST: z.string().default("127.0.0.1"),
  PORT: number("a port number from 0 to 65535", 0, 65535, true).default(3000),
});

type Variables = z.infer<typeof variables>;

export const SETTING_NAMES: readonly string[] = [...Object.keys(variables.shape), ...PROXY_NAMES];

export interface FeishuSettings {
  appId: string;
  appSecret: string;
  encryptKey?: string;
  verificationToken?: string;
  baseUrl: string;
  transport: "webhook" | "websocket";
}

export interface Settings {
  /** Absent without credentials. */
  feishu?: FeishuSettings;
  assistant?: { baseUrl: string; apiKey?: string; model: string };
  speech?: { baseUrl: string; apiKey?: string; model: string };
  mode: Mode;
  confidenceThreshold: number;
  secondOpinion: boolean;
  timing: { pollMs: number; pollLimit: number; sendMs: number; retryMs: number; retries: number };
  owners: string[];
  enable: string[];
  disable: string[];
  peers: { url: string; token: string }[];
  peerToken?: string;
  dailyBudgetYuan: number;
  /** By model id, in yuan for a million tokens. */
  prices: ReadonlyMap<string, { input: number; output: number }>;
  allowChats: string[];
  allowUsers: string[];
  apiToken?: string;
  browser?: string;
  /** A search provider's id, or `off`. */
  search?: string;
  logLevel: Variables["XIAREN_LOG_LEVEL"];
  home: string;
  /** An IANA name. */
  timeZone: string;
  /** Absent when finished tasks are kept for ever. */
  keepDays?: number;
  host: string;
  port: number;
  /** Absent when no proxy is set. */
  proxy?: ProxySettings;
  /** For the variables that the catalogue names: each provider's key, base URL and model. */
  environment: Environment;
}

const NEEDS: [keyof Variables, keyof Variables][] = [
  ["FEISHU_APP_ID", "FEISHU_APP_SECRET"],
  ["FEISHU_APP_SECRET", "FEISHU_APP_ID"],
  ["XIAREN_ASSISTANT_BASE_URL", "XIAREN_ASSISTANT_MODEL"],
  ["XIAREN_ASSISTANT_MODEL", "XIAREN_ASSISTANT_BASE_URL"],
  ["XIAREN_ASSISTANT_API_KEY", "XIAREN_ASSISTANT_BASE_URL"],
  ["XIAREN_SPEECH_BASE_URL", "XIAREN_SPEECH_MODEL"],
  ["XIAREN_SPEECH_MODEL", "XIAREN_SPEECH_BASE_URL"],
  ["XIAREN_SPEECH_API_KEY", "XIAREN_SPEECH_BASE_URL"],
];

function conflicts(set: Variables): string[] {
  const problems = NEEDS.filter(([name, needed]) => set[name] && !set[needed]).map(
    ([name, needed]) => `${needed} is missing: ${name} is set and needs it. Set both, or neither.`,
  );
  if (set.FEISHU_TRANSPORT === "webhook" && !set.FEISHU_ENCRYPT_KEY && !set.FEISHU_VERIFICATION_TOKEN) {
    problems.push(
      "FEISHU_TRANSPORT is webhook: set FEISHU_ENCRYPT_KEY or FEISHU_VERIFICATION_TOKEN, or use websocket.",
    );
  }
  if (set.XIAREN_PEER_TOKEN && set.XIAREN_PEER_TOKEN === set.XIAREN_API_TOKEN) {
    problems.push("XIAREN_PEER_TOKEN must differ from XIAREN_API_TOKEN, or peers could read every record.");
  }
  return problems;
}

function feishuOf(set: Variables): FeishuSettings | undefined {
  if (!set.FEISHU_APP_ID || !set.FEISHU_APP_SECRET) return undefined;
  const hasWebhookSecret = set.FEISHU_ENCRYPT_KEY ?? set.FEISHU_VERIFICATION_TOKEN;
  return {
    appId: set.FEISHU_APP_ID,
    appSecret: set.FEISHU_APP_SECRET,
    encryptKey: set.FEISHU_ENCRYPT_KEY,
    verificationToken: set.FEISHU_VERIFICATION_TOKEN,
    baseUrl: set.FEISHU_DOMAIN,
    transport: set.FEISHU_TRANSPORT ?? (hasWebhookSecret ? "webhook" : "websocket"),
  };
}

function namedModel(set: Variables, prefix: "XIAREN_ASSISTANT" | "XIAREN_SPEECH"): Settings["assistant"] {
  const [baseUrl, model] = [set[`${prefix}_BASE_URL`], set[`${prefix}_MODEL`]];
  return baseUrl && model ? { baseUrl, model, apiKey: set[`${prefix}_API_KEY`] } : undefined;
}

function peerOf(address: string): Settings["peers"][number] {
  const { origin, pathname } = new URL(address);
  // Taken as typed: URL parsing would percent-encode characters that a token may hold.
  const token = address.slice(address.indexOf("//") + 2, address.lastIndexOf("@"));
  return { url: origin + pathname.replace(/\/$/, ""), token };
}

/** `docker --env-file` and copy-and-paste leave quotes and spaces in values. */
function tidy(raw: Readonly<Record<string, unknown>>): Environment {
  const entries = Object.entries(raw).flatMap(([name, value]) => {
    if (typeof value !== "string" && typeof value !== "number") return [];
    const tidied = String(value)
      .trim()
      .replace(/^["'“‘](.*)["'”’]$/s, "$1")
      .trim();
    return tidied ? [[name, tidied]] : [];
  });
  return Object.fromEntries(entries);
}

/** The failure is a sentence for each bad setting. It never repeats a value, which may be a misplaced secret. */
export function parseSettings(raw: Readonly<Record<string, unknown>>): Result<Settings, string[]> {
  const environment = tidy(raw);
  const parsed = variables.safeParse(environment);
  if (!parsed.success) {
    return fail([...new Set(parsed.error.issues.map((issue) => `${String(issue.path[0])} must be ${issue.message}.`))]);
  }
  const set = parsed.data;
  const proxy = parseProxy(environment);
  const problems = [...conflicts(set), ...(proxy.ok ? [] : proxy.error)];
  if (!proxy.ok || problems.length > 0) return fail(problems);
  return ok({
    feishu: feishuOf(set),
    assistant: namedModel(set, "XIAREN_ASSISTANT"),
    speech: namedModel(set, "XIAREN_SPEECH"),
    mode: set.XIAREN_MODE,
    confidenceThreshold: set.XIAREN_CONFIDENCE_THRESHOLD,
    secondOpinion: set.XIAREN_SECOND_OPINION === "on",
    timing: {
      pollMs: set.XIAREN_POLL_SECONDS * SECOND,
      pollLimit: set.XIAREN_POLL_LIMIT,
      sendMs: set.XIAREN_SEND_SECONDS * SECOND,
      retryMs: set.XIAREN_RETRY_SECONDS * SECOND,
      retries: set.XIAREN_RETRIES,
    },
    owners: set.XIAREN_OWNERS,
    enable: set.XIAREN_ENABLE,
    disable: set.XIAREN_DISABLE,
    peers: set.XIAREN_PEERS.map(peerOf),
    peerToken: set.XIAREN_PEER_TOKEN,
    dailyBudgetYuan: set.XIAREN_DAILY_BUDGET,
    prices: new Map(set.XIAREN_PRICES.map(priceOf)),
    allowChats: set.XIAREN_ALLOW_CHATS,
    allowUsers: set.XIAREN_ALLOW_USERS,
    apiToken: set.XIAREN_API_TOKEN,
    browser: set.XIAREN_BROWSER,
    search: set.XIAREN_SEARCH,
    logLevel: set.XIAREN_LOG_LEVEL,
    home: set.XIAREN_HOME,
    timeZone: set.XIAREN_TIMEZONE,
    keepDays: set.XIAREN_KEEP_DAYS,
    host: set.HOST,
    port: set.PORT,
    proxy: proxy.value,
    environment,
  });
}

/** The configured secrets themselves, to be redacted wherever they turn up, whatever their shape. */
export function secretsOf(settings: Settings): string[] {
  const named = Object.entries(settings.environment).filter(([name]) => /(_KEY|_SECRET|_TOKEN|PASSWORD)$/.test(name));
  const values = [
    ...named.map(([, value]) => value ?? ""),
    ...settings.peers.map((peer) => peer.token),
    ...proxySecretsOf(settings.proxy),
  ];
  // Shorter values are ordinary words, and removing them would mangle text.
  return values.filter((value) => value.length >= 8);
}
