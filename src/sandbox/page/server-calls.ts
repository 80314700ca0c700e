import { div } from "./dom.ts";
import { isColleague } from "./speaker.ts";
import { language, say } from "./wording.ts";

const TOAST_MS = 4000;

export const toasts = Object.assign(div("toasts"), { role: "status" });

export function toast(type: string, text: string): void {
  const shown = div(`toast ${type}`, text);
  toasts.append(shown);
  setTimeout(() => shown.remove(), TOAST_MS);
}

/** Shows a failure as a toast, and then resolves to undefined. */
export async function post<Reply = object>(
  action: string,
  fields: Record<string, string | File | File[] | undefined>,
): Promise<Reply | undefined> {
  const body = new FormData();
  for (const [name, values] of Object.entries({ ...fields, language, colleague: isColleague() ? "yes" : undefined }))
    for (const value of [values].flat()) if (value) body.append(name, value);
  try {
    const response = await fetch(`/actions/${action}`, { method: "POST", body });
    const reply = await response.json();
    if (response.ok) return reply;
    toast("error", reply.error.message);
  } catch {
    toast("error", say.offline);
  }
  return undefined;
}
