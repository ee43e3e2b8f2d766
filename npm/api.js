// The package's functions. `node.js` and `browser.js` each load the Wasm module, and then export these.
import { CoreDeployment, CoreProblem, call, call_with_progress } from "../pkg/full/edgewater.js";

export class EdgewaterError extends Error {
  /** @param {import("./index.js").Diagnostic[]} diagnostics */
  constructor(diagnostics) {
    super(diagnostics.map(({ place, cause, remedy }) => `${place}: ${cause} ${remedy}`).join("\n"));
    this.name = "EdgewaterError";
    this.diagnostics = diagnostics.map(({ code, place, cause, remedy }) => ({ code, place, cause, remedy }));
  }
}

/** @type {typeof import("./index.js").parse} */
export function parse(text) {
  return callCore("read_document", expectText(text, "text")).scenario;
}

/** @type {typeof import("./index.js").load} */
export function load(content, { into, ...options } = {}) {
  const bytes =
    content instanceof Uint8Array ? content : new TextEncoder().encode(expectText(content, "content"));
  const request = { options: toJson(options), into: into == null ? null : toJson(into) };
  const { scenario, report } = callCore("package_load", request, bytes);
  return { scenario, report };
}

/** @type {typeof import("./index.js").generate} */
export function generate(recipe = {}) {
  // Anything but an object goes on as it is, for the core to refuse.
  if (typeof recipe !== "object" || recipe === null || Array.isArray(recipe))
    return callCore("generate", recipe);
  if (recipe.generator != null) return callCore("generate", recipe);
  const generator = callCore("package_generator", null);
  return callCore("generate", { ...recipe, generator, labels: recipe.labels ?? true });
}

/** @type {typeof import("./index.js").algorithms} */
export function algorithms(scenario) {
  const notice = callCore("package_programs_left_out", toJson(scenario));
  if (notice) console.warn(notice);
  return callCore("package_algorithms", toJson(scenario));
}

/** @type {typeof import("./index.js").run} */
export function run(scenario, algorithm, { onProgress } = {}) {
  const request = { scenario: toJson(scenario), argument: expectText(algorithm, "algorithm") };
  return callLong("package_run", request, onProgress);
}

/** @type {typeof import("./index.js").evaluate} */
export function evaluate(scenario, placement) {
  return callCore("package_evaluate", { scenario: toJson(scenario), argument: toJson(placement) });
}

/** @type {typeof import("./index.js").play} */
export function play(scenario, policy, { moments = false, onProgress } = {}) {
  return callLong("package_play", [toJson(scenario), expectText(policy, "policy"), moments], onProgress);
}

/** @type {typeof import("./index.js").simulate} */
export function simulate(scenario, placedBy, { onProgress, ...settings } = {}) {
  const request = { scenario: toJson(scenario), placed_by: toJson(placedBy), settings: toJson(settings) };
  return callLong("package_simulate", request, onProgress);
}

/** @type {typeof import("./index.js").plan} */
export function plan(scenario, { html = false, onProgress, ...options } = {}) {
  callCore("package_plan_start", { scenario: toJson(scenario), argument: toJson(options) });
  // A callback that watches a clock goes on returning `true`, which must not end the later searches too.
  let hasStopped = false;
  while (callCore("job_advance", 1) < 1) {
    const progress = callCore("plan_progress", null);
    if (onProgress?.(progress) !== true || !progress.is_searching || hasStopped) continue;
    callCore("plan_stop", null);
    hasStopped = true;
  }
  const found = callCore("package_plan", null);
  return html ? { ...found, html: callCore("plan_html", null) } : found;
}

/** @type {typeof import("./index.js").planLp} */
export function planLp(scenario, options = {}) {
  return callCore("package_plan_lp", { scenario: toJson(scenario), argument: toJson(options) });
}

/** @type {typeof import("./index.js").exportFlink} */
export function exportFlink(scenario, placedBy) {
  return callCore("package_export_flink", { scenario: toJson(scenario), argument: toJson(placedBy) });
}

/** The core's object behind each `Problem`. @type {WeakMap<object, CoreProblem>} */
const coreProblems = new WeakMap();

/** @param {unknown} scenario */
function checked(scenario) {
  return withErrors(() => new CoreProblem(toJson(scenario)));
}

/** @typedef {import("./index.js").Problem} DeclaredProblem */

/** @implements {DeclaredProblem} */
export class Problem {
  #core;

