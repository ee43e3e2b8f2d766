// The dialog in which a student hands in. The link, the file and the points all come from one call on the work as
// it is now, so they cannot disagree.
import { type JSX, useMemo, useState } from "react";
import { classWorker } from "../../../core/CoreWorker";
import { useDocument } from "../../../state/document";
import { copyLink, prepare } from "../../../state/sharing/outgoing";
import SendDialog from "../../../state/sharing/SendDialog";
import { useAsync } from "../../../ui/useAsync";
import { useIsChecking } from "../session/checking";
import { setAnswers, withDefaultView, withoutView } from "../session/judging";
import { useClasswork } from "../session/state";
import { UnrunChanges } from "../session/UnrunChanges";
import { NameField } from "./StartCard";

/** With `copy`, the link is copied as the dialog opens. */
export default function HandInDialog({ copy }: { copy?: boolean }): JSX.Element {
  const hasVariants = useClasswork(({ classwork }) => Boolean(classwork?.exercise?.variants));
  const name = useClasswork(({ classwork }) => classwork?.answers?.student ?? "");
  const scenario = useDocument((state) => state.scenario);
  const attachments = useDocument((state) => state.attachments);
  const isChecking = useIsChecking();
  const isNamed = name.trim() !== "";
  const { judged, outgoing } = useMemo(() => {
    const draft = withoutView({ scenario, attachments });
    if (!isNamed) return { judged: classWorker.call("judge_work", draft) };
    const judged = classWorker.call("hand_in", { draft, now: Math.floor(Date.now() / 1000) });
    return { judged, outgoing: prepare(judged.then((it) => withDefaultView(it.document))) };
  }, [scenario, attachments, isNamed]);
  const [first] = useState(() => (copy && outgoing ? { outgoing, copied: copyLink(outgoing) } : undefined));
  const score = useAsync(async () => {
    const text = await judged.then(
      ({ points, out_of, unchecked }) =>
        unchecked
          ? "Your program has not been checked yet, so its points are not known."
          : `You have ${points} of ${out_of} points.`,
      () => "",
    );
    return { of: scenario, text };
  }, [judged, scenario]).value;
  return (
    <SendDialog
      title="Hand in"
      outgoing={outgoing}
      copied={first?.outgoing === outgoing ? first?.copied : undefined}
    >
      <p role="status">
        {hasVariants && `This is the work of ${name}. `}
        {score?.of === scenario && !isChecking ? score.text : "Counting your points…"}
      </p>
      <UnrunChanges />
      <p>Nothing is sent from here: pass it on to your teacher yourself. After a change, hand in again.</p>
      {!hasVariants && (
        <NameField
          name={name}
          hint="As your teacher knows it."
          onChange={(student) => setAnswers({ student })}
        />
      )}
    </SendDialog>
  );
}
