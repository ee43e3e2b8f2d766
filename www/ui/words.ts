const NUMBERS = new Intl.NumberFormat("en");

/** `1 bolt`, `2 bolts`. */
export const counted = (count: number, noun: string): string =>
  `${count < 1000 ? count : NUMBERS.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** `a, b and 3 more`. */
export const listed = (names: readonly string[], most = 3): string =>
  new Intl.ListFormat("en-GB").format(
    names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names,
  );
