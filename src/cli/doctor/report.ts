import { writeFileSync } from "node:fs";
import { arch, platform, release } from "node:os";
import { resolve } from "node:path";
import { version } from "../../../package.json";
import type { NodeHost } from "../../runtime/node/host.ts";
import { settingNames } from "../../runtime/node/setting-names.ts";
import { type Environment, SETTING_NAMES } from "../../settings/settings.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { type Finding, lineOf } from "./finding.ts";
import { createScrubber } from "./scrub.ts";

const REPORT_FILE = "xiaren-doctor.md";
const NETWORK_SETTING = /^((https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|NODE_TLS_REJECT_UNAUTHORIZED)$/i;

export interface Examined {
  environment: Environment;
  /** Absent if the settings, the catalogue or the database could not be opened. */
  host?: Pick<NodeHost, "settings" | "catalogue">;
  findings: Finding[];
  total: string;
}

function reportOf({ environment, host, findings, total }: Examined): string {
  const known = host ? settingNames(host.catalogue) : SETTING_NAMES;
  const set = Object.keys(environment).filter(
    (name) => environment[name] && (known.includes(name) || NETWORK_SETTING.test(name)),
  );
  const scrub = createScrubber(environment, host?.catalogue);
  const lines = findings.map((one) => scrub(lineOf({ ...one, text: one.publicText ?? one.text })));
  const { mode = "unknown", feishu } = host?.settings ?? {};
  return [
    "# xiaren doctor",
    "",
    `- xiaren ${version}, Node ${process.versions.node}`,
    `- ${platform()} ${release()} ${arch()}`,
    `- Mode: ${mode}. Events: ${feishu?.transport ?? "no app"}`,
    `- Set, with values left out: ${set.sort().join(", ") || "nothing"}`,
    "",
    "````text",
    ...lines,
    "",
    total,
    "````",
    "",
  ].join("\n");
}

/** Gives the file's path. */
export function writeReport(examined: Examined): Result<string, string> {
  const path = resolve(REPORT_FILE);
  try {
    writeFileSync(path, reportOf(examined), { mode: 0o600 });
    return ok(path);
  } catch (error) {
    return fail(`The report was not written (${messageOf(error)}). Make ${path} writable, and run doctor again.`);
  }
}
