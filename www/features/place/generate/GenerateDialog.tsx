// The dialog that generates a random scenario, or a random workload for the network that is open.

import exampleNames from "virtual:examples/names";
import { Dices } from "lucide-react";
import { type JSX, useState } from "react";
import { diagnosticsOf } from "../../../core/errors";
import { callOnMainThread, catalogue } from "../../../core/mainThread";
import type { Diagnostic, Recipe, Unit } from "../../../core/types";
import { openDocument, useDocument } from "../../../state/document";
import { changeTo, offerUndo } from "../../../state/edit/change";
import { savedPlacements } from "../../../state/edit/losses";
import { modeWithoutSteps } from "../../../state/modeActions";
import { Button } from "../../../ui/Button";
import { Diagnostics } from "../../../ui/Diagnostics";
import { closeDialog, Dialog } from "../../../ui/Dialog";
import { fieldName } from "../../../ui/fieldNames";
import { CheckField, QuantityField, SelectField } from "../../../ui/fields";
import { useOwnWorker } from "../../../ui/useAsync";
import { counted, listed } from "../../../ui/words";

type NumberKey = { [Key in keyof Recipe]: Recipe[Key] extends number ? Key : never }[keyof Recipe];

/** The fields of a recipe that are ranges, with their units. Each gets a field for its lower and its upper end. */
const RANGES = [
  ["tuples_per_s", "tuples_per_s"],
  ["tuple_bytes", "bytes"],
  ["cycles_per_tuple", "cycles"],
] as const;

/** With `onOpenNetwork`, the dialog starts with the open network chosen. */
export default function GenerateDialog({ onOpenNetwork = false }: { onOpenNetwork?: boolean }): JSX.Element {
  const open = useDocument(({ scenario }) => scenario);
  const [recipe, setRecipe] = useState<Recipe>(() => ({
    ...catalogue.recipe,
    ...(onOpenNetwork && { topology: "given", model: open.model, apps: 20 }),
    seed: callOnMainThread("fresh_seed", null),
  }));
  const [faults, setFaults] = useState<Diagnostic[]>();
  const [busy, setBusy] = useState(false);
  // An example's notes and slides describe its applications, so by default they go with them. A person's own stay.
  const [keepsNotes, setKeepsNotes] = useState(() => exampleNames.every((name) => name !== open.name));
  // Only putting a workload on the open network needs the full module.
  const firstWorker = useOwnWorker("first");
  const fullWorker = useOwnWorker("full");
  const hasSlides = useDocument(({ attachments }) => attachments.slides !== undefined);
  const dropsStory = Boolean(open.notes) && !keepsNotes;
  const replaced = [
    ...(open.apps.length > 0 ? [counted(open.apps.length, "application")] : []),
    ...savedPlacements(open).map(([name]) => `the placement ${name}`),
    ...(dropsStory ? ["the notes"] : []),
    ...(dropsStory && hasSlides ? ["the slides"] : []),
  ];
  const usesOpenNetwork = recipe.topology === "given";
  const changeRecipe = (part: Partial<Recipe>): void => setRecipe({ ...recipe, ...part });
  // A field without a unit is a count or a seed, which the core takes as a 32-bit integer.
  const numberField = (key: NonNullable<NumberKey>, unit?: Unit): JSX.Element => (
    <QuantityField
      label={fieldName(key)}
      unit={unit ?? "plain"}
      whole={!unit}
      max={unit ? undefined : 2 ** 32 - 1}
      value={recipe[key]}
      onCommit={(value) => changeRecipe({ [key]: value })}
    />
  );

  const generate = async (): Promise<void> => {
    setBusy(true);
    try {
      if (usesOpenNetwork) {
        const scenario = await fullWorker.call("equip", { network: open, recipe });
        // The slider must not hide a part of the new workload.
        const whatIf = { ...useDocument.getState().view.whatIf, apps: undefined };
        changeTo(
          "Generate a workload",
          { ...scenario, notes: keepsNotes ? scenario.notes : undefined },
          { selection: [], app: undefined, mode: modeWithoutSteps(), whatIf },
          { lossesIntended: true, attachments: dropsStory ? { slides: undefined } : {} },
        );
        if (replaced.length > 0) offerUndo(`The new workload has replaced ${listed(replaced, 6)}.`);
      } else {
        openDocument({ scenario: await firstWorker.call("generate", recipe) }, { label: "Generate" });
      }
      closeDialog();
    } catch (error) {
      setFaults(diagnosticsOf(error));
    }
    setBusy(false);
  };

  return (
    <Dialog
      title="Generate a scenario"
      actions={
        <Button tone="primary" disabled={busy} onClick={() => void generate()}>
          Generate
        </Button>
      }
    >
      <p className="muted">
        {usesOpenNetwork
          ? "The workload's rates are scaled to this network's links. Servers are added if there are none."
          : "The defaults are the paper's setting. The same seed always gives the same scenario."}
      </p>
      {usesOpenNetwork && replaced.length > 0 && (
        <p className="notice warn">It replaces {listed(replaced, 6)}.</p>
      )}
      {usesOpenNetwork && open.notes && (
        <CheckField label="Keep the notes" checked={keepsNotes} onChange={setKeepsNotes} />
      )}
      <div className="fields">
        <SelectField
          label="Network"
          value={recipe.topology}
          options={[
            ["waxman", "Waxman"],
            ["sparse_waxman", "Waxman, sparse"],
            ["barabasi_albert", "Barabási–Albert"],
            ["given", "The one that is open"],
          ]}
          onChange={(topology) => changeRecipe({ topology })}
        />
        <div className="row end">
          {numberField("seed")}
          <Button
            icon={Dices}
            repeats
            label="Another seed"
            onClick={() => changeRecipe({ seed: callOnMainThread("fresh_seed", null) })}
          />
        </div>
        {!usesOpenNetwork && numberField("sites")}
        {!usesOpenNetwork && numberField("link_bps", "bps")}
        {numberField("servers_per_site")}
        {numberField("apps")}
        {numberField("selectivity", "plain")}
        <SelectField
          label="Streams merge"
          value={recipe.shape}
          options={[
            ["late", "late"],
            ["first", "at the first bolt"],
            ["random", "at random bolts"],
          ]}
          onChange={(shape) => changeRecipe({ shape })}
        />
        {RANGES.flatMap(([key, unit]) =>
          ([0, 1] as const).map((end) => (
            <QuantityField
              key={key + end}
              label={fieldName(`${key}[${end}]`)}
              unit={unit}
              value={recipe[key][end]}
              onCommit={(value) => changeRecipe({ [key]: recipe[key].with(end, value) })}
            />
          )),
        )}
      </div>
      {faults && (
        <div role="alert">
          <Diagnostics diagnostics={faults} />
        </div>
      )}
    </Dialog>
  );
}
