import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { version } from "../../package.json";
import { createScrubber } from "../../src/cli/doctor/scrub.ts";
import { APP } from "../../src/sandbox/feishu/local-feishu.ts";
import { listen } from "../../src/sandbox/listen.ts";
import { drafted, jobOf } from "../support/scripts.ts";
import { capable, isLong, numbersIn } from "./capable-model.ts";
import { ANSWER, standIns, xiaren } from "./rig.ts";

async function scene(script = capable) {
  const parts = await standIns(script);
  const doctor = (env = {}, ...flags: string[]) =>
    xiaren(["doctor", ...flags], { cwd: parts.home, env: { ...parts.configured, ...env } });
  return { ...parts, doctor, report: join(parts.home, "xiaren-doctor.md") };
}

async function serving(answer: (request: Request) => Response) {
  const server = await listen(async (request) => answer(request));
  onTestFinished(() => server.close());
  return server.url;
}

const NO_VENDOR = { ARK_API_KEY: "" };
const refusal = (message: string) => ({ error: { status: 400, body: { error: { message } } } });

describe("xiaren doctor, on the assistant", () => {
  it("makes a real draft, and proves tools, JSON, a long prompt, a picture and a search", async () => {
    const { models, doctor } = await scene();
    const page = { title: "404", url: "https://example.com/404", content: "Not found" };
    const { code, stdout } = await doctor({
      SEARXNG_BASE_URL: await serving(() => Response.json({ results: [page] })),
    });
    expect(code, stdout).toBe(0);
    for (const subject of ["assistant", "self-check", "tools", "JSON", "long prompt", "picture", "search"])
      expect(stdout).toContain(`ok    ${subject}:`);
    const calls = models.callsTo("assistant");
    expect(calls[0].system).toContain("<self-check>");
    expect(calls[1].tools).toEqual(expect.arrayContaining(["run_js", "web_search", "send_file"]));
    expect(calls.find((call) => jobOf(call) === "grade").body.response_format).toEqual({ type: "json_object" });
    expect(models.refusals).toEqual([]);
  });

  it("says what a model that only chats costs the bot, and how to mend each", async () => {
    const { doctor } = await scene(() => "Certainly!");
    const { code, stdout } = await doctor({
      SEARXNG_BASE_URL: await serving(() => new Response("", { status: 403 })),
      XIAREN_SEARCH: "searxng",
    });
    expect(code).toBe(0);
    for (const line of [
      /ok {4}assistant:/,
      /warn {2}self-check: .*cannot tell when it is unsure.*XIAREN_ASSISTANT_MODEL/,
      /warn {2}tools: .*called none.*answers from memory.*Choose a model/,
      /warn {2}JSON: .*Plain rules grade.*json_mode/,
      /warn {2}long prompt: It missed 3.*too weak/,
      /warn {2}picture: .*did not read.*only by OCR/,
      /warn {2}search: .*searxng failed.*cite no sources.*XIAREN_SEARCH/,
    ])
      expect(stdout).toMatch(line);
  });

  it("blames a refusal on the one ability that was refused", async () => {
    const { doctor } = await scene((call) => {
      if (call.tools.length > 0) return refusal("this model does not support tools");
      if (call.body.response_format) return refusal("unknown field response_format");
      return isLong(call) ? refusal("the maximum context length is 4096 tokens") : capable(call);
    });
    const { stdout } = await doctor(NO_VENDOR);
    expect(stdout).toContain("ok    self-check:");
    expect(stdout).toMatch(/warn {2}tools: It takes no tools.*answers from memory/);
    expect(stdout).toMatch(/warn {2}JSON: .*unknown field response_format/);
    expect(stdout).toMatch(/warn {2}long prompt: .*4096.*context of 32k/);
  });

  it("names the one tool that a model refuses, and still proves the others", async () => {
    const { doctor } = await scene((call) =>
      call.tools.includes("send_file") ? refusal("invalid schema for function send_file") : capable(call),
    );
    expect((await doctor(NO_VENDOR)).stdout).toMatch(
      /warn {2}tools: It took \d+ tools, called one.*without them: send_file/,
    );
  });

  it.each([
    ["start", (prompt: string) => prompt.slice(-16_000), 4096, /cut a prompt of 10000 words to 4096 tokens/],
    ["end", (prompt: string) => prompt.slice(0, 32_000), 8192, /to 8192 tokens/],
    ["middle", (prompt: string) => prompt.slice(0, 8000) + prompt.slice(-8000), 0, /probably cut/],
  ])("notices a server that drops the %s of a long prompt", async (_, kept, input, line) => {
    const { doctor } = await scene((call) =>
      isLong(call) ? { text: drafted(numbersIn(kept(call.prompt))), usage: { input, output: 9 } } : capable(call),
    );
    const found = /^warn {2}long prompt: .*/m.exec((await doctor(NO_VENDOR)).stdout)[0];
    expect(found).toMatch(line);
    expect(found).toContain("OLLAMA_CONTEXT_LENGTH");
  });

  it("notices it of a self-hosted advisor too", async () => {
    const { vendors, doctor } = await scene((call) =>
      call.who === "qwen" && isLong(call)
        ? { text: "Which numbers?", usage: { input: 4096, output: 3 } }
        : capable(call),
    );
    const ollama = { OLLAMA_BASE_URL: vendors.DASHSCOPE_BASE_URL, OLLAMA_API_KEY: vendors.DASHSCOPE_API_KEY };
    const { stdout } = await doctor({ ...ollama, OLLAMA_MODEL: "small", XIAREN_ENABLE: "ollama" });
    expect(stdout).toContain("ok    long prompt:");
    expect(stdout).toMatch(/warn {2}ollama, long prompt: The server cut/);
  });

  it("explains the availability range, and names a model that has no price until it is given one", async () => {
    const { doctor } = await scene();
    const { stdout } = await doctor(NO_VENDOR);
    expect(stdout).toMatch(/skip {2}availability: .*230013.*Version Management/);
    expect(stdout).toMatch(/warn {2}budget: .*blind to scripted.*XIAREN_PRICES/);
    expect((await doctor({ ...NO_VENDOR, XIAREN_PRICES: "scripted=1/2" })).stdout).not.toContain("budget:");
  });

  it("says which model gives second opinions, or why none does", async () => {
    const { models, doctor } = await scene();
    const on = { XIAREN_SECOND_OPINION: "on" };
    const { stdout } = await doctor(on);
    expect(stdout).toContain(`ok    second opinion: ${models.callsTo("doubao").at(-1).model} of `);
    expect((await doctor({ ...on, ...NO_VENDOR })).stdout).toMatch(/second opinion: Off.*another vendor/);
    expect((await doctor({ XIAREN_SECOND_OPINION: "off" })).stdout).toMatch(/second opinion: Off.*OPINION is off/);
  });

  it("lists each ability that is off, with what it lacks", async () => {
    const { doctor } = await scene();
    const { stdout } = await doctor(NO_VENDOR);
    for (const line of [
      /skip {2}picture: Off.*vision: true/,
      /skip {2}search: Off.*BOCHA_API_KEY.*SEARXNG_BASE_URL/,
      /skip {2}OCR: Off.*npm install/,
      /skip {2}drawing: Off.*ARK_API_KEY/,
      /skip {2}voice: Off.*DASHSCOPE_API_KEY.*XIAREN_SPEECH_BASE_URL/,
    ])
      expect(stdout).toMatch(line);
    expect((await doctor({ XIAREN_SEARCH: "off" })).stdout).toMatch(/search: Off.*XIAREN_SEARCH is off/);
  });
});

