//! Recovery from the syntax of Python, OCaml and Rust. Each such mistake gets one error that names the fix,
//! and is then parsed as it was meant, where that is possible.

use super::Parser;
use crate::base::suggest::{spelling_fix, unused_name};
use crate::base::{Code, Diagnostic, Fix, Set, Span};
use crate::syntax::ast::{CommandKind, Path, Range};
use crate::syntax::token::TokenKind::{self, *};

/// Returns the help for a syntax error, in which `found` follows `previous` where the parser `wanted` another
/// token.
pub(super) fn hint(wanted: Option<TokenKind>, previous: TokenKind, found: TokenKind) -> Option<&'static str> {
    Some(match (wanted, previous, found) {
        (_, Star | Slash | Mod, Equal) => "only `+=` and `-=` exist; write it out, as in `n = n * 2`",
        (_, Plus, Plus) => "write `+= 1`",
        (Some(OpenBrace), _, Colon) => "put the commands between `{` and `}`, with `;` between them",
        (Some(FatArrow), _, Arrow | Colon) => "an arm is `pattern => command`",
        (Some(Equal), _, Semicolon) => "a variable starts with a value",
        (Some(OpenParen), Name, _) => "`()` is never left out",
        (Some(Semicolon), Name, OpenBrace) => {
            "a struct is built from its fields in order, as in `Pose(1, 2)`"
        }
        (Some(Semicolon), _, In) => "write `;` in its place: a `let` lasts to the end of its block",
        (None, _, Else) => "`else` follows a block, `move` or `pickup`, with no `;` between",
        (None, _, Settings) => "the settings come first in the macro, and only once",
        (None, OpenBrace, _) if found.is_command_keyword() => {
            "a branch that gives a value holds one expression; put commands in a `fun`"
        }
        (None, OpenParen | Comma | Equal, Fun) => {
            "declare the function with a name, and write that name here"
        }
        _ => return None,
    })
}

fn foreign_syntax_error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::ForeignSyntax, span, message)
}

/// Returns whether an operand must follow this token.
fn takes_operand(kind: TokenKind) -> bool {
    let closes = matches!(kind, CloseBrace | CloseParen | CloseBracket | Semicolon | OpenBrace | FatArrow);
    let is_operator =
        TokenKind::SYMBOLS.contains(&kind) && !closes || matches!(kind, And | Or | Not | Mod | In);
    is_operator
        || matches!(
            kind,
            If | IfN | While | Repeat | Exactly | Match | Assert | Turn | Mark | Unmark | Flip | Sense
        )
}

impl Parser<'_, '_> {
    /// Reports and parses a command that starts as in another language. Returns `None` if the next command
    /// does not.
    pub(super) fn foreign_command(&mut self) -> Option<CommandKind> {
        let word = self.token_text();
        let span = self.span();
        match (self.peek(), self.peek_ahead(1), self.peek_ahead(2)) {
            (Def, Name, OpenParen) | (Name, Name, OpenParen)
                if matches!(word, "def" | "fn" | "func" | "function") =>
            {
                let error = foreign_syntax_error(span, format!("a function starts with `fun`, not `{word}`"));
                let help =
                    format!("write `fun {}(...) {{ ... }}`", self.text(self.tokens[self.position + 1].span));
                self.report(error.help(help).fix(Fix::write(span, "fun")));
                self.recovery.suppresses_errors = true;
                Some(self.function())
            }
            (Let, Name, Name | OpenParen) if self.at_ocaml_function() => {
                let name = self.position
                    + if self.text(self.tokens[self.position + 1].span) == "rec" { 2 } else { 1 };
                let help = format!("write `fun {}(...) {{ ... }}`", self.text(self.tokens[name].span));
                self.fail(foreign_syntax_error(span, "a function starts with `fun`, not `let`").help(help));
                self.recovery.ends_by_indent = true;
                Some(CommandKind::Error)
            }
            (Move | Pickup, OpenBrace | Do, _) => {
                let error = foreign_syntax_error(span, format!("`{word}` takes no block"))
                    .help(format!(
                        "write `{word} else {{ ... }}` to act on failure, or `if {word} {{ ... }}` on success"
                    ))
                    .fix(Fix::write(span, &format!("{word} else")).guessed())
                    .fix(Fix::write(span, &format!("if {word}")).guessed());
                self.report(error);
                self.tokens[self.position].kind = if word == "move" { MovIf } else { PickupIf };
                Some(self.if_command())
            }
            _ => None,
        }
    }

