import { z } from "zod";
import { ok, type Result } from "../../support/result.ts";
import { needsSetup } from "../define-tool.ts";
import type { ToolFailure } from "../tool.ts";
import { type Asking, type Get, lacksScope, listAll } from "./requests.ts";
import { DOCUMENT_WORDING } from "./wording.ts";

/** True or false where the platform could tell, and otherwise what stood in the way. */
export type Proof = Promise<Result<boolean, ToolFailure>>;

/** A person, a chat, a department, a user group or the members of a wiki space. */
export const member = z.object({ member_type: z.string(), member_id: z.string(), type: z.string().optional() });
type Member = z.infer<typeof member>;

type Ids = Promise<Result<string[], ToolFailure>>;

const ROOT_DEPARTMENT = "0";

/** Tries the proofs in turn. If none holds, the first obstacle is the answer. */
export async function anyOf(proofs: (() => Proof)[]): Proof {
  let obstacle: Result<never, ToolFailure> | undefined;
  for (const prove of proofs) {
    const proof = await prove();
    if (!proof.ok) obstacle ??= proof;
    else if (proof.value) return proof;
  }
  return obstacle ?? ok(false);
}

async function overlaps(wanted: string[], find: () => Ids): Proof {
  if (wanted.length === 0) return ok(false);
  const found = await find();
  return found.ok ? ok(found.value.some((id) => wanted.includes(id))) : found;
}

/** Finds out whether the asker is among a list of members. It calls the platform only for the kinds that are listed. */
export class Membership {
  #departments?: Ids;
  #groups?: Ids;

  constructor(
    private readonly get: Get,
    private readonly context: Asking,
  ) {}

  async isAmong(members: Member[]): Proof {
    const { asker, chat } = this.context;
    const idsOf = (type: string): string[] => [
      ...new Set(members.flatMap(({ member_type, member_id }) => (member_type === type ? member_id : []))),
    ];
    if (idsOf("openid").includes(asker) || idsOf("openchat").includes(chat)) return ok(true);
    return anyOf([
      () => overlaps(idsOf("opendepartmentid"), () => (this.#departments ??= this.#findDepartments())),
      () => overlaps(idsOf("groupid"), () => (this.#groups ??= this.#findGroups())),
      ...idsOf("wikispaceid").map((space) => () => this.#isInSpace(space, members)),
      ...idsOf("openchat").map((other) => () => overlaps([asker], () => this.#peopleIn(other))),
    ]);
  }

  /** The asker's own departments and those above them. */
  async #findDepartments(): Ids {
    const { asker, language } = this.context;
    const found = await this.get({
      path: `/contact/v3/users/${encodeURIComponent(asker)}`,
      query: { user_id_type: "open_id", department_id_type: "open_department_id" },
      needs: "directory",
      data: z.object({ user: z.object({ department_ids: z.array(z.string()).optional() }) }),
    });
    if (!found.ok) return found;
    const own = found.value.user.department_ids;
    // Without its scope the field is left out, and the call still succeeds.
    if (!own) return lacksScope("departments", language);
    const all = [...own];
    for (const department of own.filter((id) => id !== ROOT_DEPARTMENT)) {
      const above = await listAll(this.get, {
        path: "/contact/v3/departments/parent",
        query: { department_id: department, department_id_type: "open_department_id", page_size: "50" },
        needs: "directory",
        field: "items",
        item: z.object({ open_department_id: z.string() }).transform((parent) => parent.open_department_id),
      });
      if (above.ok) all.push(...above.value);
      // A department outside the app's contacts range hides only what is above it.
      else if (above.error.kind !== "setup") return above;
    }
    return ok(all);
  }

  #findGroups(): Ids {
    return listAll(this.get, {
      path: "/contact/v3/group/member_belong",
      query: { member_id: this.context.asker, member_id_type: "open_id", page_size: "1000" },
      needs: "userGroups",
      field: "group_list",
      item: z.string(),
    });
  }

  #peopleIn(chat: string): Ids {
    return listAll(this.get, {
      path: `/im/v1/chats/${encodeURIComponent(chat)}/members`,
      query: { member_id_type: "open_id", page_size: "100" },
      needs: "chatMembers",
      field: "items",
      item: z.object({ member_id: z.string() }).transform((person) => person.member_id),
    });
  }

  async #isInSpace(space: string, listed: Member[]): Proof {
    const admits = (type: string): boolean => listed.some((one) => one.member_id === space && one.type === type);
    // A space may part its members into viewers and editors, and its list of members does not say who is which.
    if (!admits("wiki_space_member") && !(admits("wiki_space_viewer") && admits("wiki_space_editor"))) {
      const say = DOCUMENT_WORDING[this.context.language];
      return needsSetup(`${say.partOfSpace} ${say.notProven}`);
    }
    return this.isMemberOf(space);
  }

  async isMemberOf(space: string): Proof {
    const members = await listAll(this.get, {
      path: `/wiki/v2/spaces/${encodeURIComponent(space)}/members`,
      query: { page_size: "50" },
      needs: "spaceMembers",
      field: "members",
      item: member,
    });
    return members.ok ? this.isAmong(members.value.filter((one) => one.member_type !== "wikispaceid")) : members;
  }
}
