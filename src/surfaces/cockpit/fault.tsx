import type { ApiCallee } from "../../models/callees.ts";
import type { LastFault } from "../../store/shared.ts";
import { type FaultKind, isSetupFault } from "../../vocabulary/calls.ts";
import { causeOf } from "../trouble.ts";
import { TROUBLE_WORDING } from "../trouble-wording.ts";
import { HEALTH_WORDING } from "./health-wording.ts";
import type { Element } from "./layout.tsx";
import { pathOf } from "./paths.ts";
import type { Reading } from "./reading.ts";

interface Props {
  fault: LastFault;
  /** Absent for an advisor that is not reached over an API. */
  callee: ApiCallee | undefined;
  transport?: string;
  reading: Reading;
}

/** Their usual remedy is another model, which a search provider need not have. */
const BLAMES_THE_MODEL: FaultKind[] = ["unknown_model", "bad_request", "incomplete", "too_large"];

function remedyOf({ fault: { kind, name }, callee, transport, reading: { language } }: Props): string {
  const say = HEALTH_WORDING[language];
  if (transport === "peer") return say.checkPeer;
  if (transport === "cli") return say.runByHand;
  if (transport === "web") return kind === "needs_human" ? say.logIn(name) : say.lookAtSite(name);
  if (!callee || kind === "needs_human") return say.runDoctor;
  const isOfSearch = callee.role === "search" && BLAMES_THE_MODEL.includes(kind);
  const usual = isOfSearch ? say.searchRemedy(callee) : say.remedies[kind](callee);
  return isSetupFault(kind) && callee.remedy ? `${callee.remedy[language]} ${usual}` : usual;
}

/** What went wrong in the last call, when, in which task, and what to do about it. */
export function FaultReport(props: Props): Element {
  const { detail, at, task, inARow } = props.fault;
  const { language } = props.reading;
  const say = HEALTH_WORDING[language];
  return (
    <div class="fault">
      <b>{causeOf(props.fault, language)}</b>
      {detail && <code>{detail}</code>}
      <p class="facts soft">
        <time datetime={new Date(at).toISOString()}>{props.reading.time(at)}</time>
        {inARow > 1 && <span>{TROUBLE_WORDING[language].inARow(inARow)}</span>}
        {task && <a href={pathOf(task)}>{say.openTask}</a>}
      </p>
      <p>{say.remedy + remedyOf(props)}</p>
    </div>
  );
}
