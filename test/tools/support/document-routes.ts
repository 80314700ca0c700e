import { Refusal, type Route } from "../../../src/sandbox/feishu/local-feishu.ts";

export interface Tab {
  title: string;
  /** Absent for a tab that is a base. A date is `{ days, shown }`, and a formula `{ formula, result }`. */
  values?: unknown[][];
  merges?: object[];
}

export interface BaseTable {
  name: string;
  /** Each field's type, by its name. */
  fields: Record<string, number>;
  records: object[];
}

export interface Shared {
  type: "docx" | "wiki" | "sheet" | "bitable";
  /** Ids of people, chats, departments and user groups, and `wiki_space_…` for the members of the wiki space. */
  members?: string[];
  /** Collaborators of a wiki page but not of the pages under it. */
  pageMembers?: string[];
  /** The document lets only its editors or managers see who collaborates. */
  hidesMembers?: boolean;
  link?: string;
  hiddenFromBot?: boolean;
  content?: string;
  node?: object;
  tabs?: Tab[];
  tables?: BaseTable[];
  /** A base with advanced permissions. */
  advanced?: boolean;
}

export interface Organisation {
  /** The people in the app's contacts range, each with their departments and user groups. */
  people: Record<string, string[]>;
  /** Each department's parent. */
  parents: Record<string, string>;
  /** The members of the chats that the bot is in. */
  chats: Record<string, string[]>;
  /** The members of the one wiki space; absent if the bot is not among them. */
  space?: string[];
}

const SPACE = "7000000000000000001";
const MEMBER_TYPES = { ou: "openid", oc: "openchat", od: "opendepartmentid", og: "groupid" };

const memberOf = (id: string, withType = false) =>
  id.startsWith("wiki_space")
    ? { member_type: "wikispaceid", member_id: SPACE, type: withType ? id : undefined }
    : { member_type: MEMBER_TYPES[id.slice(0, 2)], member_id: id };

export function pageOf(field: string, all: unknown[], query: URLSearchParams, largest: number) {
  const [from, size] = [Number(query.get("page_token")), Number(query.get("page_size") ?? 20)];
  if (size > largest) throw new Refusal(40011, "page size is invalid");
  const has_more = from + size < all.length;
  return { [field]: all.slice(from, from + size), has_more, page_token: has_more ? String(from + size) : undefined };
}

/** Feishu's document, wiki, permission and directory calls, with their documented scopes and refusals. */
export function documentRoutes(
  shared: Record<string, Shared>,
  organisation: Organisation,
  grants: (scope: string) => boolean,
): Route[] {
  function unitsOf(person: string, prefix: string) {
    if (!organisation.people[person]) throw new Refusal(41050, "no user authority error", 403);
    return organisation.people[person].filter((id) => id.startsWith(prefix));
  }

  function above(department: string): string[] {
    const parent = organisation.parents[department];
    return parent ? [parent, ...above(parent)] : [];
  }

  function open(token: string, type: string, missing: Refusal, forbidden: Refusal) {
    if (shared[token]?.type !== type) throw missing;
    if (shared[token].hiddenFromBot) throw forbidden;
    return shared[token];
  }

  function permissionsOf({ params, query }) {
    if (!query.has("type")) throw new Refusal(99992402, "field validation failed");
    const missing = new Refusal(1063001, "Invalid parameter");
    return open(params.token, query.get("type"), missing, new Refusal(1063002, "Permission denied", 403));
  }

  function membersOf(request) {
    const { members, pageMembers, hidesMembers } = permissionsOf(request);
    if (hidesMembers) throw new Refusal(1063004, "User has no share permission", 403);
    return (request.query.get("perm_type") === "single_page" ? pageMembers : members) ?? [];
  }

  const get = (name: string, path: string, scopes: string[], handle: Route["handle"]): Route => ({
    name,
    method: "GET",
    path: `/open-apis${path}`,
    scopes,
    handle,
  });

  return [
    get("doc.content", "/docx/v1/documents/:id/raw_content", ["docx:document:readonly"], ({ params }) => {
      const missing = new Refusal(1770002, "not found", 404);
      return { content: open(params.id, "docx", missing, new Refusal(1770032, "forbidden", 403)).content };
    }),
    get("doc.node", "/wiki/v2/spaces/get_node", ["wiki:node:read"], ({ query }) => {
      const forbidden = new Refusal(131006, "permission denied");
      return { node: open(query.get("token"), "wiki", new Refusal(131005, "not found"), forbidden).node };
    }),
    get("doc.members", "/drive/v1/permissions/:token/members", ["docs:permission.member:retrieve"], (request) => ({
      items: membersOf(request).map((id) => ({
        ...memberOf(id, request.query.get("fields") === "type"),
        perm: "view",
      })),
    })),
    get("doc.public", "/drive/v2/permissions/:token/public", ["docs:permission.setting:read"], (request) => ({
      permission_public: { link_share_entity: permissionsOf(request).link ?? "closed" },
    })),
    get("user.get", "/contact/v3/users/:id", ["contact:contact.base:readonly"], ({ params }) => {
      const departments = unitsOf(params.id, "od");
      const department_ids = grants("contact:user.department:readonly") ? departments : undefined;
      return { user: { open_id: params.id, department_ids } };
    }),
    get("department.parents", "/contact/v3/departments/parent", ["contact:contact.base:readonly"], ({ query }) => {
      const parents = above(query.get("department_id")).map((id) => ({ open_department_id: id }));
      return pageOf("items", parents, query, 50);
    }),
    get("user.groups", "/contact/v3/group/member_belong", ["contact:group:readonly"], ({ query }) =>
      pageOf("group_list", unitsOf(query.get("member_id"), "og"), query, 1000),
    ),
    get("space.members", `/wiki/v2/spaces/${SPACE}/members`, ["wiki:member:retrieve"], ({ query }) => {
      if (!organisation.space) throw new Refusal(131006, "wiki space permission denied");
      return pageOf(
        "members",
        organisation.space.map((id) => ({ ...memberOf(id), member_role: "member" })),
        query,
        50,
      );
    }),
    get("chat.members", "/im/v1/chats/:id/members", ["im:chat.members:read"], ({ params, query }) => {
      const people = organisation.chats[params.id];
      if (!people) throw new Refusal(232011, "Operator can NOT be out of the chat.");
      return pageOf(
        "items",
        people.map((member_id) => ({ member_id })),
        query,
        100,
      );
    }),
  ];
}
