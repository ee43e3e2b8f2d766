// The table of marks, with a row for each hand-in and a column for each goal.
import { X } from "lucide-react";
import type { JSX } from "react";
import type { MarkRow, MarkSheet } from "../../../core/types";
import { Button } from "../../../ui/Button";
import { showError, toast } from "../../../ui/toasts";
import { openHandIn } from "./handIns";
import { type HandIn, removeFromTable } from "./store";

export interface Marks {
  sheet: MarkSheet;
  /** One for each row. */
  handIns: HandIn[];
}

export function MarkTable({ sheet, handIns }: Marks): JSX.Element {
  const columns = Array.from({ length: sheet.goals }, (_, at) => at);
  return (
    <div className="scroll">
      <table className="table marks" aria-label="Marks">
        <thead>
          <tr>
            <th>Student</th>
            {sheet.mixed && <th>Exercise</th>}
            <th className="number">{sheet.mixed ? "Points" : `Of ${sheet.out_of}`}</th>
            {columns.map((goal) => (
              <th key={goal} className="number">
                Goal {goal + 1}
              </th>
            ))}
            <th>Flags</th>
            <th>From</th>
            <th>
              <span className="sr-only">Remove</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {handIns.map((handIn, at) => {
            const { student, total, goals, flags, source, exercise } = sheet.rows[at] as MarkRow;
            const removeThis = (): void =>
              toast(`Removed ${student ? `${student}'s hand-in, from ` : ""}${source}.`, {
                action: ["Put it back", removeFromTable(handIn.key)],
              });
            return (
              <tr key={handIn.key}>
                <th scope="row">
                  {exercise === null ? (
                    student || "Unknown"
                  ) : (
                    <button
                      type="button"
                      className="link"
                      onClick={() => openHandIn(handIn).catch(showError)}
                    >
                      {student || "No name"}
                    </button>
                  )}
                </th>
                {sheet.mixed && <td className="marks-exercise">{exercise?.title}</td>}
                <td className="number">
                  <strong>{total ?? "–"}</strong>
                  {sheet.mixed && exercise && ` of ${exercise.out_of}`}
                </td>
                {columns.map((goal) => (
                  <td key={goal} className="number">
                    {goals[goal] === null ? "–" : goals[goal]}
                  </td>
                ))}
                <td className="danger marks-flags">{flags.map(({ message }) => message).join(" ")}</td>
                <td className="muted">{source}</td>
                <td>
                  <Button icon={X} tone="quiet" label={`Remove ${source}`} onClick={removeThis} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
