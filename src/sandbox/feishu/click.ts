import { z } from "zod";
import { parseJson } from "../../support/json.ts";
import { type Card, componentsOf } from "./card.ts";
import { checkedCard } from "./card-rules.ts";
import type { Courier } from "./delivery.ts";
import { isStreaming } from "./reader.ts";
import { personIds } from "./saying.ts";
import { ALICE, APP, type CardState, type Tenant } from "./tenant.ts";

export interface Click {
  /** An open id; Alice by default. */
  by?: string;
  /** What is typed into the form's inputs, by their names, or a string for its only input. */
  form?: Record<string, string> | string;
}

export interface ClickResult {
  toast?: { type: string; content: string };
  /** The code that Feishu shows the person when the callback fails. */
  error?: number;
}

const callbackAnswer = z.strictObject({
  toast: z.object({ type: z.enum(["info", "success", "error", "warning"]), content: z.string() }).optional(),
  card: z.object({ type: z.literal("raw"), data: z.unknown() }).optional(),
});

/** Throws where the Feishu client would send nothing. */
function actionOf(card: Card, label: string, typed: Click["form"], tenant: Tenant): object {
  const found = [...componentsOf(card.body?.elements)].find(
    ({ element }) => element.tag === "button" && element.text?.content === label && !element.disabled,
  );
  if (!found) throw new Error(`The card has no button "${label}".`);
  const { name, behaviors, value: legacyValue, form_action_type: formAction } = found.element;
  const value = behaviors?.find(({ type }) => type === "callback")?.value ?? legacyValue;
  if (formAction !== "submit") {
    if (value === undefined) throw new Error(`The button "${label}" has no callback.`);
    return { tag: "button", name, value };
  }
  const inputs = [...componentsOf(found.containers[0]?.elements)].filter(({ element }) => element.tag === "input");
  const entries = inputs.map(({ element: { name = "", required, max_length } }) => {
    const text = (typeof typed === "string" ? typed : typed?.[name]) ?? "";
    if (required && !text) throw new Error(`The field "${name}" is required.`);
    return [name, text.slice(0, max_length)];
  });
  const carried = tenant.switches.submitCarriesValue ? value : undefined;
  return { tag: "button", name, value: carried, form_value: Object.fromEntries(entries) };
}

function applyAnswer(body: string, state: CardState, tenant: Tenant): ClickResult {
  const json = parseJson(body);
  const answer = json.ok ? callbackAnswer.safeParse(json.value).data : undefined;
  if (!answer) return { error: 200672 };
  if (answer.card && !isStreaming(state, tenant.clock.now())) {
    try {
      state.json = checkedCard(answer.card.data, tenant);
    } catch {
      return { error: (answer.card.data as Card | undefined)?.schema === "2.0" ? 200673 : 200830 };
    }
  }
  return { toast: answer.toast };
}

/** Sends `card.action.trigger`, which Feishu never tries twice. */
export async function click(
  messageId: string,
  label: string,
  { by = ALICE, form }: Click,
  tenant: Tenant,
  courier: Courier,
): Promise<ClickResult> {
  const { card: state, chatId, recalled } = tenant.message(messageId);
  if (!state || recalled) throw new Error(`The message ${messageId} shows no card.`);
  const envelope = courier.envelope("card.action.trigger", {
    operator: { tenant_key: APP.tenantKey, ...personIds(by) },
    token: tenant.newId("c-"),
    action: actionOf(state.json, label, form, tenant),
    host: "im_message",
    context: { open_message_id: messageId, open_chat_id: chatId },
  });
  const clicked = state.json;
  state.interactions++;
  const answer = await courier.once(envelope);
  state.interactions--;
  // An update that overtakes the answer is undone. CardKit refuses such a write, so this befalls only a patch.
  state.json = clicked;
  if (typeof answer === "string") return { error: answer === "timeout" ? 200341 : 200342 };
  if (answer.status !== 200) return { error: 200671 };
  const result = applyAnswer(answer.body, state, tenant);
  tenant.changes.announce();
  return result;
}
