import { sidebar } from "./markup.ts";
import type { Skin } from "./skins.ts";

const STYLE = `
body { margin: 0; display: flex; height: 100vh; font: 15px/1.6 sans-serif }
#side { width: 220px; padding: 16px; background: #f3f4f6 }
#app { flex: 1; display: flex; flex-direction: column; padding: 16px; min-width: 0 }
#thread { flex: 1; overflow: auto }
.said { white-space: pre-wrap; background: #e8f0ff; padding: 8px }
#box > * { box-sizing: border-box; width: 100%; height: 72px; overflow: auto; border: 1px solid #bbb; white-space: pre-wrap }
#control > * { display: inline-block; padding: 6px 16px; cursor: pointer }
#wall:not(:empty) { position: fixed; inset: 0; display: grid; place-items: center; background: #0006 }
#wall > * { background: white; padding: 20px; border: 0 }
#wall img { width: 240px }
#wall iframe { height: 280px }`;

/** Like the real sites, the page fills in some time after it loads, and redraws the conversation as an answer grows. */
const SCRIPT = `
const part = (id) => document.getElementById(id);
const drawn = {};
let chat = location.pathname.startsWith(site.conversations) ? location.pathname.slice(site.conversations.length) : "";
if (site.historyQuery && !location.search.includes(site.historyQuery)) chat = "";
let loaded = false, wantsLogin = location.pathname === site.signInPage, state = {};

async function call(path, body) {
  const token = site.storage && JSON.parse(localStorage.getItem(site.storage) ?? "{}").value;
  const response = await fetch("/api/" + path, { method: "POST", body: JSON.stringify({ chat, token: token ?? undefined, ...body }) });
  return response.json();
}
function draw(id, html) {
  if (drawn[id] !== html) part(id).innerHTML = drawn[id] = html;
}
async function refresh() {
  const asked = chat;
  state = await call("state", { fresh: !loaded });
  loaded = true;
  if (asked !== chat) return;
  if (site.storage) localStorage.setItem(site.storage, JSON.stringify({ value: state.session ?? null }));
  const atSignIn = location.pathname === site.signInPage;
  if (site.signInPage && atSignIn === Boolean(state.session)) return location.assign(atSignIn ? site.home : site.signInPage);
  draw("wall", state.session || wantsLogin ? state.wall : "");
  if (atSignIn) return;
  draw("account", state.session ? "" : "<button>登录</button>");
  draw("thread", state.thread);
  draw("box", state.input);
  draw("control", state.control);
}
async function send() {
  const box = part("box").firstElementChild;
  const property = box.tagName === "TEXTAREA" ? "value" : "innerText";
  const question = box[property].trim();
  wantsLogin = !state.session;
  if (!question || wantsLogin || state.deaf || state.writing) return;
  box[property] = "";
  chat = (await call("ask", { question })).chat;
  history.replaceState(null, "", site.conversations + chat);
}
part("account").onclick = () => (wantsLogin = true);
part("control").onclick = () => (state.writing ? call("stop") : send());
part("box").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  send();
};
part("wall").onclick = async (event) => {
  if (!event.target.matches("[data-enter]")) return;
  const { right } = await call("code", { code: part("wall").querySelector("[name=code]").value });
  if (!right) part("wall").querySelector("[data-error]").textContent = "验证码错误";
};
async function poll() {
  await refresh().catch(() => {});
  setTimeout(poll, 60);
}
setTimeout(poll, wantsLogin ? 300 : 0);`;

export function page(skin: Skin): string {
  const { home, conversations, historyQuery, signInPage, credential } = skin;
  const site = JSON.stringify({ home, conversations, historyQuery, signInPage, ...credential });
  return `<!doctype html><meta charset="utf-8"><title>${skin.title}（本地模拟）</title><style>${STYLE}</style>
<div id="side"><b>${skin.title}</b>（本地模拟，回答来自脚本）<div id="account"></div>${sidebar(skin)}</div>
<div id="app"><div id="thread"></div><div id="box"></div><div id="control"></div></div><div id="wall"></div>
<script>const site = ${site};${SCRIPT}</script>`;
}
