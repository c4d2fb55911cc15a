//! What a path may do that its author would not expect.

use super::Explorer;
use crate::analysis::values::operations::MAX_ODDS;
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Fix, MAX_DIAGNOSTICS, Span};
use crate::codegen::cfg::{Kind, NodeId};

impl Explorer<'_> {
    fn is_first_warning(&mut self, about: Span) -> bool {
        self.warned.len() < MAX_DIAGNOSTICS && self.warned.insert(about)
    }

    /// `flip n` succeeds for the multiples of `n` among the numbers that the game draws.
    pub(super) fn warn_of_inexact_odds(&mut self, at: NodeId, odds: u32) {
        let (wins, span) = (MAX_ODDS.div_ceil(odds), self.operand_span(at));
        let is_off = (wins * odds - MAX_ODDS) * 100 > wins * odds;
        let Some(analysis) = self.analysis.filter(|_| is_off) else { return };
        if !self.is_first_warning(self.cfg.users_span(analysis, span, self.cfg.nodes[at].frame)) {
            return;
        }
        let (real, about) =
            ((MAX_ODDS + wins / 2) / wins, if MAX_ODDS.is_multiple_of(wins) { "" } else { "about " });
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
        self.diagnostics.push(if self.is_fixed(span) {
            warning
        } else {
            self.with_calls(warning, at, self.arrival)
        });
    }

    /// At the end of the program, which an ant that has changed its role can reach only from the end of that.
    pub(super) fn warn_of_ended_role(&mut self) {
        let command = &self.cfg.nodes[self.arrival.role];
        let Kind::Called(_, Some(role)) = command.kind else { return };
        let role = &self.cfg.functions[role];
        if self.is_first_warning(role.span) {
            let message = format!(
                "`{}` can reach its end, and after a `become` the ant then stands still for good",
                role.name
            );
            let warning = Diagnostic::warning(Code::StandsStill, command.span, message)
                .label(Span { start: role.span.end - 1, ..role.span }, "it ends here")
                .help("end it with a loop or another `become`; if standing still is meant, write `loop { }`");
            self.diagnostics.push(self.with_path(warning, self.arrival));
        }
    }
}
