//! The `edgewater` command.

/// With glibc's, allocating is a seventh of a run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    edgewater::internal::main()
}
