import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { createGiveWay } from "../../src/runtime/node/give-way.ts";
import { sendDirectly } from "../../src/runtime/node/send.ts";
import { rootCause } from "../../src/support/result.ts";

async function serving(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

const post = (url, more = {}) =>
  sendDirectly(url, { method: "POST", body: "问", signal: new AbortController().signal, ...more });

describe("sending without fetch", () => {
  test("carries the body and headers both ways, on one connection", async () => {
    const { server, url } = await serving((request, response) =>
      request.pipe(response.writeHead(429, { "Retry-After": request.headers.authorization })),
    );
    let connections = 0;
    server.on("connection", () => connections++);
    for (const authorization of ["1", "2"]) {
      const reply = await post(url, { headers: { authorization } });
      expect([reply.ok, reply.status, reply.headers.get("retry-after")]).toEqual([false, 429, authorization]);
      expect([reply.headers.get("absent"), await reply.text()]).toEqual([null, "问"]);
    }
    expect(connections).toBe(1);
  });

  test("speaks TLS to an https:// address, under the server's name", async () => {
    const { server, url } = await serving(() => {});
    const failure = expect(post(url.replace("http://127.0.0.1", "https://localhost"))).rejects.toThrow();
    const [{ rawPacket }, socket] = await once(server, "clientError");
    socket.destroy();
    await failure;
    expect([rawPacket[0], rawPacket.includes("localhost")]).toEqual([0x16, true]);
  });

  test.each([false, true])("an abort closes the connection (answer begun: %s)", async (begun) => {
    const { server, url } = await serving((_, response) => begun && response.write("a"));
    const controller = new AbortController();
    const reply = post(url, { signal: controller.signal });
    const [, response] = await once(server, "request");
    if (begun) await reply;
    const failure = expect(reply.then(({ text }) => text())).rejects.toMatchObject({ name: "AbortError" });
    controller.abort();
    await Promise.all([failure, once(response, "close")]);
  });

  test("a body that is cut fails, and so does a closed port", async () => {
    const { server, url } = await serving((_, response) => response.write("a", () => response.destroy()));
    const causeOf = () =>
      post(url)
        .then(({ text }) => text())
        .catch(rootCause);
    expect(await causeOf()).toBe("ECONNRESET");
    await once(server.close(), "close");
    expect(await causeOf()).toBe("ECONNREFUSED");
  });

  test("follows a redirect unless told not to", async () => {
    const { url } = await serving((request, response) =>
      request.url === "/" ? response.writeHead(307, { location: "/moved" }).end() : request.pipe(response),
    );
    expect((await post(url, { redirect: "manual" })).status).toBe(307);
    expect(await (await post(url)).text()).toBe("问");
  });
});

test("those who give way go on in order, and the event loop has a pass between them", async () => {
  const giveWay = createGiveWay();
  const order = [];
  const work = async (name) => {
    await giveWay();
    order.push(name);
  };
  const pass = () => order.push("pass") < 6 && setImmediate(pass);
  setImmediate(pass);
  await Promise.all(["a", "b", "c"].map(work));
  expect(order.slice(0, 6)).toEqual(["pass", "a", "pass", "b", "pass", "c"]);
});
