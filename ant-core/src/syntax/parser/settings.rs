//! The grammar of a macro's settings: `params(odds = 31), max_states = 20_000`.

use super::Parser;
use crate::base::suggest::spelling_fix;
use crate::base::{Code, Diagnostic, Set, Span};
use crate::syntax::ast::{self, ExprKind, Setting};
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
        let settings = self.settings(CloseBracket);
        if std::mem::take(&mut self.recovery).in_panic_mode {
            while !matches!(self.peek(), CloseBracket | End) {
                self.bump();
            }
            self.bump();
        }
        Some(ast::MacroSettings { span: self.span_from(start), ..settings })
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
                let Some((value, is_bool, span)) = self.setting_value() else { return };
                if is_bool || value < 1 {
                    self.fail(Diagnostic::error(
                        Code::BadOption,
                        span,
                        "`max_states` takes a number of at least 1",
                    ));
                } else if settings.max_states.replace(usize::try_from(value).unwrap_or(usize::MAX)).is_some()
                {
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
        let (value, is_bool, value_span) = self.setting_value()?;
        Some(Setting { name: path.to_string(), name_span: path.span(), value, is_bool, value_span })
    }

    /// Parses `= value`. Returns the value, whether it is a `bool`, and its span.
    fn setting_value(&mut self) -> Option<(i64, bool, Span)> {
        let value = self.initial_value();
        match value.kind {
            ExprKind::Int(number) => return Some((number, false, value.span)),
            ExprKind::Bool(truth) => return Some((truth.into(), true, value.span)),
            _ => self.fail(
                Diagnostic::error(
                    Code::NotConstant,
                    value.outer,
                    "a setting takes a number, `true` or `false`",
                )
                .note("a macro runs before Rust's constants have values")
                .help("write the value here, or give it at run time with `Brain::with_params`"),
            ),
        }
        None
    }
}
