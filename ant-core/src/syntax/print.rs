//! Tokens and trees, printed for a person.

use super::ast::*;
use super::token::{Token, TokenKind};
use crate::base::Span;

/// A line for each token of `text`: its place, its kind and its text.
pub fn tokens(tokens: &[Token], text: &str) -> String {
    let (mut out, mut line, mut column, mut counted) = (String::new(), 1, 1, 0);
    for token in tokens {
        for c in text[counted..token.span.start as usize].chars() {
            (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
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

/// A line for each command of `text`, indented under the one that holds it, with expressions in prefix form.
pub fn tree(block: &Block, text: &str) -> String {
    let mut printer = Printer { text, out: String::new(), depth: 0 };
    block.commands.iter().for_each(|command| printer.command(command));
    printer.out
}

struct Printer<'a> {
    text: &'a str,
    out: String,
    depth: usize,
}

fn form(head: &str, items: impl Iterator<Item = String>) -> String {
    items.fold(format!("({head}"), |text, item| text + " " + &item) + ")"
}

impl Printer<'_> {
    /// What has no parts worth showing is shown as it was written.
    fn written(&self, span: Span) -> String {
        self.text[span.range()].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn line(&mut self, text: &str) {
        text.lines().for_each(|line| self.out += &format!("{}{line}\n", "  ".repeat(self.depth)));
    }

    fn section(&mut self, title: &str, body: &Block) {
        self.line(title);
        self.depth += 1;
        body.commands.iter().for_each(|command| self.command(command));
        self.depth -= 1;
    }

    fn command(&mut self, command: &Command) {
        match &command.kind {
            CommandKind::If(branches, otherwise) => {
                branches.iter().enumerate().for_each(|(index, branch)| self.branch(branch, index > 0));
                otherwise.iter().for_each(|body| self.section("else", body));
            }
            CommandKind::Match(value, arms) => {
                self.line(&format!("match {}", self.expr(value)));
                arms.iter().for_each(|arm| self.section(&self.case(arm), &arm.body));
            }
            CommandKind::Loop(repeated) => self.section(&self.loop_header(repeated), &repeated.body),
            CommandKind::Scope(body) => self.section("block", body),
            CommandKind::Exactly(rounds, body) => {
                self.section(&format!("exactly {}", self.expr(rounds)), body)
            }
            _ => match command.function() {
                Some(function) => {
                    let head = self.written(command.span.before().to(function.body.span.before()));
                    self.section(&head, &function.body);
                }
                None => self.line(&self.simple_command(command)),
            },
        }
    }

    fn branch(&mut self, branch: &Branch, follows: bool) {
        let condition = branch.condition.iter().map(|condition| format!(" {}", self.expr(condition)));
        let (before, keyword) = (if follows { "else " } else { "" }, branch.keyword.kind.spelling());
        let title = format!("{before}{keyword}{}", condition.collect::<String>());
        match &branch.body {
            Some(body) => self.section(&title, body),
            None => self.line(&title),
        }
    }

    fn case<Body>(&self, arm: &Arm<Body>) -> String {
        let guard = arm.guard.iter().map(|guard| format!(" if {}", self.expr(guard)));
        format!("case {}{}", self.written(arm.pattern.span), guard.collect::<String>())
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
            (CommandKind::Declare(_), _) | (_, []) => self.written(command.span),
            (_, [operand, ..]) => {
                format!(
                    "{} {}",
                    self.written(command.span.before().to(operand.outer.before())),
                    self.expr(operand)
                )
            }
        }
    }

    fn loop_header(&self, repeated: &Loop) -> String {
        let label = repeated.label.as_ref().map_or(String::new(), |label| format!("{}: ", label.text));
        label
            + &match &repeated.kind {
                LoopKind::Forever => "loop".to_owned(),
                LoopKind::While(condition) => format!("while {}", self.expr(condition)),
                LoopKind::Repeat(count) => format!("repeat {}", self.expr(count)),
                LoopKind::ForRange(pattern, range) => {
                    let (head, ends) =
                        (if range.inclusive { "..=" } else { ".." }, range.ends().map(|end| self.expr(end)));
                    format!("for {} in {}", self.written(pattern.span), form(head, ends.into_iter()))
                }
                LoopKind::ForList(pattern, list) => {
                    format!("for {} in {}", self.written(pattern.span), self.expr(list))
                }
            }
    }

    fn expr(&self, expr: &Expr) -> String {
        let head = match &expr.kind {
            ExprKind::Int(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_)
            | ExprKind::Def(_)
            | ExprKind::Argument(_) => {
                return self.written(expr.span);
            }
            ExprKind::Block(block) => return self.block_argument(block),
            ExprKind::Arithmetic(first, rest) => return self.arithmetic(first, rest),
            ExprKind::Match(value, arms) => return self.match_expr(value, arms),
            ExprKind::Field(_, name) => &format!(".{}", name.text),
            ExprKind::Part(_, position) => &format!(".{position}"),
            ExprKind::Call(call) => &call.callee.to_string(),
            ExprKind::Sense(..) => "sense",
            ExprKind::Flip(_) => "flip",
            ExprKind::Move => "move",
            ExprKind::PickUp => "pickup",
            ExprKind::Not(_) => "not",
            ExprKind::Negate(_) => "-",
            ExprKind::Logic(operator, _) => operator.symbol(),
            ExprKind::Compare(operator, ..) => operator.symbol(),
            ExprKind::List(_) => "list",
            ExprKind::Filled(..) => "filled",
            ExprKind::Tuple(_) => "tuple",
            ExprKind::Index(..) => "index",
            ExprKind::If(..) => "if",
            ExprKind::Error => "error",
        };
        form(head, expr.children().into_iter().map(|child| self.expr(child)))
    }

    fn block_argument(&self, block: &Block) -> String {
        let mut printer = Printer { text: self.text, out: String::new(), depth: 0 };
        printer.section("{", block);
        printer.out + "}"
    }

    fn arithmetic(&self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> String {
        let openings: String =
            rest.iter().rev().map(|(operator, _)| format!("({} ", operator.symbol())).collect();
        rest.iter()
            .fold(openings + &self.expr(first), |text, (_, operand)| text + " " + &self.expr(operand) + ")")
    }

    fn match_expr(&self, value: &Expr, arms: &[Arm<Expr>]) -> String {
        let arms = arms.iter().map(|arm| format!("({} {})", self.case(arm), self.expr(&arm.body)));
        form("match", [self.expr(value)].into_iter().chain(arms))
    }
}
