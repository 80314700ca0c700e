import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createCliModule } from "../../src/advisors/cli/module.ts";
import { systemClock } from "../../src/support/clock.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { VirtualClock } from "../support/clock.ts";
import { describeTransport, eventually, question, recorder } from "./contract.ts";
import { contextOf, must, rosterOf, shippedCatalogue } from "./shipped.ts";

const print = (value: unknown) => `console.log(${JSON.stringify(JSON.stringify(value))});`;
const STAY = "setInterval(() => {}, 1000);";
const STALL = `
  const child = require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(STAY)}], { stdio: "inherit" });
  note({ pids: [process.pid, child.pid] });
  console.log("{");
  ${STAY}`;

function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may reap a killed orphan.
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** PATH is one empty folder, so the only tool that can be found is the stand-in written into it. */
function start(id = "claude-cli", { override = "", clock = systemClock } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "xiaren-tools-"));
  const environment = {
    PATH: folder,
    HOME: folder,
    XIAREN_ENABLE: id,
    ARK_API_KEY: "a-key",
    ANTHROPIC_API_KEY: "its-own",
  };
  const context = contextOf(environment, { catalogue: shippedCatalogue(override), clock });
  const roster = must(rosterOf(environment, { ...context, modules: { cli: createCliModule(context) } }));
  const [advisor] = roster.advisors().filter((one) => one.id === id);
  const path = join(folder, context.catalogue.advisors.find((one) => one.id === id)?.command?.executable ?? "");
  const notes = join(folder, "notes.json");
  const opening = `#!${process.execPath}
    const fs = require("fs");
    const seen = { input: fs.readFileSync(0, "utf8"), arguments: process.argv.slice(2), environment: process.env,
      folder: process.cwd(), files: fs.readdirSync(".") };
    const note = (more) => fs.writeFileSync(${JSON.stringify(notes)}, JSON.stringify({ ...seen, ...more }));
    note();`;
  return {
    roster,
    path,
    transport: advisor.connection,
    install: (code: string) => writeFileSync(path, `${opening}\n${code}`, { mode: 0o755 }),
    seen: () => (existsSync(notes) ? JSON.parse(readFileSync(notes, "utf8")) : { input: "" }),
    async ask(text = "问") {
      const { listener, spends } = recorder();
      const result = await advisor.connection.open().ask(question("q-1", text), listener, new AbortController().signal);
      return { ...result, spends };
    },
    close: () => rmSync(folder, { recursive: true }),
  };
}

function tool(...options: Parameters<typeof start>) {
  const started = start(...options);
  onTestFinished(started.close);
  return started;
}

describeTransport("cli", () => {
  const { transport, install, seen, close } = start();
  const failsWith = (result: string) => () => install(`${print({ is_error: true, result })} process.exitCode = 1;`);
  return {
    transport,
    answers: (result) => install(print({ is_error: false, result })),
    stalls: () => install(STALL),
    heard: () => seen().input,
    stopped: () => !seen().pids.some(isRunning),
    failures: {
      unavailable: () => {},
      bad_key: failsWith("Invalid API key · Please run /login"),
      arrears: failsWith("Credit balance is too low"),
      rate_limited: failsWith("usage limit reached"),
      incomplete: () => install('console.log("{");'),
      too_large: () => install(`process.stdout.write("x".repeat(4 << 20)); ${STAY}`),
    },
    close,
  };
});

it.each([
  ["Not logged in · Please run /login", "bad_key"],
  ["Failed to authenticate: OAuth session expired and could not be refreshed", "bad_key"],
  ["You've hit your limit · resets 2pm (America/Puerto_Rico)", "rate_limited"],
  ["You've hit your session limit · resets 11:40am (America/Los_Angeles)", "rate_limited"],
  ["You've hit your weekly limit · resets 2pm (Asia/Shanghai)", "rate_limited"],
])("takes %j for %s", async (result, kind) => {
  const { install, ask } = tool();
  install(print({ is_error: true, result }));
  expect(await ask()).toMatchObject({ error: { kind } });
});

