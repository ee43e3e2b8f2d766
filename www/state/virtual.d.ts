// The modules that www/build/examples.js writes. Each call of `scenario` gives a new copy.

declare module "virtual:examples/list" {
  const list: (import("../core/types").ListedExample & {
    scenario: () => import("../core/types").Scenario;
  })[];
  export default list;
}

declare module "virtual:examples/names" {
  const names: string[];
  export default names;
}

declare module "virtual:examples/starters" {
  const starters: Omit<import("../core/types").Starters, "networks">;
  export default starters;
}

declare module "virtual:examples/networks" {
  const networks: import("../core/types").Starters["networks"];
  export default networks;
}

declare module "virtual:examples/*" {
  export default function scenario(): import("../core/types").Scenario;
}
