import { CONSULTING_SHARE, type Purpose, personalBudget, reachedLimit } from "../../settings/budget.ts";
import type { Policy } from "../../settings/policy.ts";
import type { Outlay, Usage } from "../../store/shared-spend.ts";
import type { Language } from "../../support/language.ts";
import { yuan } from "../../support/text.ts";
import { Track } from "./charts.tsx";
import { Badge, Card, type Element } from "./layout.tsx";
import { SPEND_WORDING } from "./spend-wording.ts";
import type { Tone } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

interface Props {
  outlay: Outlay;
  today: Usage;
  policy: Policy;
  language: Language;
}

/** By the rule that the calls themselves go by. */
function stateOf({ outlay, policy, language }: Props): { tone: Tone; name: string; sentences: string[] } {
  const say = SPEND_WORDING[language];
  const stops = (total: number, purpose: Purpose): boolean => reachedLimit(policy, { total }, purpose) !== undefined;
  const peopleStopped = (purpose: Purpose): number =>
    outlay.people.filter((user) => reachedLimit(policy, { total: 0, user }, purpose)).length;
  if (stops(outlay.spent, "answering")) {
    return { tone: "bad", name: say.answeringStopped, sentences: [say.nobodyAnswers, say.remedy] };
  }
  const unanswered = peopleStopped("answering");
  const refused = unanswered > 0 ? [say.peopleNotAnswered(unanswered)] : [];
  if (stops(outlay.spent, "consulting")) {
    return { tone: "warn", name: say.consultingStopped, sentences: [say.nobodyConsults, ...refused, say.remedy] };
  }
  const unadvised = peopleStopped("consulting") - unanswered;
  const some = [...refused, ...(unadvised > 0 ? [say.peopleNotConsulting(unadvised)] : [])];
  if (some.length > 0) return { tone: "warn", name: say.stoppedForSome, sentences: [...some, say.remedy] };
  if (stops(outlay.spent + outlay.held, "consulting"))
    return { tone: "warn", name: say.waiting, sentences: [say.allHeld] };
  return { tone: "good", name: say.running, sentences: [] };
}

export function Budget(props: Props): Element {
  const { outlay, today, policy, language } = props;
  const [say, text] = [SPEND_WORDING[language], COCKPIT_WORDING[language]];
  const { tone, name, sentences } = stateOf(props);
  const limit = policy.dailyBudgetYuan;
  const figures = [
    [say.spent, outlay.spent],
    [say.held, outlay.held],
    [say.limit, limit],
    [say.consultingStopsAt, limit * CONSULTING_SHARE],
    [say.eachPerson, personalBudget(policy)],
  ] as const;
  const segments = [
    { value: outlay.spent, tone },
    { value: outlay.held, tone: "idle" as const },
  ];
  return (
    <Card title={say.budget} aside={<Badge tone={tone}>{name}</Badge>}>
      <Track segments={segments} scale={Math.max(limit, outlay.spent + outlay.held)} />
      <ul class="figures">
        {figures.map(([label, amount]) => (
          <li>
            <span class="soft">{label}</span>
            <b>{yuan(amount)}</b>
          </li>
        ))}
      </ul>
      {sentences.length > 0 && (
        <div class={`notice ${tone}`}>
          {sentences.map((sentence) => (
            <p>{sentence}</p>
          ))}
        </div>
      )}
      {today.unpricedCalls > 0 && <p class="soft">{text.unpriced(today.unpricedCalls) + say.uncounted}</p>}
      {today.estimatedCalls > 0 && <p class="soft">{text.estimated(today.estimatedCalls)}</p>}
    </Card>
  );
}
