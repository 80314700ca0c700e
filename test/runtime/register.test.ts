// The QR flow at Feishu's and Lark's own addresses, all of them answered in process by the local Feishu.
import { expect, it, onTestFinished, vi } from "vitest";
import { scan } from "../../src/cli/setup/register.ts";
import { APP, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { standIns } from "./rig.ts";

async function begin(domain: string, registration = {}) {
  const { feishu } = await standIns();
  Object.assign(feishu.registration, registration);
  const write = vi.spyOn(console, "log").mockReturnValue();
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    write.mockRestore();
  });
  const [hosts, said] = [[], []];
  const session = {
    dialogue: { say: (text) => said.push(text), warn() {} },
    fetch(url, init) {
      hosts.push(new URL(url).host);
      return feishu.fetch(url, init);
    },
    signal: stop.signal,
    stopIfInterrupted() {},
  };
  const scanned = scan(session, domain);
  await vi.waitUntil(() => said.length > 0, 10_000);
  return { feishu, hosts, said, scanned, link: write.mock.calls[0][0] };
}

it.each(["lark", "https://open.larksuite.com/"])("for %s begins on Feishu and ends on Lark", async (domain) => {
  const { feishu, hosts, scanned, link } = await begin(domain);
  expect(link).toMatch(/^https:\/\/open\.larksuite\.com\/page\/cli\?user_code=\w+&.*addons=/);
  expect(await feishu.registration.scan(link.replace("/cli", "/launcher"))).toBe("link expired");
  expect(await feishu.registration.scan(link, BOB)).toBe("approved");
  expect((await scanned).value).toEqual({ appId: APP.id, secret: APP.secret, domain: "lark", scanner: BOB });
  expect([hosts[0], hosts.at(-1)]).toEqual(["accounts.feishu.cn", "accounts.larksuite.com"]);
  expect(feishu.calls[0].body.request_user_info).toBe("open_id tenant_brand");
});

it("for Feishu stays there", async () => {
  const { feishu, hosts, scanned, link } = await begin("feishu");
  expect(link).toMatch(/^https:\/\/open\.feishu\.cn\/page\/launcher\?/);
  await feishu.registration.scan(link);
  expect((await scanned).value.domain).toBe("feishu");
  expect(new Set(hosts)).toEqual(new Set(["accounts.feishu.cn"]));
});

it.each(["expire_in", "expires_in"])("reads the code's lifetime from %s", async (lifetimeField) => {
  const { said } = await begin("lark", { lifetimeField, lifetimeSeconds: 3600 });
  expect(said[0]).toContain("within 60 minutes");
});
