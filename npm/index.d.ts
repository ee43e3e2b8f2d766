// The package's public types. `api.js` is checked against them.

/// <reference lib="dom" />
import type {
  Diagnostic as CoreDiagnostic,
  DeploymentPlan,
  Evaluation,
  Findings,
  FlinkExport,
  ImportNote,
  ImportOptions,
  Metrics,
  Outcome,
  Placement,
  PlanProgress,
  PlanQuery,
  Played,
  Recipe,
  Scenario,
  SimulationSettings,
} from "../pkg/full/edgewater.js";

export type {
  DeploymentPlan,
  Evaluation,
  Findings,
  FlinkExport,
  ImportNote,
  ImportOptions,
  Metrics,
  Outcome,
  Placement,
  PlanProgress,
  PlanQuery,
  Played,
  Recipe,
  Scenario,
  SimulationSettings,
};

/** One fault in an input: its kind, where it is, what caused it and what to do. */
export type Diagnostic = Pick<CoreDiagnostic, "code" | "place" | "cause" | "remedy">;

/** Bad input, with every fault that was found in it. */
export class EdgewaterError extends Error {
  private constructor();
  readonly diagnostics: Diagnostic[];
}

/** Reads a scenario file, a document file or a share link. A half-drawn scenario is refused only when it is run. */
export function parse(text: string): Scenario;

/** Imports a file's content in any format that `edgewater import` reads, with that command's options. */
export function load(
  content: string | Uint8Array,
  options?: ImportOptions & { into?: Scenario },
): { scenario: Scenario; report: ImportNote[] };

/** A synthetic scenario, by default in the paper's setting. The same recipe gives the same scenario in every release. */
export function generate(
  recipe?: Partial<Omit<Recipe, "model"> & { model: Partial<Recipe["model"]> }>,
): Scenario;

/**
 * The ids of the algorithms that a scenario compares, by default the paper's four; then its rules.
 * Its programs are left out, with a warning.
 */
export function algorithms(scenario: Scenario): string[];

export interface ProgressOptions {
  /** Called as the work advances, with the share that is done. What it throws is thrown once the work has ended. */
  onProgress?: (progress: { share: number; remaining_s: number }) => unknown;
}

/** Places a scenario's applications with any built-in algorithm, or one of its rules. */
export function run(scenario: Scenario, algorithm: string, options?: ProgressOptions): Outcome;

/** Scores any placement. One that does not fit is a result; one with an unknown id is an error. */
export function evaluate(scenario: Scenario, placement: Placement): Evaluation;

/** Plays a scenario's timeline under `"adaptive"`, or a policy with an algorithm, such as `"stay:da"`. */
export function play(
  scenario: Scenario,
  policy: string,
  options?: { moments?: boolean } & ProgressOptions,
): Played;

/** Sends tuples through an algorithm's placement, or any other, as `edgewater simulate --json` does. */
export function simulate(
  scenario: Scenario,
  placedBy: string | Placement,
  settings?: SimulationSettings & ProgressOptions,
): Findings;

export interface PlanOptions extends PlanQuery {
  /** Adds the report to the result, as the text of one self-contained HTML page. */
  html?: boolean;
  /** Called after each short step. Return `true` to stop the search; its best so far is still checked. */
  onProgress?: (progress: PlanProgress) => unknown;
}

/** The cheapest placement that meets the request, or else the nearest, as `edgewater plan --json` prints it. */
export function plan(scenario: Scenario, options?: PlanOptions): DeploymentPlan & { html?: string };

/** The text of the LP file that `edgewater plan --lp` writes. */
export function planLp(
  scenario: Scenario,
  options?: Pick<PlanQuery, "least" | "max_utilisation" | "peak">,
): string;

/** The files of `edgewater export --to flink` by their paths, for a contender's id or a placement. */
export function exportFlink(scenario: Scenario, placedBy: string | Placement): FlinkExport;

/** An application, with each replica as a bolt of its own. */
export interface App {
  /** Each bolt's cycles a second. A bolt comes after those that feed it. */
  bolts: Map<string, number>;
  /** The server of each spout, sink and pinned bolt. */
  pins: Map<string, string>;
  /** Producer, consumer and bits a second. */
  streams: [string, string, number][];
}

/** A checked copy of a scenario. */
export class Problem {
  constructor(scenario: Scenario);
  /** For your random numbers. */
  readonly seed: number;
  /** Each server's cycles a second. */
  readonly servers: Map<string, number>;
  /** In the order of their queue. */
  readonly apps: Map<string, App>;
  /** How many links or local networks lie between two servers; `null` without a route. */
  hops(source: string, target: string): number | null;
  /** The seconds that the links between two servers take, however idle; `null` without a route. */
  latency(source: string, target: string): number | null;
}

/** Who runs where. It always fits: a change that would not is refused, and changes nothing. */
export class Deployment {
  /** It starts empty, from an algorithm's result such as `"efda"`, or from a placement. */
  constructor(problem: Problem | Scenario, start?: string | Placement);
  /** Runs an application on one server or on one for each bolt, and says whether that fits. */
  admit(app: string, servers: string | Record<string, string>): boolean;
  /** The sum of the sinks' delays that `admit` would give, or `null` if it would not fit. Nothing changes. */
  tryAdmit(app: string, servers: string | Record<string, string>): number | null;
  /** Gives one bolt a server, and says whether that fits. The last bolt admits its application. */
  put(app: string, bolt: string, server: string): boolean;
  /** The delay that `put` would give the bolt, or `null` if it would not fit. Nothing changes. */
  tryPut(app: string, bolt: string, server: string): number | null;
  /** Offers the applications that are not admitted to an algorithm, such as `"da"`, in file order. */
  offer(algorithm: string): void;
  /** Takes an application off, even a partly placed one, so that it counts as rejected. */
  remove(app: string): void;
  /** Moves one bolt, and says whether that fits. */
  move(app: string, bolt: string, server: string): boolean;
  /** The metrics that a move would give, or `null` if it would not fit. Nothing changes. */
  tryMove(app: string, bolt: string, server: string): Metrics | null;
  /** Takes back the last change that was made, and says whether there was one. */
  undo(): boolean;
  /** What `evaluate` gives for this placement, to the bit. */
  metrics(): Metrics;
  /** A copy, with the admitted applications. */
  placement(): Placement;
  /** A bolt's server, or `null` if it has none. */
  serverOf(app: string, bolt: string): string | null;
  /** A server's load over its speed, from 0 to below 1. */
  utilisation(server: string): number;
  /** Whether a server draws power. */
  isOn(server: string): boolean;
  /** The watts that all servers and links draw. */
  power(): number;
  /** Why the last change that was tried did not fit, if it did not. */
  refusal(): string | null;
}
