//! Faults that only the Rust library, the command line or the Python package can meet.

catalogue! {
    // These are about algorithms, policies and applications that are named by id.

    solver_id_taken(id): "bad-value",
        "The id <id> belongs to another algorithm.",
        "Choose another name, without a colon or a comma.";
    solver_id_unusable(id): "bad-value",
        "The id <id> cannot be an algorithm's.", "Choose another name, without a colon or a comma.";
    unknown_policy(id): "unknown-id",
        "There is no policy <id>.",
        "Choose adaptive, or stay or replan with an algorithm, as in stay:da.";
    unknown_starter(id, choices): "unknown-id",
        "There is no standard application <id>.", "Choose from {choices}.";

    // These are about a deployment that a program changes.

    unknown_id_in_argument(noun, id): "unknown-id",
        "There is no {noun} with the id <id>.", "Correct the id.";
    not_admitted(app): "bad-value",
        "<app> is not admitted, so its bolts cannot move.", "Admit it first.";
    partly_placed(app): "unfinished",
        "<app> is only partly placed.", "First put its other bolts, or take it off with remove.";
    bolt_has_server(bolt): "bad-value",
        "Bolt <bolt> has a server already.", "Move it, or first take its application off with remove.";
    upstream_without_server(bolt, name): "unfinished",
        "The delay of bolt <bolt> depends on <name>, which has no server yet.",
        "Put the bolts in the order in which their application lists them.";
    #[cfg(any(target_arch = "wasm32", test))]
    algorithms_withheld(): "bad-value",
        "In this exercise, a program cannot call another algorithm.", "Choose the servers yourself.";
    #[cfg(any(target_arch = "wasm32", test))]
    unknown_program_call(): "internal", "There is no such call.", "Use Problem and Deployment.";
    bolt_without_server(bolt): "unfinished", "Bolt <bolt> has no server.", "Give every bolt one.";
    some_bolt_without_server(): "unfinished", "Some bolt has no server.", "Give every bolt one.";
    given_placement_does_not_fit(sentence): "bad-value", "{sentence}", "Give one that fits.";
    moment_is_over(): "bad-value", "It is over.", "Ask while it lasts.";

    // These are about a sweep and its folder.

    sweep_interrupted(): "unfinished", "It was interrupted.", "Run it again.";
    file_in_the_way(name): "unwritable", "<name> is in the way.", "Move it.";
    folder_of_another_sweep(force): "exists",
        "It holds the results of another sweep.",
        "Choose another folder, or add {force} to replace it.";
    folder_has_foreign_file(name, force): "exists",
        "It has a <name> that this sweep did not write, or that was changed since.",
        "Choose another folder, or add {force} to replace it.";

    // These are about the marking of programs, and about the Python package itself.

    nothing_has_a_price(): "bad-value",
        "Nothing in it has a price, so every placement costs 0.",
        "Add prices, or mark by another metric.";
    unknown_python_call(): "internal", "There is no such call.", "Reinstall the package.";
}
