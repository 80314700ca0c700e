import { closeSync, existsSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { databasePath } from "../../src/runtime/node/database.ts";
import { openHost } from "../../src/runtime/node/host.ts";
import { startSites } from "../../src/sandbox/sites/sites.ts";
import { systemClock } from "../../src/support/clock.ts";
import { SCOPES } from "../../src/surfaces/chat/commands/doctor/permissions.ts";
import { capable } from "./capable-model.ts";
import { ANSWER, connected, launch, standIns, xiaren } from "./rig.ts";

async function scene() {
  const parts = await standIns(capable);
  const doctor = (env = {}) => xiaren(["doctor"], { cwd: parts.home, env: { ...parts.configured, ...env } });
  return { ...parts, doctor };
}

async function withSite(home: string) {
  const sites = await startSites({ clock: systemClock, answer: () => "OK" });
  onTestFinished(() => sites.close());
  mkdirSync(join(home, "catalogue"));
  writeFileSync(join(home, "catalogue", "sites.yaml"), sites.override);
  return { site: sites.site("doubao-web"), env: { PATH: process.env.PATH, XIAREN_ENABLE: "doubao-web" } };
}

const refusal = (status: number, error: object) => ({ error: { status, body: { error } } });

describe("xiaren doctor", () => {
  it("passes a sound set-up, stores the spend, and ends an advisor's rest and its incident", async () => {
    const { configured, models, doctor } = await scene();
    const { shared, close } = openHost({ environment: configured }).value;
    onTestFinished(close);
    models.search.script = () => [{ title: "404", url: "https://example.com/404", text: "Not found" }];
    await shared.noteOutcome({ advisor: "doubao", status: "auth_failed" });
    await shared.noteCall({ role: "assistant", name: "assistant/scripted", fault: { kind: "arrears", detail: "" } });
    await shared.openIncident("arrears:ARK");

    const { code, stdout, stderr } = await doctor();
    expect([code, stderr], stdout).toEqual([0, ""]);
    const subjects = ["settings", "database", "credentials", "bot", "owners", "assistant", "doubao"];
    for (const subject of [...subjects, ...SCOPES.map(({ scope }) => scope)])
      expect(stdout).toContain(`ok    ${subject}:`);
    expect(stdout).toContain("skip  events: Not checked.");
    expect(models.calls.at(-1).who).toBe("doubao");
    const counted = (await shared.usage("operator", 1)).reduce((sum, { calls }) => sum + calls, 0);
    expect(counted).toBe(models.calls.length + models.search.calls.length);
    expect(await shared.health()).toMatchObject([{ advisor: "doubao", authFailedAt: 0 }]);
    expect(await shared.lastFaults()).toEqual([]);
    expect(await shared.openIncident("arrears:ARK")).toBe(true);
  });

  it("tells missing, pending, wider and user-only scopes apart", async () => {
    const { feishu, doctor } = await scene();
    const withheld = ["im:message.group_at_msg:readonly", "im:message.group_msg", "cardkit:card:write", "im:resource"];
    feishu.switches.withheldScopes.push(...withheld);
    feishu.switches.alsoListedScopes.push(
      { scope_name: "im:message.group_msg", grant_status: 2, scope_type: "tenant" },
      { scope_name: "cardkit:card:write", grant_status: 1, scope_type: "user" },
      { scope_name: "im:resource:upload", grant_status: 1 },
    );
    const { code, stdout } = await doctor();
    expect(code).toBe(1);
    expect(stdout).toContain("FAIL  im:message.group_at_msg:readonly: Missing. Mentions in groups never arrive.");
    expect(stdout).toContain("warn  im:message.group_msg: Asked for, not yet approved.");
    expect(stdout).toContain("warn  cardkit:card:write: Missing.");
    expect(stdout).toContain("warn  discussion: It cannot be read in full. Grant im:message.group_msg for groups.");
    expect(stdout).toContain("ok    im:resource: Covered by im:resource:upload.");
    expect(stdout).toContain("/auth?q=im:message.group_at_msg:readonly,cardkit:card:write,im:message.group_msg\n");
  });

  it("says which scope documents lack, apart from tasks", async () => {
    const { feishu, doctor } = await scene();
    feishu.switches.withheldScopes.push("docs:permission.member:create");
    const { stdout } = await doctor();
    expect(stdout).toContain("warn  create_doc: Off. Grant docs:permission.member:create.");
    expect(stdout).toContain("ok    create_task: On.");
  });

  it("claims no scope when Feishu will not list them", async () => {
    const { feishu, doctor } = await scene();
    feishu.injectFaults(({ name }) => (name === "scope.list" ? { code: 99991403, status: 429 } : undefined));
    const { stdout } = await doctor();
    expect(stdout).toMatch(/warn {2}scopes: Not checked\. .*quota/);
    expect(stdout).not.toContain("Granted");
  });

  it("names a remedy for each failure, and no secret", async () => {
    const { home, models, vendors, doctor } = await scene();
    writeFileSync(join(home, ".env"), "XIAREN_OWNER=ou_alice\n", { mode: 0o644 });
    writeFileSync(join(home, "mcp.json"), "{");
    const refusals = {
      assistant: { unreachable: true },
      qwen: refusal(400, { code: "Arrearage", message: `overdue for ${vendors.DASHSCOPE_API_KEY}` }),
      kimi: refusal(404, { type: "resource_not_found_error", message: "no such model" }),
    };
    models.script = ({ who }) => refusals[who] ?? "OK";
    const wrong = { FEISHU_APP_SECRET: "mistyped-secret", ARK_API_KEY: "mistyped-secret", XIAREN_BROWSER: "/nowhere" };
    const { code, stdout } = await doctor({ ...vendors, ...wrong, XIAREN_OWNERS: "", XIAREN_ENABLE: "ollama" });
    expect(code).toBe(1);
    for (const line of [
      /warn {2}settings: XIAREN_OWNER is no setting/,
      /warn {2}settings: .*chmod 600/,
      /FAIL {2}settings: .*mcp\.json/,
      /FAIL {2}credentials: .*Check FEISHU_APP_ID, FEISHU_APP_SECRET/,
      /skip {2}scopes: Not checked/,
      /warn {2}owners: .*XIAREN_OWNERS/,
      /FAIL {2}browser: .*XIAREN_BROWSER/,
      /FAIL {2}assistant: .*could not be reached.*_BASE_URL/,
      /FAIL {2}doubao: ARK_API_KEY was refused/,
      /FAIL {2}qwen: .*Top it up/,
      /FAIL {2}kimi: .*set MOONSHOT_MODEL/,
      /ok {4}deepseek:/,
      /FAIL {2}ollama: Not set: OLLAMA_MODEL/,
    ])
      expect(stdout).toMatch(line);
    for (const secret of ["mistyped-secret", vendors.DASHSCOPE_API_KEY]) expect(stdout).not.toContain(secret);
  });

  it("sends a newcomer to setup", async () => {
    const { home, addresses } = await scene();
    const { code, stdout } = await xiaren(["doctor"], { cwd: home, env: addresses });
    expect(code).toBe(1);
    expect(stdout.match(/^FAIL {2}\w+(?=.*xiaren setup)/gm)).toEqual(["FAIL  credentials", "FAIL  assistant"]);
  });

  it("finds a damaged database", async () => {
    const { home, configured, doctor } = await scene();
    const { db, close } = openHost({ environment: configured }).value;
    const { rootpage } = db.$client.prepare("select rootpage from sqlite_master where name = 'inbox'").get();
    await close();
    const file = openSync(databasePath(home), "r+");
    writeSync(file, Buffer.alloc(4096, 7), 0, 4096, (rootpage - 1) * 4096);
    closeSync(file);
    const { code, stdout } = await doctor();
    expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL {2}database: .*restore a backup/)]);
  });

  it("asks a web advisor in a real browser, and sends its login wall to xiaren login", async () => {
    const { home, doctor } = await scene();
    const { site, env } = await withSite(home);
    expect((await doctor(env)).stdout).toContain("ok    doubao-web:");
    site.raise("login");
    expect((await doctor(env)).stdout).toMatch(/FAIL {2}doubao-web: .*xiaren login doubao-web/);
  }, 180_000);

  it("leaves a running bot its connection and its browser profile", async () => {
    const { home, feishu, configured, doctor } = await scene();
    const { env } = await withSite(home);
    const { port } = new URL(await launch(["serve"], { cwd: home, env: { ...configured, ...env } }).url());
    await connected(feishu);
    const { code, stdout } = await doctor({ ...env, PORT: port });
    expect(code, stdout).toBe(0);
    expect(stdout).toContain("ok    server: Running; the long connection is connected.");
    expect(stdout).toContain("skip  doubao-web: Not checked");
    expect(existsSync(join(home, "browser"))).toBe(false);
    expect(feishu.longConnection.opened).toBe(1);
    await feishu.untilReply(feishu.say("怎么做？").id, ANSWER);
  });
});
