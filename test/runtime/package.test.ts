import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { packagePath } from "../../src/runtime/node/package-path.ts";
import { cast, drafted, toolResults, using } from "../support/scripts.ts";
import { temporaryFolder } from "../support/world.ts";
import { copyOfProgram, unpackInto } from "./packed.ts";
import { ANSWER, connected, launch, standIns, xiaren } from "./rig.ts";

describe("the packed tarball, outside the checkout", () => {
  let root: string;
  let program: string;
  beforeAll(() => {
    const folder = mkdtempSync(join(tmpdir(), "xiaren-test-"));
    ({ root, program } = unpackInto(folder));
    return () => rmSync(folder, { recursive: true, force: true });
  }, 180_000);

  it("answers a group message over the long connection after setup and start", async () => {
    const { home: cwd, feishu, vendors, addresses } = await standIns();
    feishu.registration.approve();
    const flags = ["--new-app", "--advisor", "deepseek", "--key", vendors.DEEPSEEK_API_KEY];
    const setup = await xiaren(["setup", ...flags], { cwd, env: addresses, program });
    expect(setup.code, setup.output).toBe(0);
    // From here on the file alone says where everything is.
    expect(readFileSync(join(cwd, ".env"), "utf8").match(/=http:\/\/127\.0\.0\.1:/g)).toHaveLength(2);
    const server = launch(["start"], { cwd, env: { PORT: "0" }, program });
    await server.url();
    await connected(feishu);
    await feishu.untilReply(feishu.say("虾仁要焯水多久？").id, ANSWER);
    expect((await server.stop("SIGTERM")).code).toBe(0);
    expect(feishu.refusals).toEqual([]);
  });

  it("serves the sandbox page", async () => {
    const url = await launch(["start"], { cwd: temporaryFolder(), env: { PORT: "0" }, program }).url();
    const page = await (await fetch(url)).text();
    const assets = page.match(/(?<=(src|href)=")[^"]+\.(js|css)/g);
    expect(assets).toHaveLength(2);
    for (const asset of assets) expect((await fetch(new URL(asset, url))).status).toBe(200);
  });

  it("answers in a terminal, with a tool that runs in a process of its own", async () => {
    const draft = using("run_js", { code: "6 * 7 * 1001" }, (call) => drafted(toolResults(call)[0]));
    const { home: cwd, models } = await standIns(cast({ draft }));
    const { code, output } = await xiaren(["ask", "算一下"], { cwd, env: models.environment(["assistant"]), program });
    expect([code, output]).toEqual([0, expect.stringContaining("42042")]);
  });

  it("holds the licences of what it bundles, and no source, data or secret", () => {
    const notices = readFileSync(join(root, "dist/THIRD-PARTY-LICENSES.txt"), "utf8");
    for (const name of ["@larksuiteoapi/node-sdk", "drizzle-orm", "hono", "eventsource-parser"])
      expect(notices).toContain(`\n${name} `);
    expect(readdirSync(root)).toContain("LICENSE");
    for (const name of [".env", "src", "test"]) expect(readdirSync(root)).not.toContain(name);
    expect(readdirSync(join(root, ".ai"))).not.toContain("local");
  });
});

describe("a broken install gets a sentence", () => {
  const refusal = async (args: string[], options) => {
    const { code, output } = await xiaren(args, { cwd: temporaryFolder(), ...options });
    expect([code, output.trim().split("\n").length], output).toEqual([1, 1]);
    return output;
  };

  it("for a Node that is too old", async () => {
    const pretend = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.9.0'})";
    expect(await refusal(["--help"], { env: { NODE_OPTIONS: `--import=${pretend}` } })).toContain("needs Node 20.19");
  });

  it("for a dependency that is missing, never built, or built for something else", async () => {
    const { root, program } = copyOfProgram();
    const options = { program, env: { PORT: "0" } };
    expect(await refusal(["doctor"], options)).toMatch(/not fully installed.*better-sqlite3/);

    const sqlite = join(root, "node_modules/better-sqlite3");
    for (const part of ["package.json", "lib"])
      cpSync(packagePath(`node_modules/better-sqlite3/${part}`), join(sqlite, part), { recursive: true });
    symlinkSync(packagePath("node_modules/bindings"), join(root, "node_modules/bindings"), "junction");
    for (const command of ["start", "doctor"])
      expect(await refusal([command], options)).toMatch(/not built.*npm rebuild better-sqlite3/);

    mkdirSync(join(sqlite, "build/Release"), { recursive: true });
    writeFileSync(join(sqlite, "build/Release/better_sqlite3.node"), "for another system");
    expect(await refusal(["start"], options)).toMatch(/another Node.*npm rebuild better-sqlite3/);
  });
});
