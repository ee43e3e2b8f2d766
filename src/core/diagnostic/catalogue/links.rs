//! Faults in a link that holds a document, and in the forms that are made of its parts.

catalogue! {
    not_a_page_address(base): "bad-value",
        "<base> is not the address of a page.",
        "Write it like https://example.org/edgewater/, without spaces.";
    link_checksum_differs(): "damaged-link",
        "It was cut short or changed on its way: its checksum does not match.",
        "Copy the whole link again, or ask for the file instead.";
    address_without_scenario(): "damaged-link",
        "This address holds no scenario: the part from \"#ew=\" on is missing or damaged.",
        "Copy the whole link again, or ask for its query form or the file.";
    several_links(count): "several-links",
        "There are {count} links here, and they differ.", "Give one at a time.";
    newer_link(): "newer-version",
        "It was made by a newer Edgewater than this one.", "Open it with a newer Edgewater.";
    link_cannot_be_unpacked(): "bad-link", "They cannot be unpacked.", "Ask for the link again.";
    unpacked_link_too_large(): "limit",
        "Unpacked, it is larger than the limit of 32 MB.", "Ask for a smaller scenario.";
    attachments_too_large(): "limit",
        "They are larger than a link's limit of 2 MB.", "Share the file instead.";
    link_needs_scenario_or_recipe(): "bad-link",
        "It must hold either a scenario or a recipe.", "Ask for a link made by Edgewater itself.";
    link_has_unknown_field(): "bad-link",
        "It has an unknown or repeated field.", "Ask for a link made by Edgewater itself.";
    link_edits_do_not_match(): "bad-link",
        "Its edits do not match its recipe.", "Ask for a link made by Edgewater itself.";
    link_names_no_generator(): "bad-link",
        "Its recipe names no generator.", "Ask for a link made by Edgewater itself.";

    // These are about a SCORM package, and the answers that a course platform keeps.

    not_the_single_file(): "bad-page",
        "It is not Edgewater's single file.", "Check that the whole site has been copied.";
    parts_missing(): "damaged-answers",
        "A part of the answers is missing or cut short.", "Copy the whole report again.";
    edits_do_not_match(): "damaged-answers",
        "The answers do not match the exercise.", "Ask the student to hand in a file.";
}
