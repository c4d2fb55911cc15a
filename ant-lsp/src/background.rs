//! The thread that compiles programs, so that no request has to wait for a compile.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use ant_ide::AnalysedProgram;
use crossbeam_channel::{Receiver, Sender, unbounded};

/// The stack size of the server's threads. The compiler's limit on nesting assumes this size, which is that of a main
/// thread on Linux.
pub const STACK_BYTES: usize = 8 << 20;

/// A handle to the compiling thread. The thread ends when the handle is dropped and its queue is empty.
pub struct BackgroundCompiler {
    queue: Sender<Arc<AnalysedProgram>>,
    /// The current programs that have been queued, kept so that none is queued twice.
    sent: Vec<Arc<AnalysedProgram>>,
    /// Receives a message each time a program has been compiled.
    pub finished: Receiver<()>,
}

impl BackgroundCompiler {
    pub fn start() -> io::Result<Self> {
        let (queue, queued_programs) = unbounded::<Arc<AnalysedProgram>>();
        let (report_finished, finished) = unbounded();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            for program in queued_programs {
                let outcome = catch_unwind(AssertUnwindSafe(|| program.compile()));
                if outcome.is_ok() && program.is_compiled() {
                    report_finished.send(()).ok();
                }
            }
        })?;
        Ok(BackgroundCompiler { queue, sent: vec![], finished })
    }

    /// Queues each program that is not queued yet. When an edit outdates a program, the workspace cancels its compile.
    pub fn compile(&mut self, programs: Vec<Arc<AnalysedProgram>>) {
        for program in &programs {
            if !self.sent.iter().any(|sent| Arc::ptr_eq(sent, program)) {
                self.queue.send(Arc::clone(program)).ok();
            }
        }
        self.sent = programs;
    }
}
