import fc from "fast-check";
import { Hono } from "hono";
import { describe, expect, it, vi } from "vitest";
import { nodePrimitives } from "../../src/feishu/node/primitives.ts";
import { webPrimitives } from "../../src/feishu/primitives.ts";
import { createWebhook } from "../../src/feishu/webhook.ts";
import { APP, LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import { encrypt, sign, webhookPost } from "../../src/sandbox/feishu/webhook.ts";
import { listen } from "../../src/sandbox/listen.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { silentLogger } from "../../src/support/log.ts";
import { VirtualClock } from "../support/clock.ts";
import { settingsFor } from "./rig.ts";

const envelope = (text = "你好", header = {}) => {
  const sent = new LocalFeishu({ clock: new VirtualClock() }).say(text).envelope;
  return { ...sent, header: { ...sent.header, ...header } };
};
const challenge = (token: string = APP.verificationToken) => ({ type: "url_verification", challenge: "c-1", token });
const sealed = (payload: object) => webhookPost(payload, 0);
const plain = (payload: object) => webhookPost(payload, 0, true);
const signed = (body: string) => ({
  body,
  headers: {
    "x-lark-request-timestamp": "t",
    "x-lark-request-nonce": "n",
    "x-lark-signature": sign("t", "n", APP.encryptKey, body),
  },
});

describe.each([
  ["WebCrypto", webPrimitives],
  ["node:crypto", nodePrimitives],
])("the webhook on %s", (_, primitives) => {
  function webhook(secrets = {}) {
    const receive = vi.fn(async () => undefined);
    const routes = createWebhook({ feishu: { ...settingsFor(), ...secrets }, receive, log: silentLogger, primitives });
    const app = new Hono().route("/webhook/feishu", routes);
    return { app, receive, post: async (init) => app.request("/webhook/feishu", { method: "POST", ...init }) };
  }

  it("agrees with the published vectors", async () => {
    expect(await primitives.decrypter("test key")("P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk=")).toBe("hello world");
    const body = '{"encrypt":"AAECAwQFBgcICQoLDA0OD8NOKCAe7gzpydiaATDnuzNK5QqJCJ5q9sHDfoXq43Yk"}';
    expect(await primitives.sha256("1700000000n0ncedemo-encrypt-key", new TextEncoder().encode(body))).toBe(
      "f13ed61f6068cec89d332c4590eb0914856d796f962e60f69e2bed3c4f9871cb",
    );
  });

  it("keeps Chinese whole at every alignment of the last block", async () => {
    for (let pad = 0; pad < 48; pad++) {
      const text = `${"a".repeat(pad)}飞书机器人虾仁`;
      expect(await primitives.decrypter("k")(encrypt(text, "k"))).toBe(text);
    }
  });

  it("serves the local Feishu over HTTP", async () => {
    const { app, receive } = webhook();
    const server = await listen(app.fetch);
    const feishu = new LocalFeishu();
    feishu.deliverTo({ url: `${server.url}/webhook/feishu` });
    expect(await feishu.verifyWebhook()).toBe(true);
    expect(await feishu.say("你好").acked).toBe(true);
    expect(await feishu.removeBot().acked).toBe(true);
    expect(receive.mock.calls).toMatchObject([[{ type: "message", text: "@_user_1 你好" }], [{ type: "left" }]]);
    await Promise.all([feishu.close(), server.close()]);
  });

  it("checks the signature against the bytes as they came", async () => {
    const body = `{ "encrypt" : "${encrypt(JSON.stringify(envelope()), APP.encryptKey)}" }\n`;
    expect((await webhook().post(signed(body))).status).toBe(200);
  });

  const good = sealed(envelope());
  const tokenOnly = { encryptKey: undefined };
  const keyOnly = { verificationToken: undefined };

  it.each([
    ["an unsigned event", 401, { body: good.body }],
    ["a wrong signature", 401, { ...good, headers: { ...good.headers, "x-lark-signature": "0".repeat(64) } }],
    ["another body under the signature", 401, { ...good, body: sealed(envelope()).body }],
    ["a plain event, when there is a key", 401, plain(envelope())],
    ["a wrong token", 401, sealed(envelope("x", { token: `${APP.verificationToken}x` }))],
    ["no token", 401, sealed(envelope("x", { token: undefined }))],
    ["another app", 401, sealed(envelope("x", { app_id: "cli_other" }))],
    ["a challenge with a wrong token", 401, sealed(challenge("wrong"))],
    ["a plain challenge with no token to check", 401, plain(challenge()), keyOnly],
    ["a wrong token with no key", 401, plain(envelope("x", { token: "wrong" })), tokenOnly],
    ["an encrypted event with no key", 401, good, tokenOnly],
    ["anything with neither secret", 403, plain(challenge()), { ...tokenOnly, ...keyOnly }],
    ["no body", 400, {}],
    ["broken JSON", 400, { body: "{" }],
    ["deep JSON", 400, { body: `{"a":${"[".repeat(64)}${"]".repeat(64)}}` }],
    ["an event without its fields", 400, sealed({ ...envelope(), event: {} })],
    ["a byte too many", 413, { body: " ".repeat(LIMITS.webhookBodyBytes + 1) }],
  ])("refuses %s", async (_, status, request, secrets = {}) => {
    const { post, receive } = webhook(secrets);
    const response = await post(request);
    expect([response.status, await response.json()]).toEqual([
      status,
      { error: { code: expect.any(String), message: expect.any(String) } },
    ]);
    expect(receive).not.toHaveBeenCalled();
  });

  it.each([
    ["a token alone", plain(envelope()), tokenOnly],
    ["a key alone", good, keyOnly],
    ["a body at the limit", signed(good.body.padEnd(LIMITS.webhookBodyBytes)), {}],
  ])("works with %s", async (_, request, secrets) => {
    const { post, receive } = webhook(secrets);
    expect((await post(request)).status).toBe(200);
    expect(receive).toHaveBeenCalledOnce();
  });

  it("does not tell bad padding from bad content", async () => {
    const bodies = [encrypt("not JSON", APP.encryptKey), encrypt("{}", "another key"), "!"].map((text) =>
      JSON.stringify({ encrypt: text }),
    );
    const answers = await Promise.all(bodies.map(async (body) => (await webhook().post({ body })).text()));
    expect(new Set(answers).size).toBe(1);
  });

  it("stops reading an endless body", async () => {
    const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
    expect((await webhook().post({ body, duplex: "half" })).status).toBe(413);
  });

  it("answers with the toast, and with 503 if the event was not stored", async () => {
    const { post, receive } = webhook();
    receive.mockResolvedValueOnce({ tone: "success", text: "已停止" }).mockRejectedValueOnce(new Error("disk full"));
    expect(await (await post(good)).json()).toEqual({ toast: { type: "success", content: "已停止" } });
    expect((await post(good)).status).toBe(503);
  });

  it("admits no damaged request, and never fails on a signed one", async () => {
    const { post, receive } = webhook();
    const damage = fc.asyncProperty(
      fc.nat(good.body.length - 1),
      fc.string({ minLength: 1, unit: "binary" }),
      async (at, junk) => {
        const body = good.body.slice(0, at) + junk + good.body.slice(at);
        expect((await post({ ...good, body })).status).toBe(401);
        expect([400, 401]).toContain((await post({ body })).status);
      },
    );
    await fc.assert(damage, { seed: 1 });
    expect(receive).not.toHaveBeenCalled();
    const junk = fc.asyncProperty(fc.jsonValue(), async (value) => {
      for (const payload of [value, { ...envelope(), event: value }]) {
        const body = JSON.stringify({ encrypt: encrypt(JSON.stringify(payload), APP.encryptKey) });
        expect([400, 401]).toContain((await post(signed(body))).status);
      }
    });
    await fc.assert(junk, { seed: 1 });
  });
});
