import { type Clock, SECOND } from "../../support/clock.ts";

export interface WikiSpace {
  id: string;
  name: string;
  /** Open ids of people and groups. Everyone in the organisation may read a public space. */
  members: string[];
  isPublic?: boolean;
  closedToBot?: boolean;
}

/** A page of a wiki space, or without `space` a document of its own. */
export interface WikiPage {
  token: string;
  title: string;
  markdown: string;
  space?: string;
  parent?: string;
  /** `docx` unless it is given. */
  type?: string;
  /** The page that this is a shortcut to. */
  shortcutTo?: string;
  /** Who may read it, in place of its space's members. */
  readers?: string[];
  closedToBot?: boolean;
  revision: number;
  /** In seconds. */
  editedAt: number;
}

/** The tenant's wikis and documents. Delete from `pages` to delete a page. */
export class LocalWiki {
  readonly spaces = new Map<string, WikiSpace>();
  readonly pages = new Map<string, WikiPage>();

  constructor(private readonly clock: Clock) {}

  /** Returns its link. */
  addSpace(space: WikiSpace): string {
    this.spaces.set(space.id, space);
    return `https://example.feishu.cn/wiki/space/${space.id}`;
  }

  /** Adds the page or edits it, and returns its link. */
  write(page: Partial<WikiPage> & Pick<WikiPage, "token">): string {
    const before = this.pages.get(page.token);
    const [revision, editedAt] = [(before?.revision ?? 0) + 1, Math.floor(this.clock.now() / SECOND)];
    const written = { title: "", markdown: "", ...before, ...page, revision, editedAt };
    this.pages.set(page.token, written);
    return `https://example.feishu.cn/${written.space ? "wiki" : "docx"}/${page.token}`;
  }
}
