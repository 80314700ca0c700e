import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ALICE, BOB } from "../../../src/sandbox/feishu/local-feishu.ts";
import { LINK, SPACE } from "../../knowledge/support.ts";
import { launchBrowser } from "../../support/browser.ts";
import { drafted, json, using } from "../../support/scripts.ts";
import { bothRuntimes, CHATS, startBusyBot } from "./busy-bot.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const MARKUP = "<img src=x><script>window.ran=1</script>";
const scheduling = using("schedule", { kind: "reminder", text: "写周报", cron: "0 17 * * 5" }, () => drafted("好的。"));
const draft = (call) => (call.prompt.includes("提醒我") ? scheduling(call) : drafted("好的。"));

describe.each(bothRuntimes())("on %s", { timeout: 300_000 }, (_name, runtime) => {
  test("a chat's page has its own policy, notes, schedules, knowledge and tasks, and no other chat's", async () => {
    const { visit, ask, feishu, request } = await startBusyBot(runtime, {
      tasks: 28,
      parts: { draft, asked: json({ asked: true }) },
      environment: { XIAREN_OWNERS: ALICE },
    });
    const chat = CHATS[0].id;
    feishu.wiki.addSpace({ id: SPACE, name: "团队手册", members: [ALICE] });
    feishu.wiki.write({ token: "leave", title: "请假", markdown: "年假每年 12 天。", space: SPACE });
    await ask({ chat, text: "/config threshold 0.7" });
    await ask({ chat, text: `/remember 生产库是 PG15 ${MARKUP}`, from: BOB });
    await ask({ chat, text: "每周五下午五点提醒我写周报" });
    await ask({ chat, text: `/knowledge add ${LINK}` }, ({ text }) => /同步完成|Synced/.test(text));
    await ask({ chat: "oc_quiet", text: "/remember 这里没人提问" });

    const { page, problems, card } = await visit(browser, { locale: "en-GB", viewport: { width: 320, height: 640 } });
    const textOf = (title: string) => card(title).innerText();
    await page.getByRole("link", { name: "Chats" }).click();
    await page.getByRole("heading", { name: "Chats" }).waitFor();
    expect(await page.locator(".tasks li").count()).toBe(CHATS.length);
    expect(await page.locator(".tasks li").first().innerText()).toMatch(/后端研发\s+Tasks: 5/);
    await page.getByRole("link", { name: "后端研发" }).click();
    expect(await textOf("Policy")).toMatch(
      /Mode\s+standard\s+Threshold\s+0\.7 set for this chat\s+Second opinion\s+on\s+Ins/,
    );
    expect(await textOf("Notes")).toMatch(/生产库是 PG15 <img src=x><script>.*Bob/s);
    expect(await textOf("Schedules")).toMatch(/Reminder: 写周报.*Next: Fri \S+ 17:00\s+Alice/s);
    expect(await textOf("Knowledge sources")).toMatch(/团队手册\s+wiki space\s+1 page\s+synced 20/);
    expect(await page.locator(".outcomes").innerText()).toMatch(/all 5\s+answered 5/);
    const measure = () => [document.querySelectorAll("img, script").length, document.documentElement.scrollWidth];
    expect([await page.evaluate(measure), problems]).toEqual([[0, 320], []]);

    await page.goto(`/cockpit/chats/${CHATS[1].id}`);
    expect(await page.locator(".empty").count()).toBe(3);
    expect(await page.locator("main").innerText()).not.toMatch(/set for this chat|PG15|周报|团队手册/);
    expect(await (await request("/cockpit/chats/oc_quiet")).text()).toContain("这里没人提问");
    for (const id of ["oc_nowhere", "a%20b"]) expect((await request(`/cockpit/chats/${id}`)).status).toBe(404);
  });
});
