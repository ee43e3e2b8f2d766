// The controls for all that an exercise lets a student change: upgrades, replicas, the placement or a rule.
import type { JSX } from "react";
import { MINE, ruleId } from "../../../core/contenders";
import { format } from "../../../core/mainThread";
import type { Exercise, ExerciseFeedback, Scenario, Target } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { change, tryChange } from "../../../state/edit/change";
import { placeBolts } from "../../../state/edit/mine";
import { modeWithoutSteps } from "../../../state/modeActions";
import { allServers } from "../../../state/scenario/ids";
import { labelOf, namesIn } from "../../../state/scenario/names";
import { serverOf } from "../../../state/scenario/placements";
import { keyOf } from "../../../state/selection";
import { QuantityField, SelectField } from "../../../ui/fields";
import { usePaged } from "../../../ui/Paged";
import { RuleEditor } from "../../../ui/rules/RuleEditor";
import { ProgramCheck } from "./ProgramCheck";

const PAGE_SIZE = 8;

interface Props {
  exercise: Exercise;
  feedback: ExerciseFeedback;
  readOnly: boolean;
}

function boltName(scenario: Scenario, app: string, bolt: string): string {
  const names = namesIn(scenario);
  return names.component(app, bolt) + (scenario.apps.length > 1 ? ` of ${names.app(app)}` : "");
}

function Places({ feedback, readOnly }: Props): JSX.Element {
  const scenario = useDocument((state) => state.scenario);
  const { rows, pager } = usePaged(feedback.bolts, PAGE_SIZE, "bolts");
  const servers = allServers(scenario).map(({ id }) => id);
  const options = [
    ["-1", "Not placed"] as const,
    ...allServers(scenario).map((it, at) => [String(at), labelOf(it)] as const),
  ];
  return (
    <fieldset className="stack" aria-label="Your placement">
      <h3>Your placement</h3>
      <div className="fields">
        {rows.map(([[app, bolt], at]) => (
          <SelectField
            key={at}
            label={boltName(scenario, app, bolt)}
            value={String(servers.indexOf(serverOf(scenario.mine ?? {}, app, bolt) as string))}
            options={options}
            disabled={readOnly}
            onChange={(chosen) => placeBolts(app, [bolt], servers[Number(chosen)], MINE)}
          />
        ))}
      </div>
      {pager}
    </fieldset>
  );
}

function Replicas({ most, readOnly }: { most: number; readOnly: boolean }): JSX.Element {
  const scenario = useDocument((state) => state.scenario);
  const bolts = scenario.apps.flatMap(({ id, components }, app) =>
    components.flatMap((bolt, at) => (bolt.kind === "bolt" ? [{ id, bolt, app, at }] : [])),
  );
  const { rows, pager } = usePaged(bolts, PAGE_SIZE, "replicas");
  const counts = Array.from({ length: most }, (_, at) => [String(at + 1), String(at + 1)] as const);
  return (
    <>
      <div className="fields">
        {rows.map(([{ id, bolt, app, at }, index]) => (
          <SelectField
            key={index}
            label={`Replicas of ${boltName(scenario, id, bolt.id)}`}
            value={String(bolt.replicas ?? 1)}
            options={counts}
            disabled={readOnly}
            onChange={(count) =>
              tryChange(
                "Change the replicas",
                ({ apps }) =>
                  void Object.assign(apps[app]?.components[at] ?? {}, { replicas: Number(count) }),
                { lossesIntended: true },
              )
            }
          />
        ))}
      </div>
      {pager}
    </>
  );
}

/** Finds the link, site or server whose capacity an upgrade changes, and the name of that field. */
function capacityOf(
  scenario: Scenario,
  target: Target,
  wayBack: boolean,
): { element: Record<string, unknown>; field: string } {
  const found = (element: object | undefined, field: string) => ({
    element: (element ?? {}) as Record<string, unknown>,
    field,
  });
  if (target.kind === "link") return found(scenario.links[target.index], wayBack ? "reverse_bps" : "bps");
  const isTarget = ({ id }: { id: string }): boolean => id === target.id;
  if (target.kind === "site") return found(scenario.sites.find(isTarget), "lan_bps");
  return found(allServers(scenario).find(isTarget), "cycles_per_s");
}

function Upgrades({ feedback: { upgrades, spent, budget }, readOnly }: Props): JSX.Element {
  const scenario = useDocument((state) => state.scenario);
  const selection = useDocument(({ view }) => view.selection).map(keyOf);
  const selected = upgrades.filter(({ target }) => selection.includes(keyOf(target)));
  const isLong = upgrades.length > PAGE_SIZE;
  const { rows, pager } = usePaged(
    isLong && selected.length > 0 ? selected : upgrades,
    PAGE_SIZE,
    "upgrades",
  );
  return (
    <fieldset className="stack" aria-label="Upgrades">
      <div className="exercise-head">
        <h3>Upgrades</h3>
        <span className={spent > budget ? "badge danger" : "badge"}>
          Spent {format(spent, "plain", 6)} of {format(budget, "plain", 6)}
        </span>
      </div>
      {isLong && <small>Select a link or server on the network to find it here.</small>}
      <div className="fields">
        {rows.map(([{ target, way_back, name, unit, given, price, cost }]) => {
          const { element, field } = capacityOf(scenario, target, way_back);
          const rate = `${format(price, "plain", 6)} for ${format(1e9, unit)}`;
          return (
            <QuantityField
              key={keyOf(target) + field}
              label={name}
              unit={unit}
              min={given}
              disabled={readOnly}
              value={element[field] as number}
              hint={cost > 0 ? `Costs ${format(cost, "plain", 6)}, at ${rate}` : rate}
              onCommit={(value) =>
                change("Upgrade", (edited) => {
                  capacityOf(edited, target, way_back).element[field] = value;
                })
              }
            />
          );
        })}
      </div>
      {pager}
    </fieldset>
  );
}

function OwnRule({ readOnly }: Props): JSX.Element {
  const rule = useDocument(({ scenario }) => scenario.rules?.[0]);
  if (readOnly) {
    const scope = rule?.scope === "application" ? "for a whole application" : "bolt by bolt";
    return (
      <p className="rule-written">
        {rule ? (
          <>
            The score, {scope}: <code>{rule.formula}</code>
          </>
        ) : (
          "No rule was written."
        )}
      </p>
    );
  }
  return (
    <RuleEditor
      key={JSON.stringify(rule)}
      rule={rule ?? { name: "My rule", formula: "delay", scope: "bolt" }}
      onRun={(it) =>
        tryChange("Change the rule", (scenario) => {
          scenario.rules = [it];
          return { contender: ruleId(it.name), mode: modeWithoutSteps() };
        })
      }
    />
  );
}

export function WorkControls(props: Props): JSX.Element | null {
  const { placed_by, most_replicas, goals } = props.exercise;
  if (goals.every(({ aim }) => aim.kind === "predict")) return null;
  return (
    <>
      {props.feedback.upgrades.length > 0 && <Upgrades {...props} />}
      {most_replicas !== undefined && <Replicas most={most_replicas} readOnly={props.readOnly} />}
      {placed_by === "student" && <Places {...props} />}
      {placed_by === "rule" && <OwnRule {...props} />}
      {placed_by === "program" && <ProgramCheck feedback={props.feedback} />}
    </>
  );
}
