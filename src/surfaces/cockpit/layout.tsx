import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Language } from "../../support/language.ts";
import { CHATS_WORDING } from "./chats-wording.ts";
import { CHATS, ROOT, TASKS } from "./paths.ts";
import { STYLE } from "./style.ts";
import { TASKS_STYLE } from "./tasks-style.ts";
import type { Tone } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

export type Element = JSX.Element;

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="22" height="22" viewBox="0 0 24 24" fill="none" stroke-linecap="round" aria-hidden="true"><path d="M17 6a8 8 0 1 0-2 13.5" stroke="#f0653c" stroke-width="6"/><path d="m16 19 5-3m-5 3 5 2" stroke="#f0653c" stroke-width="3"/><path d="M15.5 5h.01" stroke="#fff" stroke-width="2"/></svg>`;

export function Layout(props: {
  title: string;
  language: Language;
  url: URL;
  nonce: string | undefined;
  signedIn: boolean;
  children: Child;
}): Element {
  const { language, url, signedIn } = props;
  const text = COCKPIT_WORDING[language];
  const translated = new URLSearchParams(url.search);
  translated.delete("token");
  translated.set("lang", language === "zh" ? "en" : "zh");
  const tab = (path: string, name: string, current: boolean): Element => (
    <a href={path} aria-current={current ? "page" : undefined}>
      {name}
    </a>
  );
  return (
    <>
      {raw("<!doctype html>")}
      <html lang={text.htmlLang}>
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${props.title} · ${text.name}`}</title>
          <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(LOGO)}`} />
          <style nonce={props.nonce}>{raw(STYLE + TASKS_STYLE)}</style>
        </head>
        <body>
          <header class="top">
            <nav>
              <a class="brand" href={ROOT} aria-label={text.name}>
                {raw(LOGO)}
                <span>{text.name}</span>
              </a>
              {signedIn && tab(ROOT, text.overview, url.pathname === ROOT)}
              {signedIn && tab(TASKS, text.tasks, url.pathname.startsWith(TASKS))}
              {signedIn && tab(CHATS, CHATS_WORDING[language].chats, url.pathname.startsWith(CHATS))}
              <a class="end" href={`?${translated}`}>
                {text.otherLanguage}
              </a>
              {signedIn && (
                <form method="post" action={`${ROOT}/sign-out`}>
                  <button type="submit">{text.signOut}</button>
                </form>
              )}
            </nav>
          </header>
          <main>{props.children}</main>
        </body>
      </html>
    </>
  );
}

export const Card = (props: { title: string; hint?: string; aside?: Child; children: Child }): Element => (
  <section class="card">
    <header>
      <div class="heading">
        <h2>{props.title}</h2>
        {props.aside}
      </div>
      {props.hint && <p class="soft">{props.hint}</p>}
    </header>
    {props.children}
  </section>
);

export const Badge = ({ tone, children }: { tone: Tone; children: Child }): Element => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const Empty = ({ children }: { children: Child }): Element => <p class="empty">{children}</p>;

export const Notices = ({ texts }: { texts: string[] }): Element => (
  <>
    {texts.map((text) => (
      <p class="notice warn">{text}</p>
    ))}
  </>
);
