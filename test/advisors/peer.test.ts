import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Roster } from "../../src/advisors/roster.ts";
import { MINUTE, SECOND } from "../../src/support/clock.ts";
import { refuses, type Script, says, stalls } from "../models/vendors.ts";
import { VirtualClock } from "../support/clock.ts";
import { startLender, TOKEN } from "../surfaces/peer/lender.ts";
import { describeTransport, eventually, question, recorder } from "./contract.ts";
import { must, rosterOf } from "./shipped.ts";

const signal = new AbortController().signal;
const transportTo = (link: string) =>
  must(rosterOf({ XIAREN_PEERS: link }))
    .advisors()
    .slice(-1)[0].connection;
const peerIn = async (roster: Roster, mode = "standard") =>
  (await roster.availability("en", mode)).find(({ transport }) => transport === "peer");

async function lend(...options: Parameters<typeof startLender>) {
  const lender = await startLender(...options);
  onTestFinished(lender.close);
  return lender;
}

describeTransport("peer", async () => {
  const { vendors, link, clock, budget, close } = await startLender();
  const script = (both: Script) => Object.assign(vendors.scripts, { ark: both, dashscope: both });
  let ticking: ReturnType<typeof setInterval> | undefined;
  return {
    transport: transportTo(link),
    answers: (text) => script(says(text)),
    stalls() {
      script(stalls("开头"));
      // Progress is reported on the lender's clock.
      ticking = setInterval(() => clock.advance(100), 10);
    },
    heard: () => JSON.stringify(vendors.calls.at(-1)?.body.messages ?? []),
    stopped: () => vendors.calls[0].closed,
    failures: {
      unreachable: close,
      overloaded: () => script(refuses(503, {})),
      rate_limited: () => script(refuses(429, {})),
      unavailable: () => Object.assign(budget, { left: false }),
    },
    close() {
      clearInterval(ticking);
      close();
    },
  };
});

describe("the handshake", () => {
  it("lists a peer after the declared advisors, and never its token", async () => {
    const { link, url } = await lend();
    const listed = await must(rosterOf({ XIAREN_PEERS: link })).availability("zh", "standard");
    const id = `peer-127-0-0-1-${new URL(url).port}`;
    expect(listed.at(-1)).toMatchObject({ id, transport: "peer", status: "available" });
    expect(listed.at(-1)?.capabilities).toEqual([
      "independent_reasoning",
      "code_review",
      "architecture_review",
      "security_review",
    ]);
    expect(JSON.stringify(listed)).not.toContain(TOKEN);
  });

  it("says when the token is wrong", async () => {
    const { link } = await lend();
    const peer = await peerIn(must(rosterOf({ XIAREN_PEERS: link.replace("peer-", "other-") })));
    expect(peer).toMatchObject({ status: "unavailable", reason: expect.stringContaining("XIAREN_PEER_TOKEN") });
  });

  it("is repeated on the clock until stopped", async () => {
    const lender = await lend();
    const [clock, running] = [new VirtualClock(), new AbortController()];
    const roster = must(rosterOf({ XIAREN_PEERS: lender.link }, { clock }));
    const becomes = (status: string) =>
      eventually(() => expect(roster.advisors().at(-1)?.presence.status).toBe(status));
    roster.start(running.signal);
    await becomes("present");
    lender.budget.left = false;
    await clock.advance(MINUTE);
    await becomes("unavailable");
    lender.budget.left = true;
    await clock.advance(10 * SECOND);
    await becomes("present");
    lender.close();
    await clock.advance(MINUTE);
    await becomes("unavailable");
    running.abort();
    expect(clock.pending).toBe(0);
  });

  it("leaves out an instance that offers no review, and distrusts what is no instance", async () => {
    const answering = (body: string) =>
      must(rosterOf({ XIAREN_PEERS: `http://${TOKEN}@a.example` }, { fetch: async () => new Response(body) }));
    expect(await peerIn(answering('{"features":[],"capabilities":[]}'))).toBeUndefined();
    expect(await peerIn(answering("<p>Welcome"))).toMatchObject({ status: "unavailable" });
    expect(await peerIn(answering("x".repeat(4 << 20)))).toMatchObject({
      reason: expect.stringContaining("too large"),
    });
  });

  it.each([{ XIAREN_MODE: "offline" }, { XIAREN_DISABLE: "peer-a-example" }])(
    "is never made with %j",
    async (setting) => {
      const fetch = vi.fn();
      const roster = must(rosterOf({ XIAREN_PEERS: `http://${TOKEN}@a.example`, ...setting }, { fetch }));
      roster.start(signal, setting.XIAREN_MODE);
      expect(await peerIn(roster, setting.XIAREN_MODE)).toMatchObject({ status: "disabled" });
      expect(fetch).not.toHaveBeenCalled();
    },
  );
});

describe("a consultation", () => {
  it("learns who answered, costs the asker nothing, and stays with that advisor across restarts", async () => {
    const { vendors, link, restart } = await lend();
    vendors.scripts.ark = refuses(500, {});
    const { listener, spends } = recorder();
    const first = must(await transportTo(link).open().ask(question("q/1", "问"), listener, signal));
    expect(first).toMatchObject({ questionId: "q/1", text: "from dashscope", provider: "dashscope" });
    expect(spends).toEqual([
      { provider: "dashscope", model: "qwen4-max", inputTokens: 1000, outputTokens: 200, yuan: 0 },
    ]);
    restart();
    await transportTo(link)
      .open(first.resume)
      .ask(question("q/2", "再问", [{ question: "问", answer: first.text }]), listener, signal);
    expect(vendors.calls.map(({ vendor }) => vendor)).toEqual(["ark", "dashscope", "dashscope"]);
  });

  it("may be sent again when the peer has restarted in the middle of it", async () => {
    const { vendors, link, restart } = await lend();
    vendors.scripts.ark = stalls();
    const conversation = transportTo(link).open();
    const asking = conversation.ask(question("q-1", "问"), recorder().listener, signal);
    await eventually(() => expect(vendors.calls).toHaveLength(1));
    restart();
    expect(await asking).toMatchObject({ error: { kind: "unreachable" } });
    vendors.scripts.ark = says("答");
    expect(await conversation.ask(question("q-1", "问"), recorder().listener, signal)).toMatchObject({
      value: { text: "答" },
    });
  });

  it("shortens earlier turns to fit, but never the question", async () => {
    const { vendors, link } = await lend();
    const text = "问".repeat(50_000);
    const ask = (asked: ReturnType<typeof question>) =>
      transportTo(link).open().ask(asked, recorder().listener, signal);
    expect((await ask(question("q-1", text, [{ question: "先问", answer: "答".repeat(300_000) }]))).ok).toBe(true);
    expect(vendors.calls[0].body.messages).toMatchObject([
      { content: "先问" },
      { content: expect.stringMatching(/答…$/) },
      { content: text },
    ]);
    expect(await ask(question("q-2", text + text))).toMatchObject({ error: { kind: "too_large" } });
  });
});
