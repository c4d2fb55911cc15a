//! The warnings that exploration finds: inexact odds of `flip`, and a `become` whose function can end.

use super::Explorer;
use crate::analysis::values::operations::MAX_ODDS;
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Fix, MAX_DIAGNOSTICS, Span};
use crate::codegen::cfg::{NodeId, NodeKind};

impl Explorer<'_> {
    fn is_first_warning(&mut self, about: Span) -> bool {
        self.warned.len() < MAX_DIAGNOSTICS && self.warned.insert(about)
    }

    /// Warns if the real probability of `flip odds` is more than 1% away from one in `odds`.
    ///
    /// `flip n` succeeds when the game's random number is a multiple of `n`, so its odds are exact only if `n`
    /// divides [`MAX_ODDS`].
    pub(super) fn warn_of_inexact_odds(&mut self, at: NodeId, odds: u32) {
        let wins = MAX_ODDS.div_ceil(odds);
        let span = self.operand_span(at);
        let is_inexact = (wins * odds - MAX_ODDS) * 100 > wins * odds;
        if !is_inexact {
            return;
        }
        let Some(analysis) = self.analysis else { return };
        if !self.is_first_warning(self.cfg.span_in_user_code(analysis, span, self.cfg.nodes[at].frame)) {
            return;
        }
        let real = (MAX_ODDS + wins / 2) / wins;
        let about = if MAX_ODDS.is_multiple_of(wins) { "" } else { "about " };
        let above = odds.next_power_of_two();
        let exact = if above - odds < odds - above / 2 { above } else { above / 2 };
        let message = format!("`flip {odds}` is true {about}one time in {}", thousands(real as usize));
        let help = format!("the nearest exact odds are one in {}", thousands(exact as usize));
        let mut warning = Diagnostic::warning(Code::InexactOdds, span, message)
            .note("the game draws numbers below 16,384")
            .help(help);
        if analysis.sources().text(span).chars().all(|c| c.is_ascii_digit() || c == '_') {
            warning = warning.fix(Fix::write(span, &exact.to_string()).guessed());
        }
        if !self.is_fixed(span) {
            warning = self.with_calls(warning, at, self.arrival);
        }
        self.diagnostics.push(warning);
    }

    /// Warns if an ant that has reached the end of the program got there from the end of a function that it entered
    /// by `become`.
    pub(super) fn warn_if_become_ends(&mut self) {
        let command = &self.cfg.nodes[self.arrival.last_become];
        let NodeKind::CallStart(_, Some(function)) = command.kind else { return };
        let function = &self.cfg.functions[function];
        if self.is_first_warning(function.span) {
            let message = format!(
                "`{}` can reach its end, and after a `become` the ant then stands still for good",
                function.name
            );
            let warning = Diagnostic::warning(Code::StandsStill, command.span, message)
                .label(Span { start: function.span.end - 1, ..function.span }, "it ends here")
                .help("end it with a loop or another `become`; if standing still is meant, write `loop { }`");
            self.diagnostics.push(self.with_path(warning, self.arrival));
        }
    }
}