    /// Returns whether the `let` that is next declares a function as in OCaml: `let f () =`, `let f x =` or
    /// `let rec f`, but not `let mut x` or `let Pose(x, y)`.
    fn at_ocaml_function(&self) -> bool {
        let name = self.text(self.tokens[self.position + 1].span);
        let on_one_line = !self.tokens[self.position + 2].starts_line;
        on_one_line
            && name != "mut"
            && !(self.peek_ahead(2) == OpenParen && name.starts_with(char::is_uppercase))
    }

    /// Reports an `elif` and turns it into `if`, unless it can be a name that starts the next command.
    /// Returns whether it did so.
    pub(super) fn recover_elif(&mut self) -> bool {
        if !["elif", "elsif", "elseif"].iter().any(|word| self.at_word(word)) {
            return false;
        }
        let next = self.peek_ahead(1);
        let mut rest = self.tokens[self.position + 1..].iter().map(|token| token.kind);
        let end = rest.find(|kind| matches!(kind, OpenBrace | Do | Colon | Semicolon | CloseBrace | Equal));
        if !next.starts_expression()
            || matches!(next, OpenParen | OpenBracket) && !matches!(end, Some(OpenBrace | Do | Colon))
        {
            return false;
        }
        let error = foreign_syntax_error(self.span(), format!("there is no `{}`", self.token_text()));
        self.report(error.fix(Fix::write(self.span(), "else if")));
        self.tokens[self.position].kind = If;
        true
    }

    /// Reports a second block after `movif` or `pickupif`. The course's original compiler runs `B` in `movif
    /// A B` on failure, but here `B` would always run.
    pub(super) fn check_second_block(&mut self, keyword: TokenKind) {
        if matches!(keyword, MovIf | PickupIf) && self.peek().opens_block() {
            let message = format!("this block follows `{}` with no `else`", keyword.spelling());
            let error = foreign_syntax_error(self.span(), message)
                .help("write `else` before it to run it on failure, or `;` to run it every time")
                .fix(Fix::write(self.span().before(), "else ").guessed())
                .fix(Fix::write(self.span().before(), "; ").guessed());
            self.report(error);
            self.recovery.suppresses_errors = true;
        }
    }

    /// Reports and skips the `()` of a keyword that is written as a call, such as `move()`. Returns `parsed`
    /// unchanged.
    pub(super) fn recover_empty_parentheses<T>(&mut self, parsed: T) -> T {
        if self.peek() == OpenParen && self.peek_ahead(1) == CloseParen {
            let keyword = self.text(self.previous().span);
            let call = self.after_previous().to(self.tokens[self.position + 1].span);
            let error =
                foreign_syntax_error(self.previous().span.to(call), format!("`{keyword}` is not a function"));
            self.report(error.fix(Fix::new(format!("write `{keyword}`, with no `()`"), call, "")));
            self.position += 2;
        }
        parsed
    }

    /// Reports the `= 0 to 5` of OCaml's `for`, and parses it as a range.
    pub(super) fn ocaml_range(&mut self) -> Range {
        let equals = self.bump();
        let start = self.expression();
        let counts_up = self.at_word("to");
        let word = self.span();
        if counts_up || self.at_word("downto") {
            self.bump();
        }
        self.recovery.suppresses_errors = true;
        let end = self.expression();
        let error = foreign_syntax_error(equals, "a `for` runs over a range or a list");
        // Panic mode is suspended, so that this error is reported even if a bound did not parse.
        let was_in_panic_mode = std::mem::take(&mut self.recovery.in_panic_mode);
        let between = start.outer.after().to(end.outer.before());
        self.report(if counts_up && !was_in_panic_mode {
            let title = format!("write `in {}..={}`", self.text(start.outer), self.text(end.outer));
            error.fix(Fix::new(title, equals, "in").and(between.to(word), "..="))
        } else {
            error.help("write `for i in 0..=5`; a range only counts up")
        });
        self.recovery.in_panic_mode = was_in_panic_mode;
        self.new_range(start, end, true)
    }

