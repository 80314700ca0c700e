import { MINUTE, SECOND } from "../../../support/clock.ts";
import { type ApiRequest, Refusal, type Route } from "../route.ts";
import type { Tenant } from "../tenant.ts";
import type { LocalWiki, WikiPage, WikiSpace } from "../wiki.ts";

const WHOLE_WIKI = ["wiki:wiki:readonly", "wiki:wiki"];
const RATES = { wiki: [100, MINUTE], document: [5, SECOND] } as const;
const EXPORTED_BYTES = 10 * 1024 * 1024;

/** A wiki page's document has a token of its own. */
const documentOf = ({ token, space }: WikiPage): string => (space ? `d${token}` : token);

const memberOf = (id: string): object => ({ member_type: id.startsWith("oc_") ? "openchat" : "openid", member_id: id });

/** The export escapes punctuation that Markdown could misread, also inside words. */
const exported = ({ title, markdown }: WikiPage): string =>
  `# ${title}\n\n${markdown.replace(/(?<=\w)[_.+-](?=\w)/g, "\\$&")}`;

function stretchOf<Item>(all: Item[], query: URLSearchParams): { items: Item[]; paging: object } {
  const [from, size] = [Number(query.get("page_token") ?? 0), Number(query.get("page_size") ?? 20)];
  if (!(size >= 1 && size <= 50 && from >= 0)) throw new Refusal(131002, "param err");
  const has_more = from + size < all.length;
  return {
    items: all.slice(from, from + size),
    paging: { has_more, page_token: has_more ? String(from + size) : undefined },
  };
}

