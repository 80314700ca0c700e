import { ENV_FILE, loadEnvironment } from "../../runtime/node/environment.ts";
import { parseSettings, type Settings } from "../../settings/settings.ts";
import type { Result } from "../../support/result.ts";
import { orRefuse, Refused } from "../terminal.ts";
import { type Dialogue, STOPPED } from "./dialogue.ts";
import { type Changes, writeEnvFile } from "./env-file.ts";

export interface Flags {
  newApp?: boolean;
  appId?: string;
  appSecret?: string;
  domain?: string;
  owner?: string;
  advisor?: string;
  key?: string;
}

export const NO_APP: Changes = { FEISHU_APP_ID: undefined, FEISHU_APP_SECRET: undefined };

/** Without the spaces and quotes that the settings ignore. */
const asRead = (value: string | undefined): string | undefined => orRefuse(parseSettings({ value })).environment.value;

/** One run of setup: what is set so far, and the way to set more. */
export class Session {
  #environment: Changes;

  constructor(
    readonly flags: Flags,
    readonly dialogue: Dialogue,
    readonly signal: AbortSignal,
  ) {
    this.#environment = { ...orRefuse(loadEnvironment()), ...(flags.domain && { FEISHU_DOMAIN: flags.domain }) };
  }

  /** The settings as they would be with `changes`. */
  with(changes: Changes = {}): Result<Settings, string[]> {
    return parseSettings({ ...this.#environment, ...changes });
  }

  /** Without the app, half of which may be set. */
  get settings(): Settings {
    return orRefuse(this.with(NO_APP));
  }

  get(name: string): string | undefined {
    return asRead(this.#environment[name]);
  }

  /** Writes at once, so that nothing that follows can lose it. */
  save(changes: Changes): void {
    orRefuse(writeEnvFile(ENV_FILE, changes));
    this.#environment = { ...this.#environment, ...changes };
    for (const [name, value] of Object.entries(changes)) {
      const exported = asRead(process.env[name]);
      if (name === "XIAREN_HOME" || exported === undefined || exported === value) continue;
      this.dialogue.warn(`${name} is also set in this shell, which wins over ${ENV_FILE}. Unset it there.`);
    }
  }

  /** After a wait, where a failure would otherwise be blamed on the other side. */
  stopIfInterrupted(): void {
    if (this.signal.aborted) throw new Refused([STOPPED]);
  }

  /** In a terminal a refusal leads to the question again; without one it ends the run. */
  object(sentences: string[]): void {
    if (!this.dialogue.ask) throw new Refused(sentences);
    for (const sentence of sentences) this.dialogue.warn(sentence);
  }
}
