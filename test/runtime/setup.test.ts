import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { domainOfTenant } from "../../src/cli/setup/register.ts";
import { APP, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { SCOPES } from "../../src/surfaces/chat/commands/doctor/permissions.ts";
import { startVendors } from "../models/vendors.ts";
import { envIn, launch, standIns, xiaren } from "./rig.ts";

const EXISTING = ["--app-id", APP.id, "--app-secret", APP.secret];

async function scene() {
  const parts = await standIns();
  const [cwd, key] = [realpathSync(parts.home), parts.vendors.ARK_API_KEY];
  const begin = (flags: string[], env = {}) =>
    launch(["setup", ...flags], { cwd, env: { ...parts.addresses, ...env } });
  const setup = (flags: string[], env = {}) => begin(flags, env).ended;
  return { ...parts, cwd, key, file: join(cwd, ".env"), withKey: ["--advisor", "doubao", "--key", key], begin, setup };
}

describe("xiaren setup", () => {
  it("creates an app by QR code, and on a second run changes nothing", async () => {
    const { feishu, models, cwd, key, file, withKey, begin, setup } = await scene();
    const running = begin(["--new-app", ...withKey]);
    const link = new URL((await running.prints(/http:\S+launcher\S+\n/)).trim());
    expect(await feishu.registration.scan(link.href, BOB)).toBe("approved");
    const { code, output } = await running.ended;

    expect(code, output).toBe(0);
    const addons = JSON.parse(gunzipSync(Buffer.from(link.searchParams.get("addons"), "base64url")).toString());
    expect(addons.scopes.tenant).toEqual(SCOPES.map(({ scope }) => scope));
    expect(addons.scopes.tenant).toContain("docx:document:readonly");
    expect(addons.events.items.tenant).toContain("im.message.receive_v1");
    expect(addons.callbacks.items).toEqual(["card.action.trigger"]);
    expect(envIn(cwd)).toEqual({
      XIAREN_HOME: join(cwd, ".ai/local"),
      FEISHU_APP_ID: APP.id,
      FEISHU_APP_SECRET: APP.secret,
      FEISHU_DOMAIN: feishu.url,
      XIAREN_OWNERS: BOB,
      ARK_API_KEY: key,
      ARK_BASE_URL: `${models.url}/doubao/v1`,
    });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(models.calls).toHaveLength(1);
    expect(output).toContain("▀");
    expect(output).toContain("independent opinion");
    expect(output).toMatch(/availability range.*230013/);
    expect(output).not.toMatch(/Left to do|does not use/);
    for (const secret of [APP.secret, key]) expect(output).not.toContain(secret);
    const menu = [...feishu.slashCommands.values()].map(({ command }) => command);
    expect(menu).toEqual(expect.arrayContaining(["ask", "status", "explain", "help"]));

    const written = readFileSync(file);
    expect((await setup([])).code).toBe(0);
    expect(readFileSync(file)).toEqual(written);
    expect(feishu.slashCommands.size).toBe(menu.length);
    expect(feishu.refusals).toEqual([]);
    expect(feishu.longConnection.opened).toBe(0);
  });

  it.each([
    ["feishu", "lark", "lark"],
    ["Lark", "feishu", "feishu"],
    ["https://open.feishu.cn/", "lark", "lark"],
    ["lark", "", "lark"],
    ["https://feishu.example", "lark", "https://feishu.example"],
  ])("turns the domain %s, scanned from %j, into %s", (domain, brand, saved) => {
    expect(domainOfTenant(domain, brand)).toBe(saved);
  });

  it("says which scopes Feishu granted unasked", async () => {
    const { feishu, withKey, begin } = await scene();
    feishu.registration.readsAddons = false;
    const running = begin(["--new-app", ...withKey]);
    await feishu.registration.scan((await running.prints(/http:\S+launcher\S+\n/)).trim());
    const { code, output } = await running.ended;
    expect([code, output]).toEqual([0, expect.stringMatching(/does not use: .*offline_access.*remove them/)]);
    expect(output).not.toMatch(/does not use: .*cardkit/);
  });

  it("has saved the new app by the time that it is interrupted", async () => {
    const { feishu, models, cwd, withKey, begin } = await scene();
    models.script = () => ({ end: "hang" });
    feishu.registration.approve();
    const running = begin(["--new-app", ...withKey]);
    await models.until(() => models.calls.length);
    const { code, stderr } = await running.stop("SIGINT");
    expect([code, stderr]).toEqual([1, expect.stringContaining("What it has saved stays")]);
    expect(envIn(cwd)).toMatchObject({ FEISHU_APP_SECRET: APP.secret, XIAREN_OWNERS: "ou_alice" });
  });

  it("outlasts a lost poll, and drops what belonged to the old app", async () => {
    const { feishu, cwd, file, withKey, setup } = await scene();
    writeFileSync(file, "FEISHU_APP_ID=cli_old\nFEISHU_APP_SECRET=s3\nFEISHU_ENCRYPT_KEY=k3\nXIAREN_OWNERS=ou_old\n");
    let polls = 0;
    feishu.injectFaults(({ body }) => (body.action === "poll" && polls++ === 0 ? "unreachable" : undefined));
    feishu.registration.approve();
    expect((await setup(["--new-app", ...withKey])).code).toBe(0);
    expect(envIn(cwd)).toMatchObject({ FEISHU_APP_ID: APP.id, XIAREN_OWNERS: "ou_alice" });
    expect(envIn(cwd).FEISHU_ENCRYPT_KEY).toBeUndefined();
    expect(readFileSync(file, "utf8")).toContain("# FEISHU_APP_SECRET=s3\n");
  });

  it.each([
    ["access_denied", "declined"],
    ["expired_token", "expired"],
    ["invalid_grant", "QR code has expired"],
    ["outage", "does not answer"],
  ])("says why there is no app after %s", async (outcome, words) => {
    const { feishu, cwd, setup } = await scene();
    if (outcome === "outage") feishu.switches.outage = true;
    else feishu.registration.refuse(outcome);
    const { code, stderr } = await setup(["--new-app"]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
    expect(envIn(cwd).FEISHU_APP_ID).toBeUndefined();
  });

  it("takes an existing app with its secrets from the environment, and lists what the console still needs", async () => {
    const { feishu, cwd, key, setup } = await scene();
    feishu.switches.withheldScopes.push("cardkit:card:write", "application:app_slash_command:write");
    const { code, output } = await setup(["--app-id", APP.id], { FEISHU_APP_SECRET: APP.secret, ARK_API_KEY: key });
    expect(code, output).toBe(0);
    expect(envIn(cwd)).toMatchObject({ FEISHU_APP_SECRET: APP.secret, ARK_API_KEY: key });
    expect(output).toContain("cardkit:card:write: Missing. Cards do not stream.");
    expect(output).toContain(`/app/${APP.id}/auth?q=cardkit:card:write,application:app_slash_command:write`);
    expect(output).toMatch(/menu: .*typed commands work/);
    expect(output).toContain("owners: None");
  });

  it("never replaces what works with what does not, and adds a second key and an owner", async () => {
    const { cwd, file, vendors, withKey, setup } = await scene();
    await setup([...EXISTING, ...withKey, "--owner", "ou_alice"]);
    const written = readFileSync(file);
    for (const [flags, named] of [
      [["--app-secret", "mistyped-secret"], "FEISHU_APP_SECRET"],
      [["--advisor", "doubao", "--key", "mistyped-secret"], "ARK_API_KEY was refused"],
      [["--advisor", "kimi", "--key", "Bearer mistyped-secret"], "MOONSHOT_API_KEY must be"],
    ]) {
      const { code, output } = await setup(flags);
      expect([code, output]).toEqual([1, expect.stringContaining(named)]);
      expect(output).not.toContain("mistyped-secret");
      expect(readFileSync(file)).toEqual(written);
    }
    const { code, output } = await setup(["--advisor", "kimi", "--key", vendors.MOONSHOT_API_KEY, "--owner", BOB]);
    expect(code).toBe(0);
    expect(output).not.toContain("second vendor");
    expect(envIn(cwd)).toMatchObject({ MOONSHOT_API_KEY: vendors.MOONSHOT_API_KEY, XIAREN_OWNERS: "ou_alice,ou_bob" });
  });

  it("keeps a key whose account is empty, and says so", async () => {
    const { models, cwd, key, withKey, setup } = await scene();
    models.script = () => ({
      error: { status: 403, body: { error: { code: "AccountOverdueError", message: "due" } } },
    });
    const { code, output } = await setup([...EXISTING, ...withKey]);
    expect([code, output]).toEqual([1, expect.stringContaining("Top it up")]);
    expect(envIn(cwd).ARK_API_KEY).toBe(key);
  });

  it.each([
    [[], "Pass --new-app"],
    [["--app-id", APP.id], "--app-secret"],
    [EXISTING, "model: None is set"],
    [[...EXISTING, "--advisor", "kimi"], "--key"],
    [["--app-id", "mistyped-secret", "--app-secret", "x"], "FEISHU_APP_ID must be"],
  ])("without a terminal, %j ends and says what is missing", async (flags, words) => {
    const { code, output } = await (await scene()).setup(flags);
    expect([code, output]).toEqual([1, expect.stringContaining(words)]);
    expect(output).not.toContain("mistyped-secret");
  });

  it.each([
    [["--key", "mistyped-secret"], "--advisor must"],
    [["--owner", "mistyped-secret"], "XIAREN_OWNERS must"],
    [["--domain", "mistyped-secret"], "FEISHU_DOMAIN must"],
    [["--kye=mistyped-secret"], "unknown option '--kye'"],
    [["mistyped-secret"], "too many arguments"],
  ])("refuses %j before it makes or writes anything", async (flags, words) => {
    const { feishu, cwd, file, addresses } = await scene();
    const { code, stderr } = await xiaren(["setup", "--new-app", ...flags], { cwd, env: addresses });
    expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
    expect(stderr).not.toContain("mistyped-secret");
    expect([feishu.calls.length, existsSync(file)]).toEqual([0, false]);
  });
});

describe("xiaren setup with a vendor that is off until enabled", () => {
  async function vendorScene() {
    const vendors = await startVendors();
    onTestFinished(vendors.close);
    return { ...(await scene()), api: vendors };
  }

  it("neither tries nor saves a key that only lies in the environment", async () => {
    const { cwd, api, withKey, setup } = await vendorScene();
    const stray = { ...api.environment("openai"), ANTHROPIC_BASE_URL: "not an address" };
    expect((await setup([...EXISTING, ...withKey], stray)).code).toBe(0);
    expect(api.calls).toEqual([]);
    expect(Object.keys(envIn(cwd)).join()).not.toMatch(/OPENAI|ANTHROPIC|ENABLE/);
  });

  it("enables it beside the others once its key works, and says what has no price", async () => {
    const { cwd, file, api, setup } = await vendorScene();
    writeFileSync(file, "XIAREN_ENABLE=claude-cli\n");
    const [flags, env] = [[...EXISTING, "--advisor", "openrouter"], api.environment("openrouter")];
    expect((await setup([...flags, "--key", "mistyped-secret"], env)).code).toBe(1);
    expect(envIn(cwd).XIAREN_ENABLE).toBe("claude-cli");
    const { code, output } = await setup(flags, env);
    expect([code, output]).toEqual([0, expect.stringContaining("budget is blind to z-ai/glm-5.4")]);
    expect(envIn(cwd)).toMatchObject({ ...env, XIAREN_ENABLE: "claude-cli,openrouter" });
  });
});

describe("xiaren setup with a key from another region", () => {
  /** The mainland address takes only another key, and `abroad` only Kimi's. */
  async function regions(domain = "127.0.0.1") {
    const parts = await scene();
    const [mainland, abroad] = [`${parts.models.url}/qwen/v1`, `${parts.models.url}/kimi/v1`];
    const providers = [{ id: "moonshot", base_url: mainland, international_url: abroad, domains: [domain] }];
    mkdirSync(join(parts.cwd, ".ai/local/catalogue"), { recursive: true });
    writeFileSync(join(parts.cwd, ".ai/local/catalogue/regions.yaml"), JSON.stringify({ providers }));
    const tryKey = (key: string) =>
      parts.setup([...EXISTING, "--advisor", "kimi", "--key", key], { MOONSHOT_BASE_URL: "" });
    return { ...parts, abroad, tryKey };
  }

  it("saves the address that took it", async () => {
    const { cwd, vendors, abroad, tryKey } = await regions();
    const { code, output } = await tryKey(vendors.MOONSHOT_API_KEY);
    expect(code, output).toBe(0);
    expect(output).toContain("A key belongs to one region");
    expect(output).not.toContain("refused");
    expect(envIn(cwd)).toMatchObject({ MOONSHOT_API_KEY: vendors.MOONSHOT_API_KEY, MOONSHOT_BASE_URL: abroad });
  });

  it("calls it bad only when both refuse it", async () => {
    const { cwd, models, abroad, tryKey } = await regions();
    const { code, output } = await tryKey("mistyped-secret");
    expect([code, output]).toEqual([1, expect.stringContaining(`${abroad}, refused the key`)]);
    expect(models.refusals).toHaveLength(2);
    expect(Object.keys(envIn(cwd)).join()).not.toContain("MOONSHOT");
  });

  it("sends a gateway's key nowhere else", async () => {
    const { models, vendors, tryKey } = await regions("vendor.example");
    expect((await tryKey(vendors.MOONSHOT_API_KEY)).code).toBe(1);
    expect([models.refusals.length, models.calls.length]).toEqual([1, 0]);
  });
});

describe.runIf(process.platform === "linux")("xiaren setup in a terminal", () => {
  const [ENTER, DOWN, CTRL_C] = ["\r", "\x1b[B", "\x03"];

  async function inTerminal(terminal: string) {
    const parts = await scene();
    parts.feishu.registration.approve(BOB);
    return { ...parts, user: launch(["setup"], { cwd: parts.cwd, env: parts.addresses, terminal }) };
  }

  it("takes an existing app, learns its owner by a scan, and asks again after a wrong key", async () => {
    const { cwd, key, user } = await inTerminal("cols 120 rows 50");
    await user.answer("already have", DOWN + ENTER);
    await user.answer("Its App ID", ` ${APP.id}${ENTER}`);
    await user.answer("Its App Secret", APP.secret + ENTER);
    await user.answer("Nobody for now", ENTER);
    await user.answer("Later", ENTER);
    await user.answer("  ARK_API_KEY", `mistyped-secret${ENTER}`);
    await user.answer("Later", ENTER);
    await user.answer("  ARK_API_KEY", key + ENTER);
    const { code, output } = await user.ended;
    expect(code, output).toBe(0);
    expect(envIn(cwd)).toMatchObject({ FEISHU_APP_SECRET: APP.secret, XIAREN_OWNERS: BOB, ARK_API_KEY: key });
    expect(output).toContain(`clientID=${APP.id}`);
    expect(output).toContain("▀");
    for (const secret of [APP.secret, key, "mistyped-secret"]) expect(output).not.toContain(secret);
  });

  it("draws no code that would scroll, and keeps the new app at Ctrl+C", async () => {
    const { cwd, user } = await inTerminal("cols 80 rows 24");
    await user.answer("already have", ENTER);
    await user.answer("Later", CTRL_C);
    const { code, output } = await user.ended;
    expect([code, output]).toEqual([1, expect.stringContaining("enlarge the window")]);
    expect(output).not.toContain("▀");
    expect(envIn(cwd).FEISHU_APP_SECRET).toBe(APP.secret);
  });
});
