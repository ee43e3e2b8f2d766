//! The native part of the Python package. `python/edgewater` gives it its public form.
//!
//! Each class only wraps an item of `edgewater::internal`, and structured values cross as JSON text.
//! Long calls release the interpreter's lock, so that other Python threads can run.

#[pyo3::pymodule]
mod _core {
    use edgewater::internal::{self, NamedDeployment, NamedProblem};
    use pyo3::prelude::*;
    use pyo3::types::PyType;
    use pythonize::pythonize;
    use std::path::PathBuf;
    use std::sync::{Arc, mpsc};

    pyo3::import_exception!(edgewater._calls, EdgewaterError);

    type Object<'py> = PyResult<Bound<'py, PyAny>>;
    /// What `pickle` asks for: a class, the arguments to call it with, and the state to give the result.
    type Reduced<'py, Arguments> = (Bound<'py, PyType>, Arguments, String);

    /// Turns an error of the core into Python's `EdgewaterError`.
    fn or_raise<T>(result: Result<T, edgewater::Error>) -> PyResult<T> {
        result.map_err(|error| {
            let faults = error.diagnostics().iter().cloned();
            let faults: Vec<_> =
                faults.map(|it| (it.code, it.place_in_argument(), it.cause, it.remedy)).collect();
            EdgewaterError::new_err((faults,))
        })
    }

    fn log_info(py: Python, line: &str) -> PyResult<()> {
        let logger = py.import("logging")?.call_method1("getLogger", ("edgewater",))?;
        logger.call_method1("info", (line,)).map(drop)
    }

    /// What logging raises, such as Ctrl-C, is raised once the call has ended.
    #[pyfunction]
    fn call(py: Python, name: &str, request: &str, data: &[u8]) -> PyResult<String> {
        let (sender, raised) = mpsc::channel();
        let log = move |line: String| {
            if let Err(error) = Python::attach(|py| log_info(py, &line)) {
                _ = sender.send(error);
            }
        };
        let reply = py.detach(|| internal::call(name, request, data.into(), log));
        raised.try_recv().map_or_else(|_| or_raise(reply), Err)
    }

    /// Logs the progress of work that Python does step by step.
    #[pyclass]
    struct ProgressLog(internal::ProgressLines);

    #[pymethods]
    impl ProgressLog {
        #[new]
        fn new() -> Self {
            Self(internal::ProgressLines::start())
        }

        fn report(&mut self, py: Python, stage: &str, share: f64) -> PyResult<()> {
            self.0.line(stage, share).map_or(Ok(()), |line| log_info(py, &line))
        }
    }

    #[pyclass(frozen, module = "edgewater._core")]
    struct Problem {
        inner: Arc<NamedProblem>,
        /// The text that it was read from, which is what a pickle holds.
        scenario: String,
    }

    #[pymethods]
    impl Problem {
        #[new]
        fn new(scenario: String) -> PyResult<Self> {
            Ok(Self { inner: or_raise(NamedProblem::read(&scenario))?, scenario })
        }

        fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str,)) {
            (py.get_type::<Self>(), (&self.scenario,))
        }

        /// It never changes, so copies can share it.
        fn __deepcopy__(this: Py<Self>, _memo: Py<PyAny>) -> Py<Self> {
            this
        }

        fn facts(&self) -> String {
            self.inner.facts()
        }

        fn route(&self, source: &str, target: &str) -> PyResult<Option<(usize, f64)>> {
            or_raise(self.inner.route(source, target))
        }
    }

    #[pyclass(module = "edgewater._core")]
    struct Deployment {
        inner: NamedDeployment,
        problem: Py<Problem>,
    }

    #[pymethods]
    impl Deployment {
        #[new]
        fn new(py: Python, problem: Py<Problem>, start: &str) -> PyResult<Self> {
            let named = problem.get().inner.clone();
            Ok(Self { inner: or_raise(py.detach(|| NamedDeployment::new(named, start)))?, problem })
        }

        fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Py<Problem>, &'static str)> {
            (py.get_type::<Self>(), (self.problem.clone_ref(py), "null"), self.inner.state())
        }

        fn __setstate__(&mut self, state: &str) -> PyResult<()> {
            or_raise(self.inner.restore(state))
        }

        fn __deepcopy__(&self, py: Python, _memo: Py<PyAny>) -> Self {
            Self { inner: self.inner.clone(), problem: self.problem.clone_ref(py) }
        }

        fn admit(&mut self, app: &str, servers: &str) -> PyResult<bool> {
            or_raise(self.inner.admit(app, servers))
        }

        fn try_admit(&mut self, app: &str, servers: &str) -> PyResult<Option<f64>> {
            or_raise(self.inner.try_admit(app, servers))
        }

        fn put(&mut self, app: &str, bolt: &str, server: &str) -> PyResult<bool> {
            or_raise(self.inner.put(app, bolt, server))
        }

        fn try_put(&mut self, app: &str, bolt: &str, server: &str) -> PyResult<Option<f64>> {
            or_raise(self.inner.try_put(app, bolt, server))
        }

        fn offer(&mut self, algorithm: &str) -> PyResult<()> {
            or_raise(self.inner.offer(algorithm))
        }

        fn remove(&mut self, app: &str) -> PyResult<()> {
            or_raise(self.inner.remove(app))
        }

        fn move_bolt(&mut self, app: &str, bolt: &str, server: &str) -> PyResult<bool> {
            or_raise(self.inner.move_bolt(app, bolt, server))
        }

        fn try_move<'py>(
            &mut self,
            py: Python<'py>,
            app: &str,
            bolt: &str,
            server: &str,
        ) -> Object<'py> {
            Ok(pythonize(py, &or_raise(self.inner.try_move(app, bolt, server))?)?)
        }

        fn undo(&mut self) -> bool {
            self.inner.undo()
        }

        fn metrics<'py>(&self, py: Python<'py>) -> Object<'py> {
            Ok(pythonize(py, &self.inner.metrics())?)
        }

        fn placement(&self) -> edgewater::Placement {
            self.inner.placement()
        }

        fn server_of(&self, app: &str, bolt: &str) -> PyResult<Option<String>> {
            or_raise(self.inner.server_of(app, bolt))
        }

        fn utilisation(&mut self, server: &str) -> PyResult<f64> {
            or_raise(self.inner.utilisation(server))
        }

        fn is_on(&mut self, server: &str) -> PyResult<bool> {
            or_raise(self.inner.is_on(server))
        }

        fn power(&mut self) -> f64 {
            self.inner.power()
        }

        fn changes(&self) -> String {
            self.inner.changes()
        }

        fn refusal(&self) -> Option<String> {
            self.inner.refusal()
        }
    }

    #[pyclass]
    struct Planning(internal::Planning);

    #[pymethods]
    impl Planning {
        #[new]
        fn new(scenario: &str, options: &str) -> PyResult<Self> {
            or_raise(internal::Planning::new(scenario, options).map(Self))
        }

        fn advance(&mut self, py: Python) -> bool {
            py.detach(|| self.0.advance())
        }

        fn status(&self) -> String {
            self.0.status()
        }

        fn share(&self) -> f64 {
            self.0.share()
        }

        fn stop_searching(&mut self) -> u64 {
            self.0.stop_searching()
        }

        fn html(&self) -> String {
            self.0.html()
        }

        fn plan(&self) -> String {
            self.0.plan()
        }
    }

    #[pyclass]
    struct Playback(internal::Playback);

    #[pymethods]
    impl Playback {
        #[new]
        fn new(scenario: &str) -> PyResult<Self> {
            or_raise(internal::Playback::new(scenario).map(Self))
        }

        fn moment(&self) -> Option<String> {
            self.0.moment()
        }

        fn pause_s(&self, app: &str, servers: &str) -> PyResult<f64> {
            or_raise(self.0.pause_s(app, servers))
        }

        fn settle(&mut self, placement: &str) -> PyResult<String> {
            or_raise(self.0.settle(placement))
        }

        fn metrics(&self) -> String {
            self.0.metrics()
        }
    }

    #[pyclass(module = "edgewater._core")]
    struct Experiment(internal::Experiment);

    #[pymethods]
    impl Experiment {
        #[new]
        fn new(sweep: &str) -> PyResult<Self> {
            or_raise(internal::Experiment::new(sweep).map(Self))
        }

        fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
            let (sweep, runs) = self.0.state();
            (py.get_type::<Self>(), (sweep,), runs)
        }

        fn __setstate__(&mut self, runs: &str) -> PyResult<()> {
            self.restore(runs)
        }

        fn restore(&mut self, runs: &str) -> PyResult<()> {
            or_raise(self.0.restore(runs))
        }

        fn job_seconds(&self) -> Vec<f64> {
            self.0.job_seconds()
        }

        /// `ask` returns whether it has a placement, and that or the failure. What it raises, such
        /// as Ctrl-C, is raised here.
        fn run(&self, py: Python, start: usize, stop: usize, ask: Py<PyAny>) -> PyResult<String> {
            let mut interruption = None;
            let finished = py.detach(|| {
                self.0.run(start..stop, |name, scenario| {
                    let answer = Python::attach(|py| ask.call1(py, (name, scenario))?.extract(py));
                    let (is_placement, text) =
                        answer.map_err(|error: PyErr| interruption = Some(error)).ok()?;
                    Some(if is_placement { Ok(text) } else { Err(text) })
                })
            });
            interruption.map_or_else(|| or_raise(finished), Err)
        }

        fn report(&self, py: Python) -> String {
            py.detach(|| self.0.report())
        }

        fn save(&self, folder: PathBuf, force: bool) -> PyResult<Vec<String>> {
            or_raise(self.0.save(&folder, force))
        }
    }
}
