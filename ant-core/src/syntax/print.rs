//! Prints tokens and syntax trees for a person to read.

use super::ast::*;
use super::token::{Token, TokenKind};
use crate::base::Span;

/// Prints a line for each token of `text`, with its position, its kind and its text.
pub fn tokens(tokens: &[Token], text: &str) -> String {
    let mut out = String::new();
    let mut line = 1;
    let mut column = 1;
    // `line` and `column` are the position of this byte.
    let mut counted = 0;
    for token in tokens {
        for c in text[counted..token.span.start as usize].chars() {
            if c == '\n' {
                line += 1;
                column = 1;
            } else {
                column += 1;
            }
        }
        counted = token.span.start as usize;
        let kind = match token.kind {
            TokenKind::Name => "name",
            TokenKind::Number => "number",
            TokenKind::Text => "text",
            TokenKind::Label => "label",
            TokenKind::KeptComment => "comment",
            TokenKind::Bad | TokenKind::End => continue,
            kind if kind.is_keyword() => "keyword",
            _ => "symbol",
        };
        out += &format!("{:<7} {kind:<8}{}\n", format!("{line}:{column}"), &text[token.span.range()]);
    }
    out
}

/// Prints a line for each command, indented under the command that contains it. Expressions are printed as
/// S-expressions.
pub fn tree(block: &Block, text: &str) -> String {
    let mut printer = Printer { text, out: String::new(), depth: 0 };
    for command in &block.commands {
        printer.command(command);
    }
    printer.out
}

struct Printer<'a> {
    text: &'a str,
    out: String,
    depth: usize,
}

fn s_expression(head: &str, items: impl Iterator<Item = String>) -> String {
    items.fold(format!("({head}"), |text, item| text + " " + &item) + ")"
}

