import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import WebSocket from "ws";
import { loadEnvironment } from "../../src/runtime/node/environment.ts";
import { fetchFor, tunnelFor, webSocketAgentFor } from "../../src/runtime/node/outbound.ts";
import { proxyFor } from "../../src/runtime/node/proxy/choice.ts";
import { startServer } from "../../src/runtime/node/server.ts";
import { parseSettings, secretsOf } from "../../src/settings/settings.ts";
import { nodePublicFetch } from "../../src/tools/node/public-fetch.ts";
import { recordingLog } from "../feishu/rig.ts";
import { startStandIns } from "../support/world.ts";

const PASSWORD = "pass/word-虾-0123";
const CREDENTIALS = Buffer.from(`bot:${PASSWORD}`).toString("base64");
const settingsOf = (variables) => parseSettings(variables).value;

async function listening(server) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return server.address().port;
}

/** Wants a password, and leads only to loopback: to `port`, or else to the port that is asked for. */
async function startProxy(port?: number) {
  const asked: string[] = [];
  const isLetIn = ({ method, url, headers }) =>
    asked.push(`${method} ${url}`) && headers["proxy-authorization"] === `Basic ${CREDENTIALS}`;
  const server = createServer((incoming, response) => {
    if (!isLetIn(incoming)) return response.writeHead(407).end();
    const url = new URL(incoming.url);
    const { "proxy-authorization": _, ...headers } = incoming.headers;
    const target = { host: "127.0.0.1", port: port ?? url.port, path: url.pathname + url.search };
    const outgoing = request({ ...target, method: incoming.method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  }).on("connect", (incoming, socket) => {
    if (!isLetIn(incoming)) return socket.end("HTTP/1.1 407 Who\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const onward = connect(port ?? Number(incoming.url.split(":").at(-1)), "127.0.0.1");
    socket.pipe(onward.on("error", () => socket.destroy())).pipe(socket);
  });
  const host = `127.0.0.1:${await listening(server)}`;
  return { asked, host, url: `http://bot:${encodeURIComponent(PASSWORD)}@${host}` };
}

describe("the settings", () => {
  it.each([
    ["https://a.example", "", "https"],
    ["http://a.example", "", "http"],
    ["https://a.example", "*", undefined],
    ["https://x.a.example", "b.example, .A.example", undefined],
    ["https://a.example", "*.a.example", undefined],
    ["https://xa.example", "a.example", "https"],
    ["https://a.example", "a.example:443", undefined],
    ["https://a.example", "a.example:8443", "https"],
    ["http://10.1.2.3", "::1;<local>;10.0.0.0/8", undefined],
    ["http://10.1.2.3", "10.0.0.0/16,2.3,10.0.0.0/99", "http"],
    ["http://192.168.1.2", "192.168.*", undefined],
    ["http://[fd00::1]:81", "[fd00::1]:81", undefined],
    ["http://localhost:11434", "a.example", undefined],
    ["http://127.0.0.1:1", "127.0.0.1:2", "http"],
  ])("route %s, with NO_PROXY=%s, to %s", (url, NO_PROXY, expected) => {
    const { proxy } = settingsOf({ HTTPS_PROXY: "https:1", HTTP_PROXY: "http:1", NO_PROXY });
    expect(proxyFor(new URL(url), proxy)?.origin).toBe(expected && `http://${expected}:1`);
  });

  it("prefer lower case, and change nothing when no proxy is set", () => {
    const { proxy } = settingsOf(loadEnvironment({ HTTPS_PROXY: "a:1", https_proxy: "b:1" }).value);
    expect(proxy.https.origin).toBe("http://b:1");
    expect(fetchFor(settingsOf({ NO_PROXY: "a", HTTP_PROXY: "" }))).toBe(fetch);
  });

  it.each([
    "socks4://u:hunter22@a:1",
    "http://u:hunter22@",
    "ftp://a",
    "a:port",
    "http://u:1/hunter22@a",
    "u:hunter22%@a",
  ])("refuse %s by name, without the value", (https_proxy) => {
    const { error } = parseSettings({ https_proxy });
    expect(error).toEqual([expect.stringMatching(/^https_proxy must be/)]);
    expect(error[0]).not.toContain("hunter22");
  });

  it("count the password among the secrets", async () => {
    const settings = settingsOf({ HTTP_PROXY: (await startProxy()).url });
    expect(secretsOf(settings)).toEqual([CREDENTIALS, PASSWORD, encodeURIComponent(PASSWORD)]);
  });
});

it("Feishu, the long connection and the model are all reached through the proxy", async () => {
  const proxy = await startProxy();
  const { feishu, models, environment } = await startStandIns({
    script: () => "四十二。",
    environment: { FEISHU_TRANSPORT: "websocket", http_proxy: proxy.url, NO_PROXY: proxy.host },
  });
  const log = recordingLog();
  const server = (await startServer({ environment, log })).value;
  onTestFinished(() => server.close());
  await feishu.until(() => feishu.longConnection.ready === 1);
  await feishu.untilReply(feishu.say("六乘七").id, "四十二");
  expect(proxy.asked).toContain(`CONNECT ${new URL(feishu.url).host}`);
  expect(proxy.asked).toContain(`POST ${feishu.url}/open-apis/cardkit/v1/cards`);
  expect(proxy.asked.filter((line) => line.startsWith(`POST ${models.url}`))).not.toEqual([]);
  expect(log.lines.join()).not.toMatch(new RegExp(`word-|${CREDENTIALS.slice(0, 16)}`));
});

describe("a secure address", () => {
  /** Keeps each client's first TLS packet, which names the server that it expects. */
  async function listenForHellos() {
    const hellos: string[] = [];
    const server = createServer().on("clientError", ({ rawPacket }, socket) => {
      hellos.push(rawPacket.toString("latin1"));
      socket.destroy();
    });
    return { hellos, port: await listening(server) };
  }

  it("is not the name that an https:// proxy has to prove", async () => {
    const { hellos, port } = await listenForHellos();
    await expect(
      fetchFor(settingsOf({ HTTPS_PROXY: `https://localhost:${port}` }))("https://api.invalid/"),
    ).rejects.toThrow();
    expect(hellos).toEqual([expect.stringContaining("localhost")]);
  });

  it("gets TLS for its own name inside a tunnel, as a request and as a WebSocket", async () => {
    const { hellos, port } = await listenForHellos();
    const proxy = await startProxy(port);
    const settings = settingsOf({ HTTPS_PROXY: proxy.url });
    await expect(fetchFor(settings)("https://api.invalid/")).rejects.toThrow();
    await once(new WebSocket("wss://events.invalid/", { agent: await webSocketAgentFor(settings) }), "error");
    expect(proxy.asked).toEqual(["CONNECT api.invalid:443", "CONNECT events.invalid:443"]);
    expect(hellos).toEqual([expect.stringContaining("api.invalid"), expect.stringContaining("events.invalid")]);
  });

  it("fails at once, naming the setting, when the proxy refuses the password or hangs up", async () => {
    const causeWith = (HTTPS_PROXY) =>
      fetchFor(settingsOf({ HTTPS_PROXY }))("https://api.invalid/").catch(({ cause }) => cause.message);
    const proxy = await startProxy();
    expect(await causeWith(`bot:wrong@${proxy.host}`)).toMatch(/HTTPS_PROXY asks for the right user and password/);
    const rude = await listening(createServer().on("connect", (_, socket) => socket.destroy()));
    expect(await causeWith(`127.0.0.1:${rude}`)).toMatch(/HTTPS_PROXY does not answer/);
  });
});

describe("a SOCKS5 proxy", () => {
  /** Wants a password, takes only names, and leads only to `port` on loopback. */
  async function startSocks(port: number) {
    const asked: string[] = [];
    const server = createTcpServer(async (socket) => {
      const reply = async (...bytes: number[]) => socket.write(Buffer.from(bytes)) && (await once(socket, "data"))[0];
      await once(socket, "data");
      const login = await reply(5, 2);
      if (!String(login).endsWith(PASSWORD)) return socket.end(Buffer.from([1, 1]));
      const target = await reply(1, 0);
      asked.push(`${target.subarray(5, -2)}:${target.readUInt16BE(target.length - 2)}`);
      socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      socket.pipe(connect(port, "127.0.0.1").on("error", () => socket.destroy())).pipe(socket);
    });
    const host = `127.0.0.1:${await listening(server)}`;
    return { asked, host, url: `socks5://bot:${encodeURIComponent(PASSWORD)}@${host}` };
  }

  it("carries plain and secure requests, and is left to resolve their names", async () => {
    const hellos: string[] = [];
    const site = createServer(({ headers }, response) => response.end(headers.host));
    site.on("clientError", ({ rawPacket }, socket) => hellos.push(rawPacket.toString("latin1")) && socket.destroy());
    const { url, asked } = await startSocks(await listening(site));
    const proxied = fetchFor(settingsOf({ HTTP_PROXY: url, HTTPS_PROXY: url }));
    expect(await (await proxied("http://page.invalid/")).text()).toBe("page.invalid");
    await expect(proxied("https://api.invalid/")).rejects.toThrow();
    expect(asked).toEqual(["page.invalid:80", "api.invalid:443"]);
    expect(hellos).toEqual([expect.stringContaining("api.invalid")]);
  });

  it("names the setting, and not the password, when it refuses", async () => {
    const { host } = await startSocks(0);
    const proxied = fetchFor(settingsOf({ HTTPS_PROXY: `socks5h://bot:hunter22@${host}` }));
    const cause = await proxied("https://api.invalid/").catch(({ cause }) => cause.message);
    expect(cause).toMatch(/HTTPS_PROXY did not connect to api.invalid:443: .*Authentication failed/);
    expect(cause).not.toContain("hunter22");
  });
});

describe("fetch_url", () => {
  async function fetchResolvingTo(address: string) {
    const proxy = await startProxy(
      await listening(createServer(({ headers }, response) => response.end(headers.host))),
    );
    const network = { resolve: async () => [address], connect: () => expect.unreachable() };
    const fetchPublic = nodePublicFetch(network, tunnelFor(settingsOf({ HTTP_PROXY: proxy.url })));
    return { hop: await fetchPublic(new URL("http://page.example/"), new AbortController().signal), ...proxy };
  }

  it("gives the proxy the address that it checked", async () => {
    const { hop, asked } = await fetchResolvingTo("93.184.216.34");
    expect(String(await hop.value.body.toArray())).toBe("page.example");
    expect(asked).toEqual(["CONNECT 93.184.216.34:80"]);
  });

  it("asks the proxy nothing for a name with a private address", async () => {
    expect(await fetchResolvingTo("127.0.0.1")).toMatchObject({ hop: { error: "not_public" }, asked: [] });
  });
});
