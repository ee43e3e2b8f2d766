//! Runs the binary, for the tests of each command.

use std::io::Write;
use std::process::{Command, Output, Stdio};

/// Runs it in `folder`, with `input` on standard input.
pub fn edgewater_in(folder: &str, arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_edgewater"));
    command.current_dir(folder).args(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A bad flag ends the process before it reads.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let mut output = child.wait_with_output().unwrap();
    // Whether progress is shown depends on the machine's speed, so no test may see it.
    let notes = String::from_utf8(output.stderr).unwrap();
    let notes = notes.split_inclusive('\n').filter(|line| !is_progress(line));
    output.stderr = notes.collect::<String>().into();
    output
}

/// Whether a line of standard error says how far the work is.
pub fn is_progress(line: &str) -> bool {
    let line = line.trim_end();
    line.ends_with(" so far") || line.contains("%, about ") && line.ends_with(" left")
}
