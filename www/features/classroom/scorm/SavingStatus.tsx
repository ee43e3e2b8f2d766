// Says in the header whether the course platform has the student's work, and warns when it has not.
import { type JSX, useEffect } from "react";
import { showDialog } from "../../../ui/Dialog";
import { dismissToast, toast } from "../../../ui/toasts";
import PlatformHandIn from "./PlatformHandIn";
import { usePlatform } from "./state";

const NOT_RECORDED =
  "The course platform has opened this exercise for review or without credit. Nothing that you do here is recorded.";

export default function SavingStatus(): JSX.Element {
  const { counts, isPending, problem, score } = usePlatform();
  useEffect(() => {
    if (!counts) toast(NOT_RECORDED, { sticky: true });
  }, [counts]);
  useEffect(() => {
    if (!problem) return;
    const action = ["Hand in a file", () => showDialog(<PlatformHandIn />)] as const;
    toast(problem, { error: true, sticky: true, action });
    return () => dismissToast(problem);
  }, [problem]);
  let text = score ? `Saved: ${score.points} of ${score.out_of}` : "Nothing to save yet";
  if (isPending) text = "Saving…";
  if (problem) text = "Not saved";
  if (!counts) text = "Not recorded";
  const warning = counts ? problem : NOT_RECORDED;
  return (
    <span className={warning ? "platform-status badge warn" : "platform-status muted"} title={warning}>
      {text}
    </span>
  );
}
