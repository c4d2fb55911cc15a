//! Warns of each `Goto` that a written `.brain` needs, at the source line whose timing it changes.

use crate::base::{Code, Diagnostic, Report, SourceKey, Span};
use crate::brain::StateId;
use crate::brain::table::{AddedGoto, GotoCause};
use crate::load::{Loaded, Origin};

impl Loaded {
    /// Returns a warning at each instruction that waits a round for one of `gotos`. `merged` maps each state of
    /// this brain to its state in the brain that was written. This method is for tools, so any release may change it.
    #[doc(hidden)]
    pub fn goto_warnings(&self, merged: &[Option<StateId>], gotos: &[AddedGoto]) -> Report {
        let mut spans = vec![None; merged.len()];
        for (state, span) in merged.iter().zip(self.spans_in_own_code()) {
            if let Some(state) = *state {
                spans[state as usize] = spans[state as usize].or(span);
            }
        }
        let warnings = gotos.iter().map(|goto| warning(goto, spans[goto.state as usize].unwrap_or_default()));
        Report::new(self.warnings.sources.clone(), warnings.collect())
    }

    /// Returns [`spans`](Self::spans), with the user's call in place of each span in the standard library.
    fn spans_in_own_code(&self) -> Vec<Option<Span>> {
        let Origin::Program { source_map, .. } = &self.origin else { return self.spans() };
        let is_own = |span: &Span| !matches!(self.warnings.sources[span.file].key(), SourceKey::Standard(_));
        let mut spans = vec![None; self.brain.states().len()];
        for state in 0..source_map.unmerged().states().len() as StateId {
            let span = &mut spans[source_map.merged(state) as usize];
            if span.is_none() {
                let instruction = source_map.span(state);
                let calls = source_map.calls(state).into_iter().filter_map(|call| call.site);
                *span = instruction.into_iter().chain(calls).find(is_own).or(instruction);
            }
        }
        spans
    }
}

fn warning(goto: &AddedGoto, span: Span) -> Diagnostic {
    let (message, note) = match goto.cause {
        GotoCause::Loop => (
            "this loop has no `sense` or `flip`, so the .brain closes it with a `Goto`",
            "the loop is unrolled, but now and then the `Goto` costs a round that a numbered table does not",
        ),
        GotoCause::Size => (
            "the .brain reaches this instruction through a `Goto`, which costs a round",
            "a copy in its place would pass the limit on the file's growth",
        ),
    };
    Diagnostic::warning(Code::Goto, span, message).note(note)
}
