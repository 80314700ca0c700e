import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { SECOND } from "../../src/support/clock.ts";
import { nodePublicFetch, systemNetwork } from "../../src/tools/node/public-fetch.ts";
import { inlineConverters } from "../../src/tools/reading/convert.ts";
import { fetchUrl } from "../../src/tools/web/fetch-url.ts";
import { plainPublicFetch } from "../../src/tools/web/public-fetch.ts";
import { VirtualClock } from "../support/clock.ts";
import { gbk } from "./support/encodings.ts";
import { contextOf, fixture, REPORT, scratchFolder, serve } from "./support/harness.ts";

const PUBLIC = "93.184.216.34";

/** Names resolve from `resolve`, and every socket goes to the test's own server, whatever address was asked for. */
async function setUp(listener: RequestListener, resolve = async (_host: string) => [PUBLIC], server = undefined) {
  const port = await serve(listener, server);
  const dialled: string[] = [];
  const clock = new VirtualClock();
  const fetchPublic = nodePublicFetch({
    resolve,
    connect(addresses, wanted) {
      dialled.push(`${addresses}:${wanted}`);
      return connect(port, "127.0.0.1");
    },
  });
  const tool = fetchUrl(fetchPublic, inlineConverters, clock);
  const sources = [];
  const number = (found) => found.map((source) => ({ ...source, number: sources.push(source) }));
  const fetched = (url: string, offset?: number) => tool.run({ url, offset }, contextOf({ number }));
  /** The page's text, without the line on how to cite it. */
  async function run(url: string, offset?: number) {
    const result = await fetched(url, offset);
    return result.ok ? { ...result, value: result.value.replace(/^Cite .*\n\n/, "") } : result;
  }
  return { clock, dialled, sources, fetched, run };
}

const answering =
  (body: string | Uint8Array, headers = {}, status = 200): RequestListener =>
  (_, response) =>
    response.writeHead(status, headers).end(body);

const failure = (message: RegExp) => ({
  ok: false,
  error: { kind: "failed", message: expect.stringMatching(message) },
});

const NOT_PUBLIC = [
  ...["127.0.0.1", "127.1", "2130706433", "0x7f.1", "0177.0.0.1", "１２７.0.0.1", "127.0.0.1.", "0", "10.0.0.1"],
  ...["172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1", "198.18.0.1", "224.0.0.1", "255.255.255.255"],
  ...["[::1]", "[::]", "[::ffff:127.0.0.1]", "[::ffff:a00:1]", "[::7f00:1]", "[64:ff9b::7f00:1]", "[2002:7f00:1::]"],
  ...["[fe80::1]", "[fd00::1]", "localhost", "LOCALHOST.", "app.localhost", "intranet", "db.internal"],
];

describe("the guard", () => {
  it.each(NOT_PUBLIC)("refuses %s, on Node and on Workers", async (host) => {
    const { run, dialled } = await setUp(answering("secret"));
    expect(await run(`http://${host}/`)).toEqual(failure(/not at a public address/));
    expect(dialled).toEqual([]);
    const plain = plainPublicFetch(async () => new Response("secret"));
    expect(await plain(new URL(`http://${host}/`), contextOf().signal)).toEqual({ ok: false, error: "not_public" });
  });

  it.each([[["10.0.0.1"]], [[PUBLIC, "::1"]], [["::ffff:10.0.0.1"]], [["fe80::1%eth0"]], [[]]])(
    "refuses a name that resolves to %j",
    async (addresses) => {
      const { run, dialled } = await setUp(answering("secret"), async () => addresses);
      expect(await run("http://site.test/")).toEqual(failure(/not at a public address/));
      expect(dialled).toEqual([]);
    },
  );

  it("connects to the address that it checked, and checks again after a redirect", async () => {
    const answers = [[PUBLIC], ["10.0.0.1"]];
    const { run, dialled } = await setUp(answering("", { location: "/next" }, 302), async () => answers.shift());
    expect(await run("http://rebinding.test:8080/")).toEqual(failure(/not at a public address/));
    expect(dialled).toEqual([`${PUBLIC}:8080`]);
  });

  it.each([
    ["http://10.0.0.1/", /not at a public address/, 1],
    ["file:///notes.txt", /other than a plain http/, 1],
    ["/again", /more than 5 times/, 6],
  ])("stops at a redirect to %s", async (location, message, connections) => {
    const { run, dialled } = await setUp(answering("", { location }, 301));
    expect(await run("http://site.test/")).toEqual(failure(message));
    expect(dialled).toHaveLength(connections);
  });

  it.each(["ftp://site.test/", "site.test", "http://user:word@site.test/"])("rejects the address %s", async (url) => {
    const { run } = await setUp(answering("text"));
    expect(await run(url)).toMatchObject({ error: { kind: "bad_arguments" } });
  });

  it("refuses a certificate that nobody vouches for", async () => {
    const [key, cert] = ["key", "cert"].map((name) => join(scratchFolder(), name));
    const selfSigned = "req -x509 -nodes -newkey rsa:2048 -subj /CN=site.test".split(" ");
    execFileSync("openssl", [...selfSigned, "-keyout", key, "-out", cert], { stdio: "ignore" });
    const server = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) });
    const { run, dialled } = await setUp(answering("text"), undefined, server);
    expect(await run("https://site.test/")).toEqual(failure(/self.signed certificate/));
    expect(dialled).toEqual([`${PUBLIC}:443`]);
  });

  it("has a system connector that dials the address it is given", async () => {
    const socket = systemNetwork.connect(["127.0.0.1"], await serve(answering("")));
    await new Promise((resolve, reject) => socket.on("connect", resolve).on("error", reject));
    expect(socket.remoteAddress).toBe("127.0.0.1");
    socket.destroy();
  });
});

