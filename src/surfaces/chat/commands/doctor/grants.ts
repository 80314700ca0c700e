import { z } from "zod";
import type { FeishuSettings } from "../../../../settings/settings.ts";
import { SCOPES, type Scope } from "./permissions.ts";

export const GRANTED = 1;

export const SCOPES_PATH = "/open-apis/application/v6/scopes";

export const scopeListing = z.object({
  scopes: z.array(z.object({ scope_name: z.string(), grant_status: z.number(), scope_type: z.string().nullish() })),
});

export interface Grant extends Scope {
  /** The granted scope that covers it: itself, or a wider one. */
  held?: string;
  /** Asked for, and not yet approved. */
  isPending: boolean;
}

/** How each scope that the bot uses stands in the app's listing. */
export function grantsIn({ scopes }: z.infer<typeof scopeListing>): Grant[] {
  // A scope that is granted for acting as a user does nothing for the bot.
  const listed = scopes.filter(({ scope_type }) => scope_type !== "user");
  const granted = new Set(listed.filter((item) => item.grant_status === GRANTED).map((item) => item.scope_name));
  return SCOPES.map((wanted) => {
    const held = [wanted.scope, ...(wanted.or ?? [])].find((name) => granted.has(name));
    return { ...wanted, held, isPending: !held && listed.some((item) => item.scope_name === wanted.scope) };
  });
}

export const consoleOf = ({ baseUrl, appId }: FeishuSettings): string => `${baseUrl}/app/${appId}`;

export const grantLink = (feishu: FeishuSettings, scopes: string[]): string =>
  `${consoleOf(feishu)}/auth?q=${scopes.join(",")}`;
