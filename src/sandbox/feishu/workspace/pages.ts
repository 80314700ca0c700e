// What a link to a document or a task opens.
import { html, raw } from "hono/html";
import { BEIJING, localTime } from "../../../support/time-zone.ts";
import type { Route } from "../route.ts";
import type { Tenant } from "../tenant.ts";
import type { Element, Kind, StoredBlock } from "./blocks.ts";
import type { MadeDocument } from "./documents.ts";
import type { MadeTask } from "./tasks.ts";

type Markup = ReturnType<typeof html>;

const STYLE = `:root{color-scheme:light dark}body{font:16px/1.7 system-ui,sans-serif;max-width:46rem;margin:2rem auto;padding:0 1rem}
small{opacity:.7}table{border-collapse:collapse;margin:1em 0}td{border:1px solid #8886;padding:.3em .8em}td p{margin:0}
tr:first-child{font-weight:600}pre{background:#8882;padding:1em;overflow:auto}p{white-space:pre-wrap}
blockquote{border-left:3px solid #8886;margin:0;padding-left:1em}.item{display:list-item;margin-left:1.5em}
.ordered{list-style:decimal}:not(.ordered)+.ordered,.ordered:first-child{counter-set:list-item 1}.todo{list-style:none}`;

const TAGS: Partial<Record<Kind, string>> = { code: "pre", quote_container: "blockquote", table_cell: "td" };

const tagged = (tag: string, inner: unknown): Markup => html`${raw(`<${tag}>`)}${inner}${raw(`</${tag}>`)}`;

function wordsOf({ text_run: { content, text_element_style: style = {} } }: Element): Markup {
  const tags = [style.bold && "b", style.italic && "i", style.strikethrough && "s", style.inline_code && "code"];
  const words = tags.reduce((inner, tag) => (tag ? tagged(tag, inner) : inner), html`${content}`);
  const address = decodeURIComponent(style.link?.url ?? "");
  return /^https?:\/\//.test(address) ? html`<a href="${address}" rel="noreferrer">${words}</a>` : words;
}

function markupOf({ kind, elements = [], style, property, children }: StoredBlock): Markup {
  const inner = [...elements.map(wordsOf), ...children.map(markupOf)];
  if (kind === "divider") return html`<hr>`;
  if (property) {
    const { row_size: length, column_size: width } = property;
    const rows = Array.from({ length }, (_, row) => tagged("tr", inner.slice(row * width, (row + 1) * width)));
    return tagged("table", rows);
  }
  if (kind === "todo") return html`<div class="item todo">${style?.done ? "☑" : "☐"} ${inner}</div>`;
  if (kind === "bullet" || kind === "ordered") return html`<div class="item ${kind}">${inner}</div>`;
  return tagged(TAGS[kind] ?? (kind.startsWith("heading") ? `h${kind.at(-1)}` : "p"), inner);
}

const NOTICE = "沙盒里的替身，不在真正的飞书里 · A stand-in in the sandbox, not in the real Feishu";

const page = (title: string, facts: string[], body: unknown): string =>
  String(html`<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${raw(STYLE)}</style><small>${NOTICE}</small><h1>${title}</h1>
${facts.map((fact) => html`<div><small>${fact}</small></div>`)}<main>${body}</main>`);

const ROLES: Record<string, string> = {
  full_access: "可管理 · Manages",
  edit: "可编辑 · Edits",
  view: "可阅读 · Reads",
  assignee: "负责人 · Assignee",
  follower: "关注人 · Follower",
};

const roleOf = (tenant: Tenant, id: string, role: string): string =>
  `${ROLES[role]}: ${tenant.nameOf(id) ?? (tenant.chats.has(id) ? "群里的人 · The group" : id)}`;

export function documentPage(tenant: Tenant, { title, access, blocks }: MadeDocument): string {
  const roles = [...access].map(([id, role]) => roleOf(tenant, id, role));
  return page(title, roles, blocks.map(markupOf));
}

function taskPage(tenant: Tenant, { summary, description, members, due }: MadeTask): string {
  const time = due && (due.allDay ? localTime(due.at, BEIJING).slice(0, 10) : `${localTime(due.at, BEIJING)} (UTC+8)`);
  const facts = [...members.map(({ id, role }) => roleOf(tenant, id, role)), ...(time ? [`截止 · Due: ${time}`] : [])];
  return page(summary, facts, tagged("p", description));
}

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'",
};

export function pageRoutes(
  tenant: Tenant,
  documents: Map<string, MadeDocument>,
  tasks: Map<string, MadeTask>,
): Route[] {
  const route = <Item>(
    folder: string,
    items: Map<string, Item>,
    draw: (tenant: Tenant, item: Item) => string,
  ): Route => ({
    name: `${folder}.page`,
    method: "GET",
    path: `/${folder}/:id`,
    open: true,
    handle({ params }) {
      const item = items.get(params.id ?? "");
      const markup = item ? draw(tenant, item) : page("没有找到 · Not found", [], "");
      return new Response(markup, { status: item ? 200 : 404, headers: HEADERS });
    },
  });
  return [route("docx", documents, documentPage), route("todo", tasks, taskPage)];
}
