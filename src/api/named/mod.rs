//! A problem and a deployment for Python and JavaScript.
//!
//! Unlike `Problem` and `Deployment`, they are addressed by ids, report a wrong id as an error, and
//! own their data, since those languages cannot hold a borrow.

#[cfg(any(target_arch = "wasm32", test))]
pub(crate) mod bridge;
#[cfg(any(target_arch = "wasm32", test))]
mod work;

mod changes;
mod deployment;
mod facts;
mod problem;
mod state;

#[cfg(test)]
mod tests;

#[cfg(feature = "python")]
pub(crate) use problem::whole_layout;
#[cfg(any(target_arch = "wasm32", feature = "python"))]
pub use {deployment::NamedDeployment, problem::NamedProblem};
