import { Composer } from "./composer.ts";
import { button, div, h, span } from "./dom.ts";
import { exampleList } from "./examples.ts";
import { toasts } from "./server-calls.ts";
import { speakerSwitch } from "./speaker.ts";
import { avatar, Timeline } from "./timeline.ts";
import type { Room, Update, Welcome } from "./wire.ts";
import { language, say } from "./wording.ts";

interface Chat {
  tab: HTMLElement;
  pane: HTMLElement;
  unread: HTMLElement;
  timeline: Timeline;
}

const offline = Object.assign(div("offline", say.offline), { hidden: true, role: "alert" });

function chatOf(room: Room, welcome: Welcome, open: (room: Room) => void): Chat {
  const { botName, scripted, notice } = welcome;
  const inGroup = room === "group";
  const name = inGroup ? say.group : `${botName} · ${say.direct}`;
  const about = inGroup ? say.groupAbout : say.directAbout;
  const intro = inGroup
    ? div(
        "intro",
        avatar("bot", botName),
        h("h2", {}, say.welcome),
        h("p", {}, say.welcomeMore),
        div("note", notice[language]),
      )
    : div("note", about);
  const composer = new Composer(room, botName, () => timeline.follow());
  const timeline = new Timeline(welcome, (message) => composer.quote(message), intro);
  const models = Object.assign(span(scripted ? "badge" : "badge real", scripted ? say.scripted : say.real), {
    title: notice[language],
  });
  const unread = h("span", { className: "unread", hidden: true, title: say.unread });
  const label = span("label", span("title", name), span("about", about));
  return {
    tab: button("room", () => open(room), avatar(inGroup ? "group" : "bot", name), label, unread),
    pane: h(
      "main",
      {},
      h("header", {}, h("h2", {}, name), models, inGroup && speakerSwitch),
      timeline.element,
      composer.element,
    ),
    unread,
    timeline,
  };
}

function layOut(welcome: Welcome): Record<Room, Chat> {
  const open = (room: Room): void => {
    for (const [name, { tab, pane }] of Object.entries(chats)) {
      pane.hidden = name !== room;
      tab.ariaCurrent = String(name === room);
    }
    chats[room].unread.hidden = true;
    chats[room].timeline.follow();
  };
  const chats = { group: chatOf("group", welcome, open), direct: chatOf("direct", welcome, open) };
  const cockpit = h("a", { href: welcome.cockpit, target: "_blank", className: "cockpit" }, say.cockpit);
  document.body.replaceChildren(
    h("nav", {}, h("h1", {}, `${welcome.botName} · ${say.sandbox}`), cockpit, chats.group.tab, chats.direct.tab),
    exampleList(welcome.examples, () => open("group")),
    chats.group.pane,
    chats.direct.pane,
    offline,
    toasts,
  );
  open("group");
  return chats;
}

document.documentElement.lang = say.htmlLang;

let chats: Record<Room, Chat> | undefined;
const updates = new EventSource("/updates");
updates.onerror = () => {
  offline.hidden = false;
};
updates.onmessage = ({ data }) => {
  const { welcome, entries }: Update = JSON.parse(data);
  offline.hidden = true;
  if (welcome) chats = layOut(welcome);
  for (const entry of entries) {
    const chat = chats?.[entry.room];
    if (chat?.timeline.show(entry) && chat.pane.hidden && !welcome) chat.unread.hidden = false;
  }
};
