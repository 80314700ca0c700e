import { serializeSigned } from "hono/utils/cookie";
import { expect, test } from "vitest";
import { DAY } from "../../../src/support/clock.ts";
import { openDesk } from "../../reasoning/desk.ts";
import { siteOf, TOKEN } from "./site.ts";

const bearer = { authorization: `Bearer ${TOKEN}` };
const cookieOf = (response: Response) => response.headers.get("set-cookie")?.split(";")[0] ?? "";

function open() {
  const desk = openDesk();
  desk.assess({ subject: "a private subject" });
  return { desk, site: siteOf(desk, TOKEN) };
}

test.each(["", "/tasks", "/tasks/t-1", "/chats", "/chats/oc_1", "/elsewhere"])(
  "/cockpit%s shows nothing without the token",
  async (path) => {
    const { desk, site } = open();
    const url = `/cockpit${path}`;
    const closed = siteOf(desk, undefined);
    for (const response of await Promise.all([
      site.request(url),
      site.request(`${url}?token=mistyped-token`),
      site.request(url, { headers: { authorization: "Bearer mistyped-token" } }),
      site.request(url, { method: "POST", body: "token=mistyped-token" }),
      site.request(url, { headers: { cookie: `xiaren_cockpit=${desk.clock.now() + DAY}` } }),
      closed.request(`${url}?token=`),
      closed.request(url, { headers: { authorization: "Bearer undefined" } }),
    ])) {
      expect([response.status, cookieOf(response)]).toEqual([401, ""]);
      expect(await response.text()).not.toMatch(/private subject|mistyped-token/);
    }
  },
);

test("a bearer header opens a page, which is never cached and may load nothing", async () => {
  const response = await open().site.request("/cockpit/tasks", { headers: bearer });
  expect(await response.text()).toContain("a private subject");
  expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'; style-src 'nonce-/);
  expect(response.headers.get("cache-control")).toBe("no-store");
});

test("a token in the address becomes a cookie that is not the token, and that ends in a week or with the token", async () => {
  const { desk, site } = open();
  const response = await site.request(`https://bot.example/cockpit/tasks?token=${TOKEN}&cursor=9`);
  expect([response.status, response.headers.get("location")]).toEqual([303, "/cockpit/tasks?cursor=9"]);
  expect(response.headers.get("set-cookie")).toMatch(/Path=\/cockpit; HttpOnly; Secure; SameSite=Lax/);
  expect(cookieOf(response)).not.toContain("abcdef");
  const visit = async (app = site) =>
    (await app.request("/cockpit", { headers: { cookie: cookieOf(response) } })).status;
  expect([await visit(), await visit(siteOf(desk, "another-token-entirely"))]).toEqual([200, 401]);
  await desk.clock.advance(7 * DAY);
  expect(await visit()).toBe(401);
});

test("signing out ends that cookie and no other, and an earlier version's too", async () => {
  const { desk, site } = open();
  const signIn = async () => cookieOf(await site.request(`/cockpit?token=${TOKEN}`));
  const released = await serializeSigned("xiaren_cockpit", String(desk.clock.now() + DAY), TOKEN);
  const cookies = [await signIn(), await signIn(), released];
  const statuses = () =>
    Promise.all(cookies.map(async (cookie) => (await site.request("/cockpit", { headers: { cookie } })).status));
  const signOut = (cookie: string) => site.request("/cockpit/sign-out", { method: "POST", headers: { cookie } });
  await signOut(cookies[0]);
  expect(await statuses()).toEqual([401, 200, 200]);
  await signOut(released);
  await signOut("xiaren_cockpit=unsigned");
  expect(await statuses()).toEqual([401, 200, 401]);
  expect(desk.db.$client.prepare("select count(*) from sign_outs").pluck().get()).toBe(2);
});

test.each([
  ["GET", "/tasks/t-9", 404],
  ["GET", "/tasks/%E0%A4%A", 404],
  ["GET", "/tasks?cursor=soon", 400],
  ["GET", "/tasks?newer=-1", 400],
  ["GET", "/tasks?from=2026-02-30", 400],
  ["GET", "/tasks?from=2026-02-02&to=2026-02-01", 400],
  ["GET", "/tasks?outcome=fine", 400],
  ["GET", "/tasks?q=&chat=&from=&to=", 200],
  ["GET", "/tasks?cursor=1", 200],
  ["GET", "/tasks?id=t-1", 303],
  ["GET", "/tasks/t-1:7", 404],
  ["GET", "/", 302],
  ["GET", "/tasks/?q=a", 302],
  ["GET", "/chats/", 302],
  ["DELETE", "/tasks/t-1", 404],
])("%s %s is answered with %i", async (method, path, status) => {
  expect((await open().site.request(`/cockpit${path}`, { method, headers: bearer })).status).toBe(status);
});

test("an oversized form is refused", async () => {
  expect((await open().site.request("/cockpit", { method: "POST", body: "x".repeat(300_000) })).status).toBe(413);
});
