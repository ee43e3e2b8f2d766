// The ways to the page's tabs, menus and views. Each takes a page or a frame.

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** A click that takes time, as a person's does, so that a field which is being left can commit during it. */
const press = (target) => target.click({ delay: 30 });

/** Opens the menu of the button named `menu`, and chooses the item whose name contains `item`. */
export async function choose(page, menu, item) {
  await press(button(page, menu).first());
  await press(page.locator(".menu:popover-open").getByRole("button", { name: item }));
}

/** The name of the "+" beside the algorithms. */
export const ADD_MENU = "Add an algorithm or a placement";

/** The name of the menu under the scenario's name, which ends with that name. */
export const SCENARIO_MENU = /^Scenario menu: /;

/** Chooses from the menu under the scenario's name, such as "New", "Open", "Drafts", "Export" or "Present". */
export const fromMenu = (page, item) => choose(page, SCENARIO_MENU, item);

export const tabs = (page) => page.getByRole("navigation", { name: "Views" });

/** Opens a tab by its name, or "The plan", "Trade-offs" or "Replicas", which are the parts of Plan. */
export async function openTab(page, name) {
  const isInPlan = ["The plan", "Trade-offs", "Replicas"].includes(name);
  await press(button(tabs(page), isInPlan ? "Plan" : name));
  if (isInPlan) await press(button(page.getByRole("group", { name: "Part of Plan" }), name));
}

export const pills = (page) => page.getByRole("group", { name: "Placement shown" });
export const allPill = (page) => pills(page).getByRole("button", { name: /^(Both|All \w+)$/ });

export const showContender = (page, name) => press(button(pills(page), name));
/** Waits until the bolts have reached their servers. One that is on its way can take a click that is meant for another. */
export const boltsArrived = (page) =>
  page.waitForFunction(
    () => !document.getAnimations().some(({ effect }) => effect.target?.matches("[data-chip]")),
  );
export const showAll = (page) => press(allPill(page));
export const showTables = (page) => choose(page, "View", "Tables");
export const showPicture = (page) => press(button(page, "Back to the picture"));
/** `pair` is such as "DA against EFDA". */
export const showDifferences = (page, pair) => choose(page, "View", pair);
/** `item` is such as "Start from DA" or "Discard Mine". */
export const placeByHand = (page, item) => choose(page, ADD_MENU, item);
export const chooseAlgorithms = (page) => choose(page, ADD_MENU, "More algorithms");

export const ownPanel = (page) => page.getByRole("region", { name: "Your own algorithm" });
export const openOwnPanel = (page) => choose(page, ADD_MENU, "Your own algorithm");

/** Adds a scenario's first algorithm of the person's own. `kind` is "A formula" or "Python". */
export async function writeOwn(page, kind) {
  await openOwnPanel(page);
  await press(ownPanel(page).getByRole("button", { name: kind }));
}
