import { useEffect, useState } from "react";

/**
 * Whether something has been so for a while, so that a short wait shows no sign of waiting.
 * A delay in CSS would do the same, but has the browser paint everything under it again at once.
 */
export function useLasting(isSo: boolean, milliseconds: number): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    if (!isSo) return;
    const timer = setTimeout(setHasLasted, milliseconds, true);
    return () => {
      clearTimeout(timer);
      setHasLasted(false);
    };
  }, [isSo, milliseconds]);
  return isSo && hasLasted;
}
