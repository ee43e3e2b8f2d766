//! Faults in an exercise, in an attempt at one, and in a hand-in.

catalogue! {
    // These are about an exercise's settings.

    no_exercise(): "bad-exercise", "It holds no exercise.", "Use the one that was handed out.";
    no_goals(): "bad-exercise", "The exercise has no goal.", "Add one.";
    goal_id_twice(id): "bad-exercise",
        "The id <id> is used twice.", "Give each goal an id of its own.";
    setting_not_between(subject, value, low, high): "bad-exercise",
        "{subject} cannot be {value}.", "Use a number from {low} to {high}.";
    prices_without_budget(): "bad-exercise",
        "Upgrades have prices, but no goal sets a budget.",
        "Add an upgrade goal, or remove the prices.";
    chosen_algorithm_is_gone(noun, name): "unknown-id",
        "There is no {noun} <name>.", "Choose another.";
    no_program_settings(): "bad-exercise",
        "Students write a program, but it has no settings.", "Give its starter and its [work_budget|budget of work].";
    program_is_all_that_changes(): "bad-exercise",
        "A program is judged on instances, where nothing else can be changed.",
        "Remove the replicas and the prices.";

    // These are about a goal.

    goal_needs_program(): "bad-exercise",
        "Only a program can equal an algorithm.",
        "Let students write a program, or remove the goal.";
    goal_not_for_programs(): "bad-exercise",
        "A program cannot be judged by this kind of goal.",
        "Let it equal or beat an algorithm instead.";
    instances_lack_metric(): "bad-exercise",
        "The instances have neither prices nor deadlines.", "Choose another metric.";
    no_reference_placement(): "bad-exercise",
        "No placement was found to set the limits by.", "Use fixed values.";
    nothing_to_upgrade(): "bad-exercise",
        "Nothing can be upgraded.", "Put a price on links or servers.";
    no_upgrade_suffices(): "bad-exercise",
        "No upgrade was found that gets everything admitted.", "Put a price on what is too small.";

    // These are about a prediction's question.

    question_names_nothing(noun): "bad-exercise",
        "The question names no {noun} that exists.", "Choose one.";
    question_of_wrong_kind(kind, wanted): "bad-exercise",
        "This cannot be asked of a {kind}.", "Choose a {wanted}.";
    algorithm_has_no_steps(algorithm): "bad-exercise",
        "{algorithm} does not decide step by step.", "Choose another.";
    rejected_before_bolt(algorithm): "bad-exercise",
        "{algorithm} rejects the application before it comes to this bolt.",
        "Ask about an earlier one.";
    question_placement_does_not_fit(sentence): "bad-exercise",
        "The question's placement does not fit. {sentence}", "Use another.";
    question_placement_incomplete(): "bad-exercise",
        "The placement must hold whole applications, with 1 to 8 bolts in all.",
        "Change it, or ask about an algorithm.";
    placement_leaves_out(app): "bad-exercise",
        "The placement leaves <app> out.", "Ask about another application.";
    tail_does_not_settle(): "bad-exercise",
        "A short simulation does not settle this sink's tail.",
        "Use fewer applications, or less load.";
    too_many_moments(limit): "bad-exercise",
        "The timeline has more than {limit} moments, too many to work through.",
        "Remove some events.";
    no_headroom_factor(sentence): "bad-exercise", "{sentence}", "Use another.";

    // These are about a student's attempt or hand-in.

    no_rule_yet(): "bad-exercise", "There is no rule yet.", "Write one.";
    no_program_yet(): "bad-exercise", "There is no program yet.", "Write one.";
    no_answers(): "bad-exercise", "There are no answers in it.", "Begin the exercise.";
    hand_in_without_name(): "bad-exercise", "It has no name.", "Type your name or student number.";
    variant_needs_name(): "bad-exercise",
        "Your numbers are now drawn from your name, and this attempt has none.",
        "Type your name, and continue.";
    hand_in_of_other_exercise(): "bad-exercise",
        "This hand-in answers another exercise, or another edition of this one.",
        "Give the link or file that you began with.";
    hand_in_cannot_be_opened(sentence): "bad-hand-in", "{sentence}", "Ask for it again.";
    /// This has no remedy, since its cause alone becomes a remark in the table of marks.
    no_hand_in(): "no-hand-in", "There is no hand-in link or file in it.", "";
}
