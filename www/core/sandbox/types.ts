// What goes into the sandbox for one run of a program, and what comes out.

export interface ProgramRun {
  source: string;
  /** The scenario, as JSON. */
  scenario: string;
  workBudget?: number;
  /** Whether the built-in algorithms are closed to the program. */
  withoutAlgorithms?: boolean;
  wantsChanges?: boolean;
}

/** `time` and `crash` depend on the machine. Every other kind is the same wherever the program runs. */
export type FailureKind = "error" | "work" | "output" | "memory" | "recursion" | "time" | "crash";

export interface ProgramFailure {
  kind: FailureKind;
  message: string;
  line?: number;
}

/** Its texts come from the program, and may hold anything. */
export interface ProgramAnswer {
  /** JSON. */
  placement?: string;
  /** JSON. */
  changes?: string;
  output: string;
  failure?: ProgramFailure;
  work: number;
}
