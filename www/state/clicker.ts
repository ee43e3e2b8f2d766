// What a presenter's clicker moves, besides an algorithm's steps.
import { useLayoutEffect } from "react";

type Advance = (by: number) => void;

/** A talk comes before the view that it shows. */
const claims: { talk?: Advance; view?: Advance } = {};

export const clickerClaim = (): Advance | undefined => claims.talk ?? claims.view;

/** Has the clicker call `advance`, while the caller is on screen. */
export function useClicker(as: keyof typeof claims, advance: Advance): void {
  useLayoutEffect(() => {
    claims[as] = advance;
    return () => {
      claims[as] = undefined;
    };
  });
}
