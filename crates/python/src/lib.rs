//! The native part of the Python package. `python/edgewater` gives it its public form.

#[pyo3::pymodule]
mod _core {
    use edgewater::internal::{self, NamedDeployment, NamedProblem};
    use pyo3::prelude::*;
    use pythonize::pythonize;
    use std::path::PathBuf;
    use std::sync::Arc;

    pyo3::import_exception!(edgewater._calls, EdgewaterError);

    type Object<'py> = PyResult<Bound<'py, PyAny>>;

    fn raised<T>(result: Result<T, edgewater::Error>) -> PyResult<T> {
        result.map_err(|error| {
            let faults = error.diagnostics().iter().cloned();
            let faults: Vec<_> =
                faults.map(|it| (it.code, it.place, it.cause, it.remedy)).collect();
            EdgewaterError::new_err((faults,))
        })
    }

    #[pyfunction]
    fn call(py: Python, name: &str, request: &str, data: &[u8]) -> PyResult<String> {
        raised(py.detach(|| internal::call(name, request, data.into())))
    }

    #[pyclass(frozen)]
    struct Problem(Arc<NamedProblem>);

    #[pymethods]
    impl Problem {
        #[new]
        fn new(scenario: &str) -> PyResult<Self> {
            raised(NamedProblem::read(scenario).map(Self))
        }

        fn facts(&self) -> String {
            self.0.facts()
        }

        fn route(&self, source: &str, target: &str) -> PyResult<Option<(usize, f64)>> {
            raised(self.0.route(source, target))
        }
    }

    #[pyclass]
    struct Deployment(NamedDeployment);

    #[pymethods]
    impl Deployment {
        #[new]
        fn new(py: Python, problem: &Problem, start: &str) -> PyResult<Self> {
            raised(py.detach(|| NamedDeployment::new(problem.0.clone(), start)).map(Self))
        }

        fn admit(&mut self, app: &str, servers: &str) -> PyResult<bool> {
            raised(self.0.admit(app, servers))
        }

        fn offer(&mut self, algorithm: &str) -> PyResult<()> {
            raised(self.0.offer(algorithm))
        }

        fn remove(&mut self, app: &str) -> PyResult<()> {
            raised(self.0.remove(app))
        }

        fn move_bolt(&mut self, app: &str, bolt: &str, server: &str) -> PyResult<bool> {
            raised(self.0.move_bolt(app, bolt, server))
        }

        fn try_move<'py>(
            &mut self,
            py: Python<'py>,
            app: &str,
            bolt: &str,
            server: &str,
        ) -> Object<'py> {
            Ok(pythonize(py, &raised(self.0.try_move(app, bolt, server))?)?)
        }

        fn undo(&mut self) -> bool {
            self.0.undo()
        }

        fn metrics<'py>(&self, py: Python<'py>) -> Object<'py> {
            Ok(pythonize(py, &self.0.metrics())?)
        }

        fn placement(&self) -> edgewater::Placement {
            self.0.placement()
        }

        fn server_of(&self, app: &str, bolt: &str) -> PyResult<Option<String>> {
            raised(self.0.server_of(app, bolt))
        }

        fn utilisation(&self, server: &str) -> PyResult<f64> {
            raised(self.0.utilisation(server))
        }

        fn refusal(&self) -> Option<String> {
            self.0.refusal()
        }
    }

    #[pyclass]
    struct Playback(internal::Playback);

    #[pymethods]
    impl Playback {
        #[new]
        fn new(scenario: &str) -> PyResult<Self> {
            raised(internal::Playback::new(scenario).map(Self))
        }

        fn moment(&self) -> Option<String> {
            self.0.moment()
        }

        fn pause_s(&self, app: &str, servers: &str) -> PyResult<f64> {
            raised(self.0.pause_s(app, servers))
        }

        fn settle(&mut self, placement: &str) -> PyResult<String> {
            raised(self.0.settle(placement))
        }

        fn metrics(&self) -> String {
            self.0.metrics()
        }
    }

    #[pyclass]
    struct Experiment(internal::Experiment);

    #[pymethods]
    impl Experiment {
        #[new]
        fn new(sweep: &str) -> PyResult<Self> {
            raised(internal::Experiment::new(sweep).map(Self))
        }

        /// `ask` returns whether it has a placement, and that or the failure. What it raises, such
        /// as Ctrl-C, is raised here.
        fn advance(&mut self, py: Python, ask: Py<PyAny>) -> PyResult<bool> {
            let mut interruption = None;
            let advanced = py.detach(|| {
                self.0.advance(|name, scenario| {
                    let answer = Python::attach(|py| ask.call1(py, (name, scenario))?.extract(py));
                    let (is_placement, text) =
                        answer.map_err(|error: PyErr| interruption = Some(error)).ok()?;
                    Some(if is_placement { Ok(text) } else { Err(text) })
                })
            });
            interruption.map_or_else(|| raised(advanced), Err)
        }

        fn report(&self, py: Python) -> String {
            py.detach(|| self.0.report())
        }

        fn save(&self, folder: PathBuf, force: bool) -> PyResult<Vec<String>> {
            raised(self.0.save(&folder, force))
        }
    }
}