export function wikiRoutes(tenant: Tenant, wiki: LocalWiki): Route[] {
  const isClosed = (page: WikiPage): boolean =>
    page.closedToBot ?? wiki.spaces.get(page.space ?? "")?.closedToBot ?? false;

  function openSpace(id = ""): WikiSpace {
    const space = wiki.spaces.get(id);
    if (!space) throw new Refusal(131005, "space not found");
    if (space.closedToBot) throw new Refusal(131006, "wiki space permission denied");
    return space;
  }

  function open(page: WikiPage | undefined, missing: Refusal, closed: Refusal): WikiPage {
    if (!page) throw missing;
    if (isClosed(page)) throw closed;
    return page;
  }

  function openNode(token: string | null): WikiPage {
    const page = wiki.pages.get(token ?? "");
    const closed = new Refusal(131006, "node permission denied");
    return open(page?.space ? page : undefined, new Refusal(131005, "node not found"), closed);
  }

  const findDocument = (token: string): WikiPage | undefined =>
    [token, token.slice(1)].map((key) => wiki.pages.get(key)).find((page) => page && documentOf(page) === token);

  function permissionsOf({ params, query }: ApiRequest): WikiPage {
    const page = wiki.pages.get(params.token ?? "");
    const found = query.get("type") === (page?.space ? "wiki" : "docx") ? page : undefined;
    return open(found, new Refusal(1063001, "Invalid parameter"), new Refusal(1063002, "Permission denied", 403));
  }

  function nodesOf(pages: WikiPage[]): object[] {
    const parents = new Set([...wiki.pages.values()].map(({ parent }) => parent));
    return pages.map((page) => {
      const origin = wiki.pages.get(page.shortcutTo ?? "") ?? page;
      return {
        space_id: page.space,
        node_token: page.token,
        parent_node_token: page.parent ?? "",
        node_type: page.shortcutTo ? "shortcut" : "origin",
        origin_node_token: origin.token,
        obj_token: documentOf(origin),
        obj_type: origin.type ?? "docx",
        obj_edit_time: String(origin.editedAt),
        has_child: parents.has(page.token),
        title: page.title,
      };
    });
  }

  const get = (name: string, path: string, scopes: string[], handle: Route["handle"]): Route => ({
    name,
    method: "GET",
    path: `/open-apis${path}`,
    scopes,
    handle(request) {
      const [limit, windowMs] = RATES[name.startsWith("document") ? "document" : "wiki"];
      const waitMs = tenant.overLimit(name, limit, windowMs);
      if (!waitMs) return handle(request);
      const headers = { "x-ogw-ratelimit-reset": String(Math.ceil(waitMs / SECOND)) };
      throw new Refusal(99991400, "request trigger frequency limit", 429, headers);
    },
  });

  return [
    get("wiki.node", "/wiki/v2/spaces/get_node", ["wiki:node:read", ...WHOLE_WIKI], ({ query }) => ({
      node: nodesOf([openNode(query.get("token"))])[0],
    })),
    get("wiki.space", "/wiki/v2/spaces/:id", ["wiki:space:read", ...WHOLE_WIKI], ({ params }) => {
      const { id, name, isPublic } = openSpace(params.id);
      return { space: { space_id: id, name, visibility: isPublic ? "public" : "private" } };
    }),
    get("wiki.nodes", "/wiki/v2/spaces/:id/nodes", ["wiki:node:retrieve", ...WHOLE_WIKI], ({ params, query }) => {
      const parent = query.get("parent_node_token") || undefined;
      if (!parent) openSpace(params.id);
      else if (openNode(parent).space !== params.id) throw new Refusal(131005, "node not found");
      const all = [...wiki.pages.values()].filter((page) => page.space === params.id && page.parent === parent);
      const { items, paging } = stretchOf(all, query);
      // What is closed is left out after paging, so a stretch may be empty though more follow.
      return { items: nodesOf(items.filter((page) => !isClosed(page))), ...paging };
    }),
    get("wiki.members", "/wiki/v2/spaces/:id/members", ["wiki:member:retrieve", ...WHOLE_WIKI], ({ params, query }) => {
      const { items, paging } = stretchOf(openSpace(params.id).members, query);
      return { members: items.map(memberOf), ...paging };
    }),
    get("document.get", "/docx/v1/documents/:id", ["docx:document:readonly", "docx:document"], ({ params }) => {
      const missing = new Refusal(1770002, "not found", 404);
      const page = open(findDocument(params.id ?? ""), missing, new Refusal(1770032, "forbidden", 403));
      return { document: { document_id: params.id, title: page.title, revision_id: page.revision } };
    }),
    get("document.markdown", "/docs/v1/content", ["docs:document.content:read"], ({ query }) => {
      const missing = new Refusal(2889914, "doc token not found");
      const page = open(
        findDocument(query.get("doc_token") ?? ""),
        missing,
        new Refusal(2889902, "no permission", 403),
      );
      if (query.get("doc_type") !== (page.type ?? "docx") || query.get("content_type") !== "markdown")
        throw new Refusal(2889904, "invalid param");
      if (Buffer.byteLength(page.markdown) > EXPORTED_BYTES)
        throw new Refusal(2889925, "content size exceed limit", 500);
      return { content: exported(page) };
    }),
    get(
      "permission.members",
      "/drive/v1/permissions/:token/members",
      ["docs:permission.member:retrieve"],
      (request) => {
        const { readers, space } = permissionsOf(request);
        const ofSpace = space ? [{ member_type: "wikispaceid", member_id: space, type: "wiki_space_member" }] : [];
        return { items: readers?.map(memberOf) ?? ofSpace };
      },
    ),
    get("permission.public", "/drive/v2/permissions/:token/public", ["docs:permission.setting:read"], (request) => {
      const { readers, space = "" } = permissionsOf(request);
      const isOpen = !readers && wiki.spaces.get(space)?.isPublic;
      return { permission_public: { link_share_entity: isOpen ? "tenant_readable" : "closed" } };
    }),
    get("user.get", "/contact/v3/users/:id", ["contact:contact.base:readonly"], ({ params: { id = "" } }) => {
      if (!tenant.people.has(id)) throw new Refusal(41050, "no user authority error", 403);
      return { user: { open_id: id } };
    }),
  ];
}
