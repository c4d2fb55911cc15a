//! The grammar of a macro's settings: `params(odds = 31), max_states = 20_000`.

use std::sync::Arc;

use super::Parser;
use crate::base::suggest::spelling_fix;
use crate::base::{Code, Diagnostic, Set, Span};
use crate::syntax::ast::{self, ExprKind, Setting};
use crate::syntax::literal;
use crate::syntax::token::TokenKind::{self, *};

impl ast::MacroSettings {
    /// Returns the error for settings that are written in a module rather than in a whole program.
    pub fn error_in_module(&self) -> Diagnostic {
        Diagnostic::error(Code::BadOption, self.span, "a module takes no settings")
            .help("they belong in the `ant!` or `include_ant!` that uses it")
    }
}

impl Parser<'_, '_> {
    /// Parses the `#![...]` at the start of a macro, if there is one.
    pub(super) fn leading_settings(&mut self) -> Option<ast::MacroSettings> {
        let start = self.span();
        if !self.eat(Settings) {
            return None;
        }
        let first_token = self.position;
        let settings = self.settings(CloseBracket);
        if std::mem::take(&mut self.recovery).in_panic_mode && self.peek() != End {
            self.position = first_token;
            self.skip_past_closing_bracket();
        }
        Some(ast::MacroSettings { span: self.span_from(start), ..settings })
    }

    /// Skips the rest of the settings, whose values may have brackets of their own.
    fn skip_past_closing_bracket(&mut self) {
        let mut depth = 1;
        while depth > 0 && self.peek() != End {
            depth += i32::from(self.peek() == OpenBracket) - i32::from(self.peek() == CloseBracket);
            self.bump();
        }
    }

    pub(super) fn settings(&mut self, close: TokenKind) -> ast::MacroSettings {
        let mut settings = ast::MacroSettings::default();
        while !self.recovery.in_panic_mode && !self.eat(close) {
            self.setting(&mut settings);
            if self.peek() != close {
                self.expect(Comma);
            }
        }
        self.report_duplicate_params(&settings.params);
        settings
    }

    pub(super) fn report_duplicate_params(&mut self, params: &[Setting]) {
        let mut seen = Set::default();
        for again in params.iter().filter(|param| !seen.insert(&param.name)) {
            self.report_duplicate(&again.name, again.name_span);
        }
    }

    fn setting(&mut self, settings: &mut ast::MacroSettings) {
        let name = self.name();
        match &*name.text {
            "params" => {
                let params = self.list(OpenParen, CloseParen, Self::param_setting);
                settings.params.extend(params.into_iter().flatten());
            }
            "max_states" => {
                let value = self.initial_value();
                let ExprKind::Int(limit @ 1..) = value.kind else {
                    let message = "`max_states` takes a number of at least 1";
                    return self.fail(Diagnostic::error(Code::BadOption, value.span, message));
                };
                if settings.max_states.replace(usize::try_from(limit).unwrap_or(usize::MAX)).is_some() {
                    self.report_duplicate(&name.text, name.span);
                }
            }
            other => {
                let error = Diagnostic::error(
                    Code::BadOption,
                    name.span,
                    format!("there is no setting named `{other}`"),
                );
                self.fail(match spelling_fix(other, name.span, ["params", "max_states"], |_| true) {
                    Some(fix) => error.fix(fix),
                    None => error.help("the settings are `params(name = value, ...)` and `max_states = N`"),
                });
            }
        }
    }

    fn report_duplicate(&mut self, name: &str, span: Span) {
        self.report(Diagnostic::error(Code::BadOption, span, format!("`{name}` is set twice")));
    }

    pub(super) fn param_setting(&mut self) -> Option<Setting> {
        let path = self.path();
        self.expect(Equal);
        let expr = self.constant_expression();
        if self.recovery.in_panic_mode {
            return None;
        }
        let has_error = expr.descendants().any(|part| matches!(part.kind, ExprKind::Error));
        let value = match literal::read(&expr, self.log.budget) {
            Ok(value) => Some(value),
            Err(_) if has_error => None,
            Err(error) => {
                self.report(*error);
                None
            }
        };
        Some(Setting { name: path.to_string(), name_span: path.span(), expr: Arc::new(expr), value })
    }
}
