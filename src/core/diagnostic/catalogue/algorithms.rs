//! Faults in the choice of an algorithm, and in the settings of a search.

catalogue! {
    budget_over_limit(budget, limit): "limit",
        "It is {budget} evaluations, and the limit is {limit}.", "Use a smaller budget.";
    utilisation_no_share(value): "bad-number",
        "It is {value}, but a utilisation is a share of the capacity, above 0 and at most 1.",
        "For 90%, write 0.9.";
    peak_out_of_range(value, limit): "bad-number",
        "It is {value}, but a peak is a factor on the rates, above 0 and at most {limit}.",
        "For 50% more load, write 1.5.";
    limit_below_zero(): "bad-value", "It is below 0.", "Use 0 or more.";
    cannot_place_singly(name): "bad-value",
        "<name> cannot place one application at a time.", "Choose another.";
    unknown_option(algorithm, option, choices): "unknown-id",
        "{algorithm} has no option <option>.", "Choose from {choices}.";
    algorithm_takes_no_options(algorithm, option): "unknown-id",
        "{algorithm} has no option <option>.", "It takes none.";
    algorithm_not_registered(id, choices, baselines): "unknown-id",
        "There is no algorithm <id>.", "Choose from {choices}. The baselines are {baselines}.";

    // These are about a scenario's programs.

    program_id_unusable(id, limit): "bad-value",
        "A program cannot be called <id>.",
        "Use 1 to {limit} characters on one line, without a comma.";
    program_left_out(id): "program-left-out",
        "<id> is a program in Python, which cannot run here.",
        "Run it in the page, or get it with the Python package's program(scenario, id).";
    program_among_algorithms(id): "bad-value",
        "<id> is a program, and programs take part without being listed.", "Remove it from this list.";
    program_failed(id, sentence): "program-failed",
        "The program <id> failed. {sentence}", "Correct it, or choose another algorithm.";
    runs_wanted(): "runs-wanted", "A program has yet to run.", "Run it, and ask again.";
}
