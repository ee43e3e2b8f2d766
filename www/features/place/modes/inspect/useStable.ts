import { useMemo } from "react";

/**
 * The earlier object, for as long as the contents stay the same. Results always come as new objects, but an edit
 * often leaves the shown placement as it was, and a large network is then not painted again.
 */
export function useStable<T>(value: T): T {
  const text = useMemo(() => JSON.stringify(value), [value]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the text stands for the value
  return useMemo(() => value, [text]);
}
