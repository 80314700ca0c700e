/** A page or passage that a tool returned, and that an answer may cite. */
export interface Source {
  /** One line, never empty. */
  title: string;
  /** As `webUrl` accepts it. */
  url: string;
  /** When it was published, if that is known. */
  date?: string;
  text: string;
  /** It is a page of the chat's own wiki. */
  isKnowledge?: true;
}

export const SOURCE_CHARACTERS = { title: 120, url: 600, text: 800 } as const;

/** A source has one number throughout its task. */
export interface NumberedSource extends Source {
  number: number;
  /** A page of the wiki behind the answer that this task goes on from. */
  isAdopted?: true;
}

/** An http or https address with no user name or password in it. */
export function webUrl(address: string, base?: URL): URL | undefined {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** `[2] Release notes (2026-01-31)` */
export const headingOf = ({ number, title, date }: NumberedSource): string =>
  `[${number}] ${title}${date ? ` (${date})` : ""}`;
