import type { AdvisorEntry, Catalogue } from "./schema.ts";

/** A sentence for each reference that the catalogue does not resolve. */
export function unresolved({ providers, models, advisors, sites, search }: Catalogue): string[] {
  const providerProblem = (who: string, id: string): string[] =>
    providers.some((provider) => provider.id === id)
      ? []
      : [`${who} names the provider ${id}, which the catalogue lacks. Add it under providers, or correct the name.`];
  const modelProblem = (who: string, provider: string, id: string | undefined): string[] =>
    id === undefined || models.some((model) => model.id === id && model.provider === provider)
      ? []
      : [
          `${who} names the model ${id}, which the catalogue lacks for ${provider}. Add it under models, with its price.`,
        ];
  const transportProblem = ({ id, transport, command }: AdvisorEntry): string[] => {
    if (transport === "cli" && !command) return [`Advisor ${id} has no command. Add one with its executable.`];
    const lacksSite = transport === "web" && !sites.some((site) => site.id === id);
    return lacksSite ? [`Advisor ${id} has no site. Add one under sites, with the same id.`] : [];
  };
  return [
    ...providers.flatMap(({ id, fast_model, second_model, image_model, speech_model }) =>
      [fast_model, second_model, image_model, speech_model].flatMap((model) =>
        modelProblem(`Provider ${id}`, id, model),
      ),
    ),
    ...models.flatMap((model) => providerProblem(`Model ${model.id}`, model.provider)),
    ...search.flatMap(({ id, provider }) => (provider ? providerProblem(`Search ${id}`, provider) : [])),
    ...advisors.flatMap((advisor) => [
      ...providerProblem(`Advisor ${advisor.id}`, advisor.provider),
      ...modelProblem(`Advisor ${advisor.id}`, advisor.provider, advisor.model),
      ...transportProblem(advisor),
    ]),
  ];
}