describe("limits", () => {
  const MB = 1024 * 1024;

  it.each([
    ["plain", () => Buffer.alloc(5 * MB + 1, "a"), {}],
    ["compressed", () => gzipSync(Buffer.alloc(50 * MB, "a")), { "content-encoding": "gzip" }],
  ])("refuses a %s page over 5 MB", async (_, body, headers) => {
    const { run } = await setUp(answering(body(), headers));
    expect(await run("http://site.test/")).toEqual(failure(/limit of 5 MB/));
  });

  it.each(["name", "headers", "body"])("gives up after 20 seconds of waiting for the %s", async (stage) => {
    let reached: () => void;
    const stalled = new Promise<void>((resolve) => {
      reached = resolve;
    });
    const { run, clock } = await setUp(
      (_, response) => (stage === "body" ? response.write("start", () => reached()) : reached()),
      stage === "name" ? () => new Promise(() => reached()) : undefined,
    );
    const result = run("http://site.test/");
    await stalled;
    await clock.advance(20 * SECOND);
    expect(await result).toEqual(failure(/within 20 seconds/));
  });

  it("gives a long text in parts that lose nothing", async () => {
    const text = `a${"😀".repeat(10_000)}`;
    const { run } = await setUp(answering(text));
    const [, first, offset] = /^(.*)\n\[.*offset (\d+)\.\]$/s.exec((await run("http://site.test/")).value);
    expect(first + (await run("http://site.test/", Number(offset))).value).toBe(text);
  });
});

describe("content", () => {
  const html = { "content-type": "text/html" };

  it("follows a redirect and turns HTML into text", async () => {
    const page = `<html><head><title>手册</title><style>p{}</style></head><body><nav>menu</nav><script>alert(1)</script>
      <h1>Install</h1><p>A &amp; <a href="../b">B</a></p><pre>if x:\n  y</pre>
      <table><tr><td>1</td><td>2</td></tr></table></body></html>`;
    const { run } = await setUp((request, response) =>
      request.url === "/?q=1" && request.headers.host === "site.test"
        ? response.writeHead(302, { location: "http://other.test/docs/a" }).end()
        : response.writeHead(200, { ...html, "content-encoding": "br" }).end(brotliCompressSync(page)),
    );
    const { value } = await run("http://site.test/?q=1");
    expect(value).toBe("手册\n\nInstall\n\nA & B [http://other.test/b]\n\nif x:\n  y\n\n1 | 2 | ");
  });

  it.each([
    ["declared in the header", "<p>中文页面", "text/html; charset=GBK"],
    ["declared in the page", '<meta charset="gb2312"><p>中文页面', "text/html"],
    ["not declared", "<p>中文页面", "text/html"],
    ["declared wrongly", "<p>中文页面", "text/html; charset=utf-8"],
  ])("reads GBK that is %s", async (_, page, type) => {
    const { run } = await setUp(answering(gbk(page), { "content-type": type }));
    expect(await run("http://site.test/")).toEqual({ ok: true, value: "中文页面" });
  });

  it("makes the page a source, under its title", async () => {
    const { fetched, sources } = await setUp(answering("<title>手册</title><body><p>端口 5432</p></body>", html));
    expect((await fetched("http://site.test/a")).value).toBe("Cite this page as [1].\n\n手册\n\n端口 5432");
    expect(sources).toEqual([{ title: "手册", url: "http://site.test/a", text: "手册 端口 5432" }]);
  });

  it("reads a PDF", async () => {
    const { run } = await setUp(answering(fixture("report.pdf")));
    expect((await run("http://site.test/")).value).toMatch(REPORT);
  });

  it.each([
    [/HTTP 403/, answering("", {}, 403)],
    [/not text.*image\/png/, answering(fixture("report.png"), { "content-type": "image/png" })],
    [/may need JavaScript/, answering("<body><script>draw()</script>", html)],
    [/could not be fetched/, answering("not gzip", { "content-encoding": "gzip" })],
    [/could not be fetched/, (request) => request.socket.destroy()],
  ])("says %s", async (message, listener) => {
    const { run } = await setUp(listener);
    expect(await run("http://site.test/")).toEqual(failure(message));
  });
});
