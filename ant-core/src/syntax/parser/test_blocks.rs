//! The grammar of `test` blocks and their steps. None of their words is a keyword: `test` needs a title or `fun`
//! after it, and the word of a step has its meaning only at the start of a command of a test.

use std::mem::replace;
use std::sync::Arc;

use super::Parser;
use crate::base::{Code, Diagnostic, Span};
use crate::syntax::ast::{Claim, CommandKind, ExprKind, TestBlock, TestStep};
use crate::syntax::drawing::DrawnWorld;
use crate::syntax::lexer::literals::unquote;
use crate::syntax::token::TokenKind::*;

/// The most rows and columns of a drawing, which are those of a contest world.
const MAX_DRAWING_SIDE: usize = 100;

impl Parser<'_, '_> {
    /// Returns whether a test or a `test fun` is next.
    pub(super) fn at_test_block(&self) -> bool {
        self.at_word("test") && matches!(self.peek_ahead(1), Text | Fun | OpenBrace)
    }

    pub(super) fn test_block(&mut self) -> CommandKind {
        let keyword = self.bump_word();
        let earlier = self.test_code.len();
        let command = if self.peek() == Fun {
            self.with_steps(true, Self::function)
        } else {
            self.titled_test(keyword)
        };
        self.test_code.truncate(earlier);
        self.test_code.push(self.span_from(keyword));
        command
    }

    fn titled_test(&mut self, keyword: Span) -> CommandKind {
        if self.depth > 0 {
            self.report(Diagnostic::error(
                Code::Syntax,
                keyword,
                "a test belongs at the top level of a file",
            ));
            self.recovery.has_error = true;
        }
        let title_span = self.span();
        let title = self.title();
        let mut params = Vec::new();
        if self.at_word("params") {
            self.bump_word();
            params.extend(self.list(OpenParen, CloseParen, Self::param_setting).into_iter().flatten());
            self.report_duplicate_params(&params);
        }
        let body = self.with_steps(true, Self::block);
        CommandKind::Test(Box::new(TestBlock { title, title_span, params, body }))
    }

    /// Parses a title, and returns it on one line.
    fn title(&mut self) -> String {
        let quoted = if self.peek() == Text { unquote(self.token_text()) } else { String::new() };
        let words: Vec<_> = quoted.split(|c: char| c.is_whitespace() || c.is_control()).collect();
        let title = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        if title.is_empty() {
            let error = Diagnostic::error(Code::Syntax, self.span(), "a test needs a title");
            self.report(error.help("write `test \"what it shows\" { ... }`"));
        }
        self.eat(Text);
        title
    }

    /// Consumes a name that is a keyword here, and returns its span.
    fn bump_word(&mut self) -> Span {
        let span = self.bump();
        self.test_words.push(span);
        span
    }

    /// Runs `rule` on code in which steps are allowed, or on the code of an ant.
    fn with_steps<T>(&mut self, allows_steps: bool, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = replace(&mut self.allows_steps, allows_steps);
        let result = rule(self);
        self.allows_steps = outer;
        result
    }

    /// Returns whether a step is next, and not an assignment or a call that starts with the same word.
    pub(super) fn at_step(&self) -> bool {
        let next = self.peek_ahead(1);
        let is_name = next.is_assignment()
            || matches!((next, self.peek_ahead(2)), (Dot | ColonColon, _) | (OpenParen, CloseParen));
        self.allows_steps
            && !is_name
            && ["world", "red", "black", "seed", "run", "expect"].iter().any(|word| self.at_word(word))
    }

    pub(super) fn step(&mut self) -> CommandKind {
        let word = self.token_text();
        self.bump_word();
        CommandKind::Step(Box::new(match word {
            "world" => TestStep::World(self.drawing(false)),
            "seed" => TestStep::Seed(self.operand("the seed")),
            "run" => TestStep::Run(self.operand("a number of rounds")),
            "expect" => self.expectation(),
            _ => self.colony(word == "red"),
        }))
    }

    /// Parses what follows `red` or `black`.
    fn colony(&mut self, is_red: bool) -> TestStep {
        if self.at_word("program") {
            self.bump_word();
            return TestStep::Colony { is_red, routine: None };
        }
        if !self.peek().opens_block() {
            self.expected("the commands of the ants in a block, or `program`", None);
        }
        let block = self.with_steps(false, |parser| parser.nested(Self::block));
        TestStep::Colony { is_red, routine: Some(self.new_expr(block.span, ExprKind::Block(block))) }
    }

    fn expectation(&mut self) -> TestStep {
        let claim = if self.peek() == Text {
            Claim::Drawing(self.drawing(true))
        } else {
            self.expect_operand("a drawing in quotes, or a condition");
            Claim::Condition(self.condition())
        };
        let within = self.at_word("within").then(|| {
            self.bump_word();
            self.operand("a number of rounds")
        });
        TestStep::Expect { claim, within }
    }

    /// Parses a drawing in quotes. A drawing with a mistake has no cells.
    fn drawing(&mut self, allows_wildcards: bool) -> Arc<DrawnWorld> {
        if self.peek() != Text {
            self.expected("a drawing in quotes, such as `\"+ . r3\"`", None);
            return Arc::default();
        }
        let quoted = self.token_text();
        let span = self.bump();
        // Each escape is replaced by text of the same length, so that an error keeps its place.
        let text =
            quoted[1..quoted.len() - 1].replace("\\n", " \n").replace("\\t", "  ").replace("\\\n", "  ");
        let error = match DrawnWorld::parse(&text, allows_wildcards) {
            Ok(drawing) if drawing.width.max(drawing.height()) <= MAX_DRAWING_SIDE => {
                self.log.budget.keep(size_of_val(&drawing.cells[..]));
                return Arc::new(drawing);
            }
            Ok(_) => {
                let message = format!("a drawing may have at most {MAX_DRAWING_SIDE} rows and columns");
                Diagnostic::error(Code::Limit, span, message)
            }
            Err(mistake) => {
                let start = span.range().start + 1;
                let span = Span::new(span.file, start + mistake.bytes.start..start + mistake.bytes.end);
                let help = mistake.help.map(str::to_owned);
                Diagnostic { help, ..Diagnostic::error(Code::Drawing, span, mistake.message) }
            }
        };
        self.report(error);
        Arc::default()
    }
}
