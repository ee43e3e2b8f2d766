// The error for a Python that cannot be loaded or started, which is no fault of any program.
import type { Diagnostic } from "../../../pkg/full/edgewater";

export class PythonUnavailable extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(cause: string, remedy: string) {
    super(`${cause} ${remedy}`);
    this.diagnostics = [{ code: "unreachable", place: "Programs", cause, remedy, unfinished: false }];
  }
}
