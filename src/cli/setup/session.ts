import { ENV_FILE, loadEnvironment } from "../../runtime/node/environment.ts";
import { fetchFor } from "../../runtime/node/outbound.ts";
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

/** The state of one `xiaren setup`: the settings so far, and the means to save more. */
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

  /** The settings without the Feishu app's, which may be incomplete at this point. */
  get settings(): Settings {
    return orRefuse(this.with(NO_APP));
  }

  get fetch(): typeof fetch {
    return fetchFor(this.settings);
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

  /** Call after a wait, so that Ctrl+C is not reported as a failure of the remote service. */
  stopIfInterrupted(): void {
    if (this.signal.aborted) throw new Refused([STOPPED]);
  }

  /** In a terminal, refused input is asked for again; without a terminal it ends the setup. */
  object(sentences: string[]): void {
    if (!this.dialogue.ask) throw new Refused(sentences);
    for (const sentence of sentences) this.dialogue.warn(sentence);
  }
}
