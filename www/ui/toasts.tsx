// Toasts: short messages at the edge of the page, which go away by themselves unless they are sticky.
import { X } from "lucide-react";
import { type JSX, useEffect, useRef } from "react";
import { create } from "zustand";
import { Cancelled, diagnosticsOf } from "../core/errors";
import { Button } from "./Button";

interface ToastOptions {
  error?: boolean;
  /** Stays until it is dismissed. */
  sticky?: boolean;
  action?: readonly [text: string, run: () => void];
}

const useToasts = create<{ toasts: ({ key: number; text: string } & ToastOptions)[] }>(() => ({
  toasts: [],
}));

const DURATION_MS = 7000;
/** An error takes longer to read, and a button to reach. */
const LONG_DURATION_MS = 12_000;
const RETRY_EXPIRY_MS = 2000;
/** How many earlier toasts stay beside a new one. Sticky ones stay in any case. */
const EARLIER_KEPT = 2;

let nextKey = 0;

export function dismissToast(text: string): void {
  const { toasts } = useToasts.getState();
  const others = toasts.filter((it) => it.text !== text);
  if (others.length < toasts.length) useToasts.setState({ toasts: others });
}

/** Shows a message, which screen readers also read out. It replaces an earlier one with the same text. */
export function toast(text: string, options: ToastOptions = {}): void {
  dismissToast(text);
  const added = { key: nextKey++, text, ...options };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ sticky }, index) => sticky || index >= toasts.length - EARLIER_KEPT), added],
  }));
  const expire = (): void => {
    // A toast stays while it is under the pointer or has the focus.
    if (document.querySelector(".toasts:is(:hover, :focus-within)")) setTimeout(expire, RETRY_EXPIRY_MS);
    else useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((it) => it !== added) }));
  };
  if (!options.sticky) setTimeout(expire, options.error || options.action ? LONG_DURATION_MS : DURATION_MS);
}

export function showError(error: unknown): void {
  if (error instanceof Cancelled) return;
  const [first] = diagnosticsOf(error);
  toast(`${first?.place}: ${first?.cause} ${first?.remedy}`, { error: true });
}

export function Toasts(): JSX.Element {
  const { toasts } = useToasts();
  const element = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it must run for each new toast
  useEffect(() => {
    // Showing it again puts it above a dialog that has opened since.
    element.current?.hidePopover();
    element.current?.showPopover();
  }, [toasts]);
  return (
    <div ref={element} className="toasts" popover="manual" aria-live="polite">
      {toasts.map(({ key, text, error, action }) => (
        <div key={key} className={error ? "toast error" : "toast"} role={error ? "alert" : undefined}>
          <span>{text}</span>
          {action && (
            <Button
              onClick={() => {
                dismissToast(text);
                action[1]();
              }}
            >
              {action[0]}
            </Button>
          )}
          <Button icon={X} label="Dismiss" tone="quiet" onClick={() => dismissToast(text)} />
        </div>
      ))}
    </div>
  );
}