it("is available once it is enabled and installed", async () => {
  const { roster, install } = tool();
  const tools = async () =>
    (await roster.availability("en", "standard")).filter(({ transport }) => transport === "cli");
  expect(await tools()).toMatchObject([
    { status: "unavailable", reason: expect.stringContaining("PATH") },
    { status: "disabled" },
  ]);
  install("");
  expect(await tools()).toMatchObject([{ status: "available" }, { status: "disabled" }]);
});

it("runs with its tools off, in an empty folder, seeing none of the bot's secrets", async () => {
  const { install, ask, seen } = tool();
  install(print({ result: "答", usage: { input_tokens: 7, output_tokens: 3 } }));
  const { spends } = await ask("/clear $(date) 看看 @notes.txt");
  expect(spends).toEqual([{ provider: "anthropic", model: "claude-cli", inputTokens: 7, outputTokens: 3 }]);
  const { input, arguments: given, environment, folder, files } = seen();
  expect(input).toMatch(/^[^/@]+\n\/clear \$\(date\) 看看 ＠notes.txt$/);
  expect(given[given.indexOf("--tools") + 1]).toBe("");
  expect(
    Object.keys(environment)
      .filter((name) => !name.startsWith("__"))
      .sort(),
  ).toEqual(["ANTHROPIC_API_KEY", "HOME", "PATH"]);
  expect([files, existsSync(folder)]).toEqual([[], false]);
});

it("reads the last item of a list, and ends a tool that stays alive after it", async () => {
  const { install, ask, seen } = tool("qwen-cli");
  install(`note({ pid: process.pid }); ${print([{ type: "system" }, { type: "result", result: "答" }])} ${STAY}`);
  expect(await ask()).toMatchObject({ value: { text: "答" }, spends: [] });
  expect(seen().arguments.join(" ")).toContain("--max-tool-calls 0");
  expect(isRunning(seen().pid)).toBe(false);
});

it("reads JSON after a notice", async () => {
  const { install, ask } = tool();
  install(`console.log("An update is ready."); ${print({ result: "答" })}`);
  expect(await ask()).toMatchObject({ value: { text: "答" } });
});

it("takes plain text from a tool that the operator declared, and its complaint when it fails", async () => {
  const override =
    "advisors: [{ id: mine, title: Mine, provider: ark, transport: cli, command: { executable: mine } }]";
  const { install, ask } = tool("mine", { override });
  install('console.log("\\x1b[1m答\\x1b[0m");');
  expect(await ask()).toMatchObject({ value: { text: "答" } });
  install('console.log("一半"); console.error("unknown flag"); process.exitCode = 2;');
  expect(await ask()).toMatchObject({ error: { kind: "unavailable", detail: "exit code 2: unknown flag" } });
});

it("survives a tool that cannot start, or that reads nothing", async () => {
  const { path, ask } = tool();
  writeFileSync(path, `#!${path}-missing\n`, { mode: 0o755 });
  expect(await ask()).toMatchObject({ error: { kind: "unavailable", detail: expect.stringContaining("ENOENT") } });
  writeFileSync(path, `#!${process.execPath}\nprocess.exit(3);`);
  expect(await ask("问".repeat(200_000))).toMatchObject({ error: { detail: expect.stringContaining("exit code 3") } });
});

it("kills the whole process group at the deadline", async () => {
  const clock = new VirtualClock();
  const { install, ask, seen } = tool("claude-cli", { clock });
  install(STALL);
  const asking = ask();
  await eventually(() => expect(seen().pids).toHaveLength(2));
  await clock.advance(LIMITS.exchangeMs);
  expect(await asking).toMatchObject({ error: { kind: "timeout" } });
  await eventually(() => expect(seen().pids.filter(isRunning)).toEqual([]));
});