describe("xiaren doctor --report", () => {
  it("holds versions, the settings' names and the findings, and none of what was planted", async () => {
    const { home, feishu, models, configured, doctor, report } = await scene();
    feishu.switches.botName = "财务部小助手";
    const peer = await serving((request) =>
      Response.json({ error: { message: request.headers.get("authorization") } }, { status: 401 }),
    );
    const proxy = await serving(() => new Response("", { status: 502 }));
    const env = {
      HTTPS_PROXY: proxy.replace("//", "//zhangwei:p%40ss1@"),
      NO_PROXY: "127.0.0.1",
      XIAREN_PEERS: peer.replace("//", "//quietpeerwords@"),
      XIAREN_API_TOKEN: "plain-words-as-a-token",
      XIAREN_ALLOW_CHATS: "oc_finance",
    };
    const planted = [
      ...["zhangwei", "p%40ss1", "p@ss1", btoa("zhangwei:p@ss1"), "quietpeerwords", env.XIAREN_API_TOKEN],
      ...[APP.secret, APP.id, APP.openId, configured.ARK_API_KEY, "ou_alice", "oc_finance"],
      ...[`sk-${"a1B2".repeat(8)}`, "boss@example.com"],
    ];
    // Each vendor's error repeats some of it, as a careless gateway's might.
    const echoes = { doubao: planted.slice(0, 7), qwen: planted.slice(7) };
    models.script = (call) =>
      call.who in echoes ? refusal(`Denied for ${echoes[call.who].join(" ")}`) : capable(call);
    const server = {
      command: process.execPath,
      args: ["-e", "console.error(process.env.DSN)"],
      env: { DSN: "opensesame" },
    };
    writeFileSync(join(home, "mcp.json"), JSON.stringify({ mcpServers: { payroll: server } }));

    const { stdout } = await doctor({ ...env, ...models.environment(["qwen"]) }, "--report");
    expect(stdout).toContain(`Wrote ${report}`);
    expect(stdout).toContain("warn  MCP: payroll is unavailable");
    const text = readFileSync(report, "utf8");
    for (const part of [`xiaren ${version}`, process.versions.node, process.platform, "HTTPS_PROXY", "XIAREN_PEERS"])
      expect(text).toContain(part);
    for (const line of [
      /ok {4}tools:/,
      /FAIL {2}doubao: .*Denied for/,
      /FAIL {2}qwen: .*Denied for/,
      /peer-\[host\]/,
      /\d+ passed/,
    ])
      expect(text).toMatch(line);
    for (const secret of [...planted, "opensesame", "payroll", "财务部", home, ANSWER])
      expect(text).not.toContain(secret);
    expect(statSync(report).mode & 0o077).toBe(0);
  });

  it("is written for settings that stop the start, but only when asked for, and says when it cannot be", async () => {
    const { doctor, report } = await scene();
    const wrong = { XIAREN_MODE: "misplaced-secret" };
    expect((await doctor(wrong)).code).toBe(1);
    expect(existsSync(report)).toBe(false);
    expect((await doctor(wrong, "--report")).code).toBe(1);
    expect(readFileSync(report, "utf8")).toContain("FAIL  settings: XIAREN_MODE must be");
    expect(readFileSync(report, "utf8")).not.toContain("misplaced-secret");

    const blocked = await scene();
    mkdirSync(blocked.report);
    expect((await blocked.doctor(wrong, "--report")).stderr).toMatch(/^The report was not written.*writable/);
  });

  it.each([
    [
      { http_proxy: "wang:hunter2@proxy.corp.example:3128" },
      "hunter2 refused by proxy.corp.example",
      "[REDACTED] refused by [REDACTED]",
    ],
    [
      { X_BASE_URL: "https://llm.corp.example/abcdefghijklmnopq/v1" },
      "no route /abcdefghijklmnopq",
      "no route /[REDACTED]",
    ],
    [{}, "See https://llm.corp.example/v1?k=1.", "See [address]."],
    [{}, "connect 10.1.2.3:443, account 2100345678", "connect [address]:443, account [number]"],
    [
      {},
      "Open https://open.feishu.cn/app/cli_a1b2c3 (99991672)",
      "Open https://open.feishu.cn/app/cli_[id] (99991672)",
    ],
  ])("with %j, %j becomes %j", (environment, text, scrubbed) => {
    expect(createScrubber(environment)(text)).toBe(scrubbed);
  });
});
