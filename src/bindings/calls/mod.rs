//! The calls that the page and the npm package make into the core, each by name and with JSON.
//!
//! Nothing here knows of the browser, so the calls are tested natively. To add one, write a function
//! in the module that it belongs to, and list it in that module's `calls!`.

/// Lists a module's calls, and writes their types into TypeScript's `Calls` interface.
///
/// The line `name(Request) -> Reply;` is answered by the module's function `name`, whose type is
/// `fn(&mut Session, Request) -> Result<Reply>`. To have another function answer, end the line
/// with `= function;`.
macro_rules! calls {
    (@function $name:ident) => { $name };
    (@function $name:ident $function:expr) => { $function };
    ($($name:ident($request:ty) -> $reply:ty $(= $function:expr)?;)*) => {
        /// Answers a call, or returns `None` if it is not one of this module's.
        pub(in crate::bindings::calls) fn dispatch(
            session: &mut $crate::bindings::calls::Session,
            call: &str,
            request: &str,
        ) -> Option<$crate::core::diagnostic::Result<String>> {
            $(if call == stringify!($name) {
                let function = calls!(@function $name $($function)?);
                let request = $crate::core::json::parse_unlimited::<$request>(request);
                let reply = request.and_then(|request| function(session, request));
                return Some(reply.map(|reply: $reply| $crate::core::json::compact(&reply)));
            })*
            None
        }

        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
        const CALLS: &str = concat!(
            "export interface Calls {\n",
            $("  ", stringify!($name), ": [", stringify!($request), ", ", stringify!($reply), "];\n",)*
            "}",
        );
    };
}

mod basics;
mod caveats;
mod curves;
mod drawing;
mod lists;
mod results;
mod share;
mod update;

#[cfg(feature = "full")]
mod bounds;
#[cfg(feature = "full")]
mod classroom;
#[cfg(feature = "full")]
mod formats;
#[cfg(feature = "full")]
mod jobs;
#[cfg(feature = "full")]
mod lab;
#[cfg(feature = "full")]
mod programs;
#[cfg(feature = "full")]
mod protocol;
#[cfg(feature = "python")]
pub(crate) mod python;
#[cfg(feature = "full")]
mod replicas;
#[cfg(feature = "full")]
mod timeline;
#[cfg(feature = "full")]
mod workload;

#[cfg(all(test, feature = "full"))]
mod tests;

use crate::algorithms::Registry;
use crate::api::{Curves, OpenScenario};
use crate::core::diagnostic::{Error, Message, Result, catalogue};
use crate::core::scenario::Scenario;

/// A request or reply without content, which is `null` in JSON.
pub(crate) type Nothing = ();

type Dispatch = fn(&mut Session, &str, &str) -> Option<Result<String>>;

/// The calls that the page's first view needs. The small `first` Wasm module has only these.
const FIRST_VIEW_CALLS: &[Dispatch] = &[
    basics::dispatch,
    results::dispatch,
    drawing::dispatch,
    curves::dispatch,
    caveats::dispatch,
    lists::dispatch,
    share::dispatch,
];

/// The calls that only the `full` Wasm module has.
#[cfg(feature = "full")]
const OTHER_CALLS: &[Dispatch] = &[
    bounds::dispatch,
    jobs::dispatch,
    jobs::failures::dispatch,
    jobs::front::dispatch,
    jobs::plan::dispatch,
    jobs::simulation::dispatch,
    jobs::tasks::dispatch,
    jobs::timeline::dispatch,
    formats::dispatch,
    lab::dispatch,
    replicas::dispatch,
    classroom::dispatch,
    programs::dispatch,
    protocol::dispatch,
    timeline::dispatch,
    workload::dispatch,
];
#[cfg(not(feature = "full"))]
const OTHER_CALLS: &[Dispatch] = &[];

/// What one worker remembers between calls.
#[derive(Default)]
pub(crate) struct Session {
    /// The scenario of the last `open` call.
    open: Option<OpenScenario>,
    /// The scenario of the last `SettingUpdate`, without its what-if.
    last_sent: Option<Scenario>,
    /// The file that came with the current call.
    bytes: Vec<u8>,
    curves: Curves,
    #[cfg(feature = "full")]
    bounds: crate::api::KnownBounds,
    #[cfg(feature = "full")]
    job: Option<jobs::CurrentJob>,
    #[cfg(feature = "full")]
    task_runner: Option<jobs::tasks::CachedRunner>,
    #[cfg(feature = "full")]
    compared_simulations: Vec<jobs::simulation::ComparedSimulation>,
    #[cfg(feature = "full")]
    lab: lab::LabState,
    #[cfg(feature = "full")]
    classroom: classroom::ClassroomCache,
    #[cfg(feature = "full")]
    protocol_replay: Option<protocol::CachedReplay>,
    #[cfg(feature = "full")]
    programs: crate::algorithms::ProgramRuns,
    /// The runs of programs for lack of which the last call failed.
    #[cfg(feature = "full")]
    wanted_runs: Vec<crate::algorithms::WantedRun>,
}

impl Session {
    /// Answers a call with JSON. `bytes` is the content of a file, for the calls that read one.
    pub(crate) fn call(
        &mut self,
        name: &str,
        request: &str,
        bytes: Vec<u8>,
    ) -> Result<String, Error> {
        self.bytes = bytes;
        let mut modules = FIRST_VIEW_CALLS.iter().chain(OTHER_CALLS);
        let reply = modules.find_map(|dispatch| dispatch(self, name, request));
        self.bytes = Vec::new();
        #[cfg(feature = "full")]
        {
            self.wanted_runs = self.programs.end_call();
            if !self.wanted_runs.is_empty() {
                return Err(misuse(name, catalogue::runs_wanted()));
            }
        }
        reply.unwrap_or_else(|| Err(misuse(name, catalogue::unknown_call())))
    }

    fn opened(&mut self) -> Result<&mut OpenScenario> {
        self.open.as_mut().ok_or_else(not_opened)
    }

    /// The page's registry, which runs programs. The packages' calls use the built-in one.
    fn registry(&self) -> Registry {
        let registry = Registry::built_in();
        #[cfg(feature = "full")]
        let registry = registry.with_programs(self.programs.clone());
        registry
    }
}

fn not_opened() -> Error {
    misuse("scenario", catalogue::no_open_scenario())
}

/// The error for a call that the page should not have made. No input of a person's causes it.
///
/// The place is a name in the calls and no field of a form, so it must not get a field's label.
fn misuse(place: &str, message: Message) -> Error {
    message.error_at(place).in_file()
}
