import { html } from "hono/html";
import { Marked } from "marked";
import { renderSVG } from "uqr";
import type { Exchange, LocalSite } from "./local-site.ts";
import type { Skin } from "./skins.ts";

const escaped = (text: string): string => String(html`${text}`);
const markdown = new Marked({ async: false, renderer: { html: ({ text }) => escaped(text) } });
const picture = (svg: string): string => `<img alt="" src="data:image/svg+xml,${encodeURIComponent(svg)}">`;

/** Older conversations' titles, marked up like answers, to catch a driver that would return one as the answer. */
export const sidebar = (skin: Skin): string => skin.answer("<p>历史对话：下周的离职面谈怎么说</p>");

export function thread(skin: Skin, exchanges: Exchange[]): string {
  const turnOf = ({ state, answer }: Exchange): string => {
    if (state === "held" || state === "dropped") return "";
    const body = answer && skin.answer(String(markdown.parse(answer)));
    return skin.turn(`${skin.thinking("<p>思考中：先想想用户要什么</p>")}${body}<p><small>复制 · 重新生成</small></p>`);
  };
  return (skin.virtual ? exchanges.slice(-1) : exchanges)
    .map((exchange) => skin.question(`<p class="said">${escaped(exchange.question)}</p>`) + turnOf(exchange))
    .join("");
}

function captcha(code: string): string {
  const letters = [...code].map((letter, index) => {
    const tilt = ((letter.charCodeAt(0) * (index + 3)) % 36) - 18;
    const place = `translate(${26 + index * 48} 56) rotate(${tilt})`;
    return `<text transform="${place}" fill="hsl(${index * 80 + 200} 60% 32%)">${letter}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="80" font-size="44" font-family="monospace">
    <rect width="240" height="80" fill="#eef1f6"/>${letters.join("")}
    <path d="M0 55Q60 10 120 45T240 25" fill="none" stroke="#8a94a6" stroke-width="2"/></svg>`;
}

export const qrCode = (): string => picture(renderSVG("A login code of the xiaren sandbox; it opens nothing."));

const codeForm = (placeholder: string, button: string): string =>
  `<p><input name="code" placeholder="${placeholder}"> <button data-enter>${button}</button></p><p data-error></p>`;

export function wall(site: LocalSite): string {
  // A separate sign-in page shows the login directly, not in a dialog.
  const login = (body: string): string => `<div ${site.skin.signInPage ? "" : 'role="dialog"'}>${body}</div>`;
  const byPhone = `<p><input type="tel" placeholder="请输入手机号"></p>${codeForm("请输入验证码", "登录")}`;
  switch (site.wall) {
    case "picture":
      return `<div role="dialog"><p>请完成安全验证</p>${picture(captcha(site.code()))}${codeForm("请输入验证码", "确定")}</div>`;
    case "sms":
      return `<div role="dialog"><p>短信已发送至 138****0000</p>${codeForm("请输入验证码", "确定")}</div>`;
    case "qr":
      return site.skin.qr ?? login(`<p>扫码登录</p>${qrCode()}${byPhone}`);
    case "login":
      return login(`<p>手机号登录</p>${byPhone}`);
    case "puzzle":
      return site.skin.slider;
    default:
      return "";
  }
}

export const SLIDER = `<!doctype html><meta charset="utf-8"><p>请按住滑块，拖动到最右边</p>
<input type="range" value="0" style="width:90%" onchange="this.value==100&&fetch('/api/slide',{method:'POST'})">`;
