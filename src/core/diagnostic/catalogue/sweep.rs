//! Faults in a sweep.

catalogue! {
    count_is_zero(): "bad-value", "@ cannot be 0.", "Use at least 1.";
    none_chosen(noun): "bad-value", "No {noun} is chosen.", "Choose at least one.";
    named_twice(noun): "bad-value", "A {noun} is named twice.", "Keep one.";
    algorithm_named_twice(id): "duplicate-id", "<id> is named twice.", "Keep one.";
    unknown_algorithm(id, choices): "unknown-id",
        "There is no algorithm <id>.", "[Choose from {choices}|Untick it].";
    unknown_rule(id, name, choices): "unknown-id",
        "There is no [algorithm <id>|rule <name>].", "[Choose from {choices}|Untick it].";
    unknown_program_in_sweep(id, name, choices): "unknown-id",
        "There is no [algorithm <id>|program <name>].", "[Choose from {choices}|Untick it].";
    algorithm_not_in_sweep(id, choices): "unknown-id",
        "There is no algorithm <id> in this sweep.", "Choose from {choices}.";
    own_algorithm_not_given(name, command): "unfinished",
        "<name> is somebody's own algorithm, which a sweep's file does not hold.",
        "Leave it out, or give it to {command} with --program, or to Python's sweep.";
    sweep_lacks_scenario(): "bad-value",
        "This sweep runs on a scenario, and has none.",
        "[Give one under \"scenario\", or with --scenario|Choose one under `source`].";
    sweep_ignores_scenario(): "bad-value",
        "This sweep runs on generated networks, so its scenario would go unused.",
        "[Set \"source\" to \"scenario\" or \"network\", or remove the scenario|Choose again under `source`].";
    redraw_without_scenario(): "bad-value",
        "Only a scenario's own applications can be drawn anew.",
        "[Remove it, or set \"source\" to \"scenario\"|Choose the scenario under `source`].";
    bad_rate_spread(share): "bad-value",
        "The rates cannot vary by {share}.", "Use a share from 0 to 1, such as 0.2 for ±20%.";
    timeline_without_policy(): "bad-value",
        "No policy plays it.", "Choose a policy, or leave this out.";
    metric_needs_policy(metric): "bad-value",
        "{metric} is measured over a timeline.", "Choose a policy, or leave this out.";
    metric_needs_protocol(quantity): "bad-value",
        "Only a protocol has {quantity}.",
        "Add [protocol:mcfa or protocol:migration|a protocol] to the algorithms, or leave this out.";
    paper_fixes_parameters(): "bad-value",
        "The paper's figures fix what is varied.",
        "Remove this, or [set \"paper\" to false|choose your own sweep].";
    paper_has_no_timeline(): "bad-value",
        "The paper's figures have no timeline.",
        "Remove this, or [set \"paper\" to false|choose your own sweep].";
    paper_generates_networks(): "bad-value",
        "The paper's figures run on generated networks.",
        "Remove this, or [set \"paper\" to false|choose your own sweep].";
    all_shapes_without_paper(): "bad-value",
        "Only the paper's claims are judged for all shapes.",
        "Remove it, and [set recipe.shape|choose where streams merge].";
    all_speeds_without_paper(): "bad-value",
        "Only the paper's claims are judged for all speeds.", "Remove it, and vary `server_speed`.";
    nothing_varied(): "bad-value",
        "Nothing is varied.",
        "Name a parameter and its values, or [set \"paper\" to true|choose the paper's figures].";
    varied_twice(): "bad-value", "A parameter is varied twice.", "Keep one.";
    parameter_needs_generated_network(parameter): "bad-value",
        "{parameter} cannot vary on a given network.",
        "Run on generated networks, or vary something else.";
    no_values(parameter): "bad-value", "{parameter} has no values.", "Give some.";
    value_twice(parameter): "bad-value", "{parameter} has the same value twice.", "Keep one.";
    value_is_no_topology(parameter, value): "bad-value",
        "{parameter} cannot be {value}.",
        "Use [\"waxman\", \"sparse_waxman\" or \"barabasi_albert\"|one of the generated networks].";
    value_is_no_number(parameter, value): "bad-value",
        "{parameter} cannot be {value}.", "Use a number.";
    value_is_no_count(parameter, value, most): "bad-value",
        "{parameter} cannot be {value}.", "Use a whole number from 1 to {most}.";
    value_exceeds_applications(parameter, value, applications): "bad-value",
        "{parameter} cannot be {value}.",
        "The scenario has {applications}; for more, run on its network alone.";
    factor_not_positive(parameter, value): "bad-value",
        "{parameter} cannot be {value}.", "Use a factor above 0.";
    factor_negative(parameter, value): "bad-value",
        "{parameter} cannot be {value}.", "Use a factor of 0 or more.";
    sweep_without_version(): "missing-field",
        "The field \"version\" is missing.", "Add \"version\": 1.";
    point_without_run(): "unfinished", "This point has no run yet.", "Run the sweep first.";
    unknown_run(): "internal", "The sweep has no such run.", "Run it again.";
}
