import type { Child } from "hono/jsx";
import type { ApiCallee } from "../../models/callees.ts";
import { type Availability, isOff } from "../../reasoning/availability.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import type { Policy } from "../../settings/policy.ts";
import type { Language } from "../../support/language.ts";
import { findCallee, type Role } from "../../vocabulary/calls.ts";
import { type Troubles, troubleOf } from "../trouble.ts";
import { TROUBLE_WORDING } from "../trouble-wording.ts";
import { FaultReport } from "./fault.tsx";
import { HEALTH_WORDING } from "./health-wording.ts";
import { Badge, Card, type Element, Empty } from "./layout.tsx";
import type { Reading } from "./reading.ts";
import { AVAILABILITY_TONES, type Tone } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

export interface HealthProps extends Troubles {
  advisors: Availability[];
  callees: ApiCallee[];
  policy: Policy;
  language: Language;
  reading: Reading;
}

const Entry = (props: { title: string; name?: string; tone: Tone; state: string; children?: Child }): Element => (
  <li>
    <div class="heading">
      <b>{props.title}</b>
      <Badge tone={props.tone}>{props.state}</Badge>
    </div>
    {props.name && <code class="soft">{props.name}</code>}
    {props.children}
  </li>
);

function Advisor({ advisor, ...props }: HealthProps & { advisor: Availability }): Element {
  const { id, title, transport, status, reason } = advisor;
  const { language, reading } = props;
  const trouble = troubleOf(advisor, props, reading);
  const callee = findCallee(props.callees, { role: "advisor", name: id });
  return (
    <Entry
      title={title}
      name={`${id} · ${transport}`}
      tone={trouble && status === "available" ? "bad" : AVAILABILITY_TONES[status]}
      state={trouble?.state ?? REASONING_WORDING[language].availability[status]}
    >
      {trouble && <FaultReport fault={trouble.fault} callee={callee} transport={transport} reading={reading} />}
      <p class="soft">{trouble?.outlook ?? reason}</p>
    </Entry>
  );
}

export function Advisors(props: HealthProps): Element {
  const { advisors, language } = props;
  const text = COCKPIT_WORDING[language];
  const list = (shown: Availability[]): Element => (
    <ul class="advisors">
      {shown.map((advisor) => (
        <Advisor {...props} advisor={advisor} />
      ))}
    </ul>
  );
  const off = advisors.filter(isOff);
  const on = advisors.filter((advisor) => !isOff(advisor));
  return (
    <Card title={text.advisors}>
      {advisors.length === 0 && <Empty>{text.noAdvisors}</Empty>}
      {on.length > 0 && list(on)}
      {off.length > 0 && (
        <details open={on.length === 0}>
          <summary>{text.switchedOff(off.length)}</summary>
          {list(off)}
        </details>
      )}
    </Card>
  );
}

/** The usual choice, and each stand-by whose last call failed. */
function entriesOf(
  role: Exclude<Role, "advisor">,
  { callees, faults, policy, language, reading }: HealthProps,
): Element[] {
  const say = HEALTH_WORDING[language];
  const title = say.roles[role];
  const isUnused = role === "second_model" && (!policy.secondOpinion || policy.mode === "fast" || policy.mode === "ci");
  const own = callees.filter((callee) => callee.role === role);
  if (own.length === 0)
    return [<Entry title={title} tone={role === "assistant" ? "bad" : "idle"} state={say.notSetUp} />];
  return own.flatMap((callee, place) => {
    const { name } = callee;
    const fault = findCallee(faults, callee);
    if (fault) {
      return (
        <Entry
          title={place === 0 ? title : say.standBy(title)}
          name={name}
          tone="bad"
          state={TROUBLE_WORDING[language].lastCallFailed}
        >
          <FaultReport fault={fault} callee={callee} reading={reading} />
        </Entry>
      );
    }
    if (place > 0) return [];
    return <Entry title={title} name={name} tone={isUnused ? "idle" : "good"} state={isUnused ? say.off : say.ready} />;
  });
}

export const OwnModels = (props: HealthProps): Element => (
  <Card title={HEALTH_WORDING[props.language].ownModels}>
    <ul class="advisors">
      {(["assistant", "second_model", "search"] as const).flatMap((role) => entriesOf(role, props))}
    </ul>
  </Card>
);
