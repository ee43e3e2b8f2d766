// Replaces all that would tell Python which machine it runs on, or when: clocks, the time zone, random bytes
// and the browser's name. A run's result then follows from its source and its scenario alone.

const START_MS = Date.UTC(2000, 0, 1);

let readings = 0;
let randomState = 0;

export function rewindEnvironment(): void {
  readings = 0;
  randomState = 0;
}

export function fixEnvironment(): void {
  // Python keeps a copy of this, whose length would move every later object, and so the order of a set of them.
  Object.defineProperty(navigator, "userAgent", { value: "Edgewater" });
  // Each reading is a millisecond after the last, so a program that waits for the clock still ends.
  performance.now = () => ++readings;
  Date.now = () => START_MS + ++readings;
  Date.prototype.getTimezoneOffset = () => 0;
  for (const part of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"] as const)
    Date.prototype[`get${part}`] = Date.prototype[`getUTC${part}`];
  crypto.getRandomValues = (view) => {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let at = 0; at < bytes.length; at++) {
      // This is the linear congruential generator of Numerical Recipes.
      randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
      bytes[at] = randomState >>> 24;
    }
    return view;
  };
}
