//! The threads for work that takes long, so that no other request has to wait for it: compiles, Cargo and rustfmt.

use std::collections::HashSet;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use ant_ide::AnalysedProgram;
use crossbeam_channel::{Sender, unbounded};
use lsp_server::Response;

/// The stack size of the server's threads. The compiler's limit on nesting assumes this size, which is that of a main
/// thread on Linux.
pub const STACK_BYTES: usize = 8 << 20;

/// What a worker has finished.
pub enum Finished {
    Compile,
    /// Cargo has described the crates around this manifest.
    Cargo(PathBuf),
    Request(Response),
}

type Job = Box<dyn FnOnce() -> Option<Finished> + Send>;

/// A handle to a thread that runs jobs in order. The thread ends when the handle is dropped and its queue is empty.
pub struct Worker(Sender<Job>);

impl Worker {
    /// Starts a thread that sends the result of each job to `finished`.
    pub fn start(finished: Sender<Finished>) -> io::Result<Self> {
        let (queue, jobs) = unbounded::<Job>();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            for job in jobs {
                if let Ok(Some(result)) = catch_unwind(AssertUnwindSafe(job)) {
                    finished.send(result).ok();
                }
            }
        })?;
        Ok(Worker(queue))
    }

    pub fn run(&self, job: impl FnOnce() -> Option<Finished> + Send + 'static) {
        self.0.send(Box::new(job)).ok();
    }
}

pub struct BackgroundCompiler {
    worker: Worker,
    /// The current programs that have been queued, kept so that none is queued twice.
    queued: Vec<Arc<AnalysedProgram>>,
}

impl BackgroundCompiler {
    pub fn new(worker: Worker) -> Self {
        BackgroundCompiler { worker, queued: vec![] }
    }

    /// Queues each program that is not queued yet. When an edit outdates a program, the workspace cancels its compile.
    pub fn compile(&mut self, programs: Vec<Arc<AnalysedProgram>>) {
        let queued: HashSet<_> = self.queued.iter().map(Arc::as_ptr).collect();
        for program in &programs {
            if !queued.contains(&Arc::as_ptr(program)) && !program.is_waiting() {
                let program = Arc::clone(program);
                self.worker.run(move || {
                    program.compile();
                    program.is_compiled().then_some(Finished::Compile)
                });
            }
        }
        self.queued = programs;
    }
}