impl Printer<'_> {
    /// Returns the source text of `span` on one line, for a node whose parts are not worth showing.
    fn source_text(&self, span: Span) -> String {
        self.text[span.range()].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn line(&mut self, text: &str) {
        for line in text.lines() {
            self.out += &format!("{}{line}\n", "  ".repeat(self.depth));
        }
    }

    fn section(&mut self, title: &str, body: &Block) {
        self.line(title);
        self.depth += 1;
        for command in &body.commands {
            self.command(command);
        }
        self.depth -= 1;
    }

    fn command(&mut self, command: &Command) {
        match &command.kind {
            CommandKind::If(branches, otherwise) => {
                for (index, branch) in branches.iter().enumerate() {
                    self.branch(branch, index > 0);
                }
                if let Some(body) = otherwise {
                    self.section("else", body);
                }
            }
            CommandKind::Match(value, arms) => {
                self.line(&format!("match {}", self.expr(value)));
                for arm in arms {
                    self.section(&self.case(arm), &arm.body);
                }
            }
            CommandKind::Loop(repeated) => self.section(&self.loop_header(repeated), &repeated.body),
            CommandKind::Scope(body) => self.section("block", body),
            CommandKind::Test(test) => {
                self.section(&self.source_text(command.span.before().to(test.body.span.before())), &test.body)
            }
            CommandKind::Exactly(rounds, body) => {
                self.section(&format!("exactly {}", self.expr(rounds)), body)
            }
            _ => match command.function() {
                Some(function) => {
                    let head = self.source_text(command.span.before().to(function.body.span.before()));
                    self.section(&head, &function.body);
                }
                None => self.line(&self.simple_command(command)),
            },
        }
    }

    fn branch(&mut self, branch: &Branch, follows_else: bool) {
        let prefix = if follows_else { "else " } else { "" };
        let mut title = format!("{prefix}{}", branch.keyword.kind.spelling());
        if let Some(condition) = &branch.condition {
            title += &format!(" {}", self.expr(condition));
        }
        match &branch.body {
            Some(body) => self.section(&title, body),
            None => self.line(&title),
        }
    }

    fn case<Body>(&self, arm: &Arm<Body>) -> String {
        let mut title = format!("case {}", self.source_text(arm.pattern.span));
        if let Some(guard) = &arm.guard {
            title += &format!(" if {}", self.expr(guard));
        }
        title
    }

    fn simple_command(&self, command: &Command) -> String {
        match (&command.kind, &command.expressions()[..]) {
            (CommandKind::Run(run), _) => format!("run {}", self.expr(run)),
            (CommandKind::Assign(place, operator, value), _) => {
                format!(
                    "set {} {}= {}",
                    self.expr(place),
                    operator.map_or("", Arithmetic::symbol),
                    self.expr(value)
                )
            }
            (CommandKind::Declare(_) | CommandKind::Step(_), _) | (_, []) => self.source_text(command.span),
            (_, [operand, ..]) => {
                format!(
                    "{} {}",
                    self.source_text(command.span.before().to(operand.outer.before())),
                    self.expr(operand)
                )
            }
        }
    }

    fn loop_header(&self, repeated: &Loop) -> String {
        let label = repeated.label.as_ref().map_or(String::new(), |label| format!("{}: ", label.text));
        let header = match &repeated.kind {
            LoopKind::Forever => "loop".to_owned(),
            LoopKind::While(condition) => format!("while {}", self.expr(condition)),
            LoopKind::Repeat(count) => format!("repeat {}", self.expr(count)),
            LoopKind::ForRange(pattern, range) => {
                let head = if range.inclusive { "..=" } else { ".." };
                let ends = range.ends().map(|end| self.expr(end));
                format!("for {} in {}", self.source_text(pattern.span), s_expression(head, ends.into_iter()))
            }
            LoopKind::ForList(pattern, list) => {
                format!("for {} in {}", self.source_text(pattern.span), self.expr(list))
            }
        };
        label + &header
    }

    fn expr(&self, expr: &Expr) -> String {
        let head = match &expr.kind {
            ExprKind::Int(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_)
            | ExprKind::Def(_)
            | ExprKind::Argument(_) => {
                return self.source_text(expr.span);
            }
            ExprKind::Block(block) => return self.block_argument(block),
            ExprKind::Arithmetic(first, rest) => return self.arithmetic(first, rest),
            ExprKind::Match(value, arms) => return self.match_expr(value, arms),
            ExprKind::Field(_, name) => &format!(".{}", name.text),
            ExprKind::Part(_, position) => &format!(".{position}"),
            ExprKind::Call(call) => &call.callee.to_string(),
            ExprKind::Apply(..) => "call",
            ExprKind::Sense(..) => "sense",
            ExprKind::Flip(_) => "flip",
            ExprKind::Move => "move",
            ExprKind::PickUp => "pickup",
            ExprKind::Not(_) => "not",
            ExprKind::Negate(_) => "-",
            ExprKind::Logic(operator, _) => operator.symbol(),
            ExprKind::Compare(operator, ..) => operator.symbol(),
            ExprKind::List(_) => "list",
            ExprKind::Repeat(..) => "filled",
            ExprKind::Tuple(_) => "tuple",
            ExprKind::Index(..) => "index",
            ExprKind::If(..) => "if",
            ExprKind::Error => "error",
        };
        s_expression(head, expr.children().into_iter().map(|child| self.expr(child)))
    }

    fn block_argument(&self, block: &Block) -> String {
        let mut printer = Printer { text: self.text, out: String::new(), depth: 0 };
        printer.section("{", block);
        printer.out + "}"
    }

    fn arithmetic(&self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> String {
        let mut text: String =
            rest.iter().rev().map(|(operator, _)| format!("({} ", operator.symbol())).collect();
        text += &self.expr(first);
        for (_, operand) in rest {
            text += &format!(" {})", self.expr(operand));
        }
        text
    }

    fn match_expr(&self, value: &Expr, arms: &[Arm<Expr>]) -> String {
        let arms = arms.iter().map(|arm| format!("({} {})", self.case(arm), self.expr(&arm.body)));
        s_expression("match", [self.expr(value)].into_iter().chain(arms))
    }
}