    /// Reports the `with` of OCaml's `match`, if it is next.
    pub(super) fn check_ocaml_with(&mut self) {
        if self.at_word("with") {
            let error =
                foreign_syntax_error(self.span(), "the arms of a `match` are between braces, with no `with`");
            self.fail(error.help("write `match x { A => ..., B => ... }`"));
            self.recovery.ends_by_indent = true;
        }
    }

    /// Reports and skips Rust's `mut`, if it is next.
    pub(super) fn recover_mut(&mut self) {
        if self.at_word("mut") && self.peek_ahead(1) == Name {
            let span = self.bump();
            let fix = Fix::new("remove `mut`", span.to(self.span().before()), "");
            self.report(foreign_syntax_error(span, "every variable can be changed").fix(fix));
        }
    }

    /// Reports a name that stands alone as a command, and suggests the keyword that it may be a misspelling
    /// of.
    pub(super) fn report_bare_name(&mut self, path: &Path) {
        let starts_command = |kind: &&TokenKind| {
            kind.is_command_keyword() || matches!(kind, If | Match | Move | Pickup | Sense | Flip)
        };
        let commands = TokenKind::KEYWORDS.iter().filter(starts_command).map(|kind| kind.spelling());
        let error = Diagnostic::error(Code::Syntax, path.span(), format!("`{path}` is not a command"));
        let try_spend_on_suggestion =
            |steps| path.prefix.is_empty() && self.log.budget.try_spend_on_suggestion(steps);
        self.fail(match spelling_fix(&path.name.text, path.span(), commands, try_spend_on_suggestion) {
            Some(fix) => error.fix(fix),
            None if self.peek() == Name && !self.starts_line() => {
                error.help("a variable starts with `let`, and a function with `fun`")
            }
            None => error.help(format!(
                "call a function as `{path}()`, run a block as `[{path}]`, or `return {path}`"
            )),
        });
    }

    /// Reports a keyword that is being declared as a name. The token becomes a name, as does each later use
    /// of the keyword that can only be that name, so that the mistake gets one error.
    pub(super) fn recover_keyword_as_name(&mut self) {
        let keyword = self.peek();
        let is_declared = matches!(self.peek_ahead(1), Equal | OpenParen | Colon | Comma | CloseParen | In);
        if !keyword.is_keyword() || !is_declared || self.starts_line() && self.peek_ahead(1) != Equal {
            return;
        }
        let word = keyword.spelling();
        let is_function = self.peek_ahead(1) == OpenParen;
        let closes_nothing = keyword == Done && self.tokens.iter().all(|token| token.kind != Do);
        let mut taken = Set::default();
        for token in self.tokens.iter().filter(|token| token.kind == Name) {
            if self.text(token.span).starts_with(word) {
                taken.insert(self.text(token.span));
            }
        }
        let renamed = unused_name(format!("{word}_"), |candidate| taken.contains(&candidate));
        let mut fix = Fix::new(format!("choose another name, such as `{renamed}`"), self.span(), &renamed);
        self.tokens[self.position].kind = Name;
        self.log.budget.spend(self.tokens.len());
        for at in self.position + 1..self.tokens.len() - 1 {
            let [before, kind, after] = [at - 1, at, at + 1].map(|at| self.tokens[at].kind);
            let has_operand = matches!(keyword, If | Match | Not | Sense | Flip) && after.starts_expression();
            let is_read = takes_operand(before) && !has_operand || before == Return && keyword != Done;
            let is_name = if is_function {
                after == OpenParen
            } else {
                is_read || after.is_assignment() || before == Let
            };
            if kind == keyword && (is_name || closes_nothing) {
                self.tokens[at].kind = Name;
                fix = fix.and(self.tokens[at].span, &renamed);
            }
        }
        let message = format!("`{word}` is a keyword, and cannot be a name");
        self.report(Diagnostic::error(Code::KeywordAsName, self.span(), message).fix(fix.guessed()));
        self.recovery.has_error = true;
    }
}
