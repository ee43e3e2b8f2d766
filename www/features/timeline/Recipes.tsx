// Seeded generators of events. The scenario keeps a recipe, and not the events that it stands for.
import { Dices, Sparkles, Trash2 } from "lucide-react";
import type { JSX } from "react";
import { callHere } from "../../core/here";
import type { EventRecipe, EventRecipeKind, Scenario, Unit } from "../../core/types";
import { Button } from "../../ui/Button";
import { QuantityField, SeedField } from "../../ui/fields";
import { IdSelect } from "../../ui/IdSelect";
import { Menu } from "../../ui/Menu";
import { showError } from "../../ui/toasts";
import { addRecipe, changeTimeline, EMPTY_DAY, travellersIn, writeOut } from "./edits";

type Figure = [key: "every_s" | "lasts_s" | "low" | "high" | "peak_s" | "noise", label: string, unit: Unit];

const FAILURES: Figure[] = [
  ["every_s", "Mean time between failures", "duration"],
  ["lasts_s", "Mean time to repair", "duration"],
];

const KINDS: Record<EventRecipeKind, [name: string, Figure[]]> = {
  daily: [
    "A daily load curve",
    [
      ["low", "Trough, ×", "plain"],
      ["high", "Peak, ×", "plain"],
      ["peak_s", "Time of the peak", "duration"],
      ["every_s", "A step every", "duration"],
      ["noise", "Noise, ±", "percent"],
    ],
  ],
  arrivals: [
    "Random arrivals",
    [
      ["lasts_s", "Mean lifetime", "duration"],
      ["every_s", "Mean time away", "duration"],
    ],
  ],
  server_failures: ["Servers that fail", FAILURES],
  site_failures: ["Sites that fail", FAILURES],
  link_failures: ["Links that fail", FAILURES],
  travel: ["A spout that travels", [["every_s", "A move every", "duration"]]],
};

export function GenerateMenu({ scenario }: { scenario: Scenario }): JSX.Element {
  const kinds = (Object.keys(KINDS) as EventRecipeKind[]).filter(
    (it) => it !== "travel" || scenario.apps.length > 0,
  );
  return (
    <Menu
      icon={Sparkles}
      items={kinds.map((it) => [KINDS[it][0], () => void addRecipe(it).catch(showError)])}
    >
      Generate
    </Menu>
  );
}

function RecipeCard({
  recipe,
  index,
  scenario,
}: {
  recipe: EventRecipe;
  index: number;
  scenario: Scenario;
}): JSX.Element {
  const [name, figures] = KINDS[recipe.kind];
  const set = (fields: Partial<EventRecipe>): void =>
    changeTimeline("Change a recipe", ({ recipes }) => Object.assign(recipes?.[index] ?? {}, fields));
  const remove = (): void => changeTimeline("Remove a recipe", ({ recipes }) => recipes?.splice(index, 1));
  const limits: Partial<Record<Figure[0], { min?: number; max?: number }>> = {
    low: { max: recipe.high },
    high: { min: recipe.low },
    peak_s: { max: EMPTY_DAY.duration_s },
    noise: { max: 1 },
  };
  const keyOf = ({ app, component }: Partial<EventRecipe>): string => JSON.stringify({ app, component });
  return (
    <section className="stack timeline-recipe" aria-label={name}>
      <div className="row">
        <h3 className="grow">{name}</h3>
        <Button
          icon={Dices}
          tone="quiet"
          repeats
          label="Another seed"
          onClick={() => set({ seed: callHere("fresh_seed", null) })}
        />
        <Button icon={Trash2} tone="quiet" label="Remove the recipe" onClick={remove} />
      </div>
      <div className="fields">
        {recipe.kind === "travel" && (
          <IdSelect
            label="Who travels"
            none="choose…"
            value={keyOf(recipe)}
            choices={travellersIn(scenario).map((it) => [keyOf(it), `${it.component} of ${it.app}`])}
            onChange={(key) => key && set(JSON.parse(key))}
          />
        )}
        {figures.map(([key, label, unit]) => (
          <QuantityField
            key={key}
            label={label}
            unit={unit}
            {...limits[key]}
            above={key === "every_s" || key === "lasts_s"}
            value={recipe[key]}
            onCommit={(value) => set({ [key]: value })}
          />
        ))}
        <SeedField value={recipe.seed ?? 0} onCommit={(seed) => set({ seed })} />
      </div>
    </section>
  );
}

export function Recipes({ recipes, scenario }: { recipes: EventRecipe[]; scenario: Scenario }): JSX.Element {
  return (
    <>
      {[...recipes.entries()].map(([index, recipe]) => (
        <RecipeCard key={index} {...{ recipe, index, scenario }} />
      ))}
      {recipes.length > 0 && (
        <Button onClick={() => void writeOut().catch(showError)}>Write them out, to edit each event</Button>
      )}
    </>
  );
}