  /** @param {import("./index.js").Scenario} scenario */
  constructor(scenario) {
    this.#core = checked(scenario);
    coreProblems.set(this, this.#core);
    const { seed, servers, apps } = JSON.parse(this.#core.facts());
    this.seed = seed;
    this.servers = new Map(servers);
    this.apps = new Map();
    for (const { id, bolts, pins, streams } of apps)
      this.apps.set(id, { bolts: new Map(bolts), pins: new Map(pins), streams });
  }

  /** @type {DeclaredProblem["hops"]} */
  hops(source, target) {
    return this.#route(source, target)?.[0] ?? null;
  }

  /** @type {DeclaredProblem["latency"]} */
  latency(source, target) {
    return this.#route(source, target)?.[1] ?? null;
  }

  /** @param {string} source @param {string} target @returns {[number, number] | null} */
  #route(source, target) {
    return JSON.parse(
      withErrors(() => this.#core.route(expectText(source, "source"), expectText(target, "target"))),
    );
  }
}

/** @typedef {import("./index.js").Deployment} Declared */

/** @implements {Declared} */
export class Deployment {
  #core;

  /**
   * @param {DeclaredProblem | import("./index.js").Scenario} problem
   * @param {string | import("./index.js").Placement} [start]
   */
  constructor(problem, start) {
    const core = coreProblems.get(problem) ?? checked(problem);
    this.#core = withErrors(() => new CoreDeployment(core, toJson(start)));
  }

  /** @type {Declared["admit"]} */
  admit(app, servers) {
    return withErrors(() => this.#core.admit(expectText(app, "app"), toJson(servers)));
  }

  /** @type {Declared["tryAdmit"]} */
  tryAdmit(app, servers) {
    return withErrors(() => this.#core.try_admit(expectText(app, "app"), toJson(servers))) ?? null;
  }

  /** @type {Declared["put"]} */
  put(app, bolt, server) {
    return withErrors(() => this.#core.put(...expectIds(app, bolt, server)));
  }

  /** @type {Declared["tryPut"]} */
  tryPut(app, bolt, server) {
    return withErrors(() => this.#core.try_put(...expectIds(app, bolt, server))) ?? null;
  }

  /** @type {Declared["offer"]} */
  offer(algorithm) {
    withErrors(() => this.#core.offer(expectText(algorithm, "algorithm")));
  }

  /** @type {Declared["remove"]} */
  remove(app) {
    withErrors(() => this.#core.remove(expectText(app, "app")));
  }

  /** @type {Declared["move"]} */
  move(app, bolt, server) {
    return withErrors(() => this.#core.move_bolt(...expectIds(app, bolt, server)));
  }

  /** @type {Declared["tryMove"]} */
  tryMove(app, bolt, server) {
    return JSON.parse(withErrors(() => this.#core.try_move(...expectIds(app, bolt, server))));
  }

  undo() {
    return this.#core.undo();
  }

  /** @type {Declared["metrics"]} */
  metrics() {
    return JSON.parse(this.#core.metrics());
  }

  /** @type {Declared["placement"]} */
  placement() {
    return JSON.parse(this.#core.placement());
  }

  /** @type {Declared["serverOf"]} */
  serverOf(app, bolt) {
    return withErrors(() => this.#core.server_of(expectText(app, "app"), expectText(bolt, "bolt"))) ?? null;
  }

  /** @type {Declared["utilisation"]} */
  utilisation(server) {
    return withErrors(() => this.#core.utilisation(expectText(server, "server")));
  }

  /** @type {Declared["isOn"]} */
  isOn(server) {
    return withErrors(() => this.#core.is_on(expectText(server, "server")));
  }

  power() {
    return this.#core.power();
  }

  refusal() {
    return this.#core.refusal() ?? null;
  }
}

/** @param {unknown} app @param {unknown} bolt @param {unknown} server @returns {[string, string, string]} */
function expectIds(app, bolt, server) {
  return [expectText(app, "app"), expectText(bolt, "bolt"), expectText(server, "server")];
}

/**
 * Calls the core, which takes and gives JSON text, and takes any file as its bytes.
 * @param {string} name @param {unknown} request @param {Uint8Array} [bytes]
 */
function callCore(name, request, bytes) {
  return JSON.parse(withErrors(() => call(name, toJson(request), bytes)));
}

/**
 * As `callCore`, for a call that says how far it is.
 * @param {string} name @param {unknown} request @param {import("./index.js").ProgressOptions["onProgress"]} onProgress
 */
function callLong(name, request, onProgress) {
  if (!onProgress) return callCore(name, request);
  const startedAt = performance.now();
  /** @type {unknown[]} */
  const thrown = [];
  const hear = (/** @type {number} */ share) => {
    const remaining_s = (((performance.now() - startedAt) / 1000) * (1 - share)) / share;
    try {
      if (thrown.length === 0) onProgress({ share, remaining_s });
    } catch (error) {
      // An exception that passed through the Wasm would leave its memory and its stack unreleased.
      thrown.push(error);
    }
  };
  const reply = withErrors(() => call_with_progress(name, toJson(request), { hear }));
  if (thrown.length > 0) throw thrown[0];
  return JSON.parse(reply);
}

/** Turns the diagnostics that the core throws into an `EdgewaterError`. @template T @param {() => T} attempt */
function withErrors(attempt) {
  try {
    return attempt();
  } catch (error) {
    const { diagnostics } = Object(error);
    throw diagnostics ? new EdgewaterError(diagnostics) : error;
  }
}

/**
 * Refuses NaN and the infinities. JSON would write them as `null`, which the core reads as a field left out.
 * @param {unknown} argument
 */
function toJson(argument) {
  return JSON.stringify(argument ?? null, (place, value) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    const cause = `The value cannot be ${value}.`;
    throw new EdgewaterError([{ code: "bad-number", place, cause, remedy: "Use a finite number." }]);
  });
}

/** @param {unknown} value @param {string} name */
function expectText(value, name) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
  return value;
}
