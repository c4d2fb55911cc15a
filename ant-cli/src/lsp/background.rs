//! The thread that compiles, so that no answer waits for that.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use ant_ide::Program;
use crossbeam_channel::{Receiver, Sender, unbounded};

/// As much as a main thread has on Linux, which the compiler's limit on nesting is made for.
pub const STACK_BYTES: usize = 8 << 20;

pub struct Background {
    queue: Sender<Arc<Program>>,
    /// Each is sent only once.
    sent: Vec<Arc<Program>>,
    /// Has a message whenever a program has been measured.
    pub finished: Receiver<()>,
}

impl Background {
    pub fn start() -> Self {
        let ((queue, waiting), (report, finished)) = (unbounded::<Arc<Program>>(), unbounded());
        let work = move || {
            for program in waiting {
                if catch_unwind(AssertUnwindSafe(|| program.measure())).is_ok() && program.is_measured() {
                    report.send(()).ok();
                }
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread can be started");
        Background { queue, sent: vec![], finished }
    }

    /// The workspace cancels those that an edit outdates.
    pub fn measure(&mut self, programs: Vec<Arc<Program>>) {
        for program in &programs {
            if !self.sent.iter().any(|sent| Arc::ptr_eq(sent, program)) {
                self.queue.send(Arc::clone(program)).ok();
            }
        }
        self.sent = programs;
    }
}
