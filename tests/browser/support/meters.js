import { boltsArrived, placeByHand, showContender } from "./navigation.js";
import { openExample, openPage, settled } from "./page.js";

/** Four applications of two bolts, on four sites, as DA places them. */
export async function openMeters(page, { mine } = {}) {
  await openPage(page);
  await openExample(page, /Smart meters/);
  await showContender(page, "DA");
  if (mine) await placeByHand(page, `Start from ${mine}`);
  await settled(page);
  await boltsArrived(page);
}
