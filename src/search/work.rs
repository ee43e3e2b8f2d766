//! The measure of a search's effort.
//!
//! A search never reads the clock, so that it gives the same result on every machine. It counts
//! *work* instead, where one unit is about one visit to a stream or a link. People give their budget
//! in *evaluations*.

/// One evaluation is the work of scoring one of the paper's applications. Larger applications and
/// longer routes count for more, so a budget takes about as long at any size.
pub(super) const WORK_PER_EVALUATION: u64 = 64;

/// The work of scoring a whole placement from nothing, however small it is.
pub(super) const WORK_PER_SOLUTION: u64 = 200;

/// A job advances a search by this many evaluations in a step, which takes about a twentieth of a
/// second. Searches also look at each other's results this often, so it is part of what a seed means.
pub(crate) const EVALUATIONS_PER_STEP: u64 = 30_000;

/// A front's budget if none is given. It takes about two seconds at the paper's size, on one core.
pub(crate) const DEFAULT_BUDGET: u64 = 1_500_000;
