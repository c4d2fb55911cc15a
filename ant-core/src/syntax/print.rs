//! Tokens and syntax trees, printed for a person.

use super::ast::*;
use super::token::{Kind, Token};
use crate::base::Sources;

/// A line for each token: its place, its kind and its text.
pub fn tokens(tokens: &[Token], sources: &Sources) -> String {
    let source = &sources[0];
    let (mut out, mut line, mut column, mut counted) = (String::new(), 1, 1, 0);
    for token in tokens {
        for c in source.text()[counted..token.span.start as usize].chars() {
            (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        counted = token.span.start as usize;
        let kind = match token.kind {
            Kind::Fixed(word) if word.starts_with(char::is_alphabetic) => "keyword",
            Kind::Fixed(_) => "symbol",
            Kind::Name => "name",
            Kind::Int(_) => "number",
            Kind::Text => "text",
            Kind::Label => "label",
            Kind::Comment => "comment",
            Kind::Bad | Kind::End => continue,
        };
        out += &format!("{:<7} {kind:<8}{}\n", format!("{line}:{column}"), sources.text(token.span));
    }
    out
}

/// A line for each command, indented under the one that holds it, with expressions in prefix form.
pub fn tree(block: &Block) -> String {
    let mut printer = Printer::default();
    block.commands.iter().for_each(|command| printer.command(command));
    printer.out
}

#[derive(Default)]
struct Printer {
    out: String,
    depth: usize,
}

impl Printer {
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
            CommandKind::If(arms, otherwise) => {
                for (index, (condition, body)) in arms.iter().enumerate() {
                    self.section(
                        &format!("{}if {}", if index > 0 { "else " } else { "" }, expr(condition)),
                        body,
                    );
                }
                otherwise
                    .iter()
                    .for_each(|body| self.section(if arms.is_empty() { "block" } else { "else" }, body));
            }
            CommandKind::Match(value, arms) => {
                self.line(&format!("match {}", expr(value)));
                arms.iter().for_each(|(case, body)| self.section(&format!("case {}", pattern(case)), body));
            }
            CommandKind::Loop(it) => self.section(&loop_header(it), &it.body),
            CommandKind::Exactly(rounds, body) => self.section(&format!("exactly {}", expr(rounds)), body),
            CommandKind::Declare(declaration) => self.declaration(declaration),
            simple => self.line(&simple_command(simple)),
        }
    }

    fn declaration(&mut self, declaration: &Declaration) {
        match declaration {
            Declaration::Function(it) => {
                let result = it.result.as_ref().map_or(String::new(), |ty| format!(" -> {}", type_expr(ty)));
                self.section(
                    &format!("fun {}({}){result}", it.name.text, join(&it.arguments, binding)),
                    &it.body,
                );
            }
            Declaration::Enum(name, variants) => {
                let variant = |(name, fields): &(Name, Vec<TypeExpr>)| match fields.len() {
                    0 => name.text.clone(),
                    _ => format!("{}({})", name.text, join(fields, type_expr)),
                };
                self.line(&format!("enum {} {{ {} }}", name.text, join(variants, variant)));
            }
            Declaration::Struct(name, fields) => {
                let fields = join(fields, |(name, ty)| format!("{}: {}", name.text, type_expr(ty)));
                self.line(&format!("struct {} {{ {fields} }}", name.text));
            }
            Declaration::Alias(name, ty) => self.line(&format!("type {} = {}", name.text, type_expr(ty))),
            Declaration::Param(name, value, bounds) => {
                self.line(&format!("param {} = {} in {}", name.text, expr(value), range(bounds)));
            }
        }
    }
}

fn join<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn simple_command(kind: &CommandKind) -> String {
    let with = |keyword: &str, operand: Option<String>| {
        operand.map_or(keyword.to_owned(), |it| format!("{keyword} {it}"))
    };
    match kind {
        CommandKind::Turn(e) => format!("turn {}", expr(e)),
        CommandKind::Mark(e) => format!("mark {}", expr(e)),
        CommandKind::Unmark(e) => format!("unmark {}", expr(e)),
        CommandKind::Drop => "drop".to_owned(),
        CommandKind::Wait(rounds) => with("wait", rounds.as_ref().map(expr)),
        CommandKind::Run(e) => format!("run {}", expr(e)),
        CommandKind::Comment(text) => format!("# {text} #"),
        CommandKind::Break(label) => with("break", label.as_ref().map(|it| it.text.clone())),
        CommandKind::Continue(label) => with("continue", label.as_ref().map(|it| it.text.clone())),
        CommandKind::Return(value) => with("return", value.as_ref().map(expr)),
        CommandKind::Become(call) => {
            format!("become {}", form(&call.name.text, call.arguments.iter().map(expr)))
        }
        CommandKind::Assert(e) => format!("assert {}", expr(e)),
        CommandKind::Def(name, value) => format!("def {} = {}", name.text, expr(value)),
        CommandKind::Let(variable, value) => format!("let {} = {}", binding(variable), expr(value)),
        CommandKind::Assign(place, operator, value) => {
            format!("set {} {}= {}", expr(place), operator.map_or("", Arithmetic::symbol), expr(value))
        }
        CommandKind::Use(Import::File(name), _) => format!("use {name:?}"),
        CommandKind::Use(Import::Standard(name), _) => format!("use std::{name}"),
        _ => "error".to_owned(),
    }
}

fn loop_header(it: &Loop) -> String {
    let label = it.label.as_ref().map_or(String::new(), |label| format!("{}: ", label.text));
    label
        + &match &it.kind {
            LoopKind::Forever => "loop".to_owned(),
            LoopKind::While(condition) => format!("while {}", expr(condition)),
            LoopKind::Repeat(count) => format!("repeat {}", expr(count)),
            LoopKind::ForRange(name, bounds) => format!("for {} in {}", name.text, range(bounds)),
            LoopKind::ForList(name, list) => format!("for {} in {}", name.text, expr(list)),
        }
}

fn binding(it: &Binding) -> String {
    it.ty.as_ref().map_or(it.name.text.clone(), |ty| format!("{}: {}", it.name.text, type_expr(ty)))
}

fn range(it: &Range) -> String {
    format!("{}..{}{}", expr(&it.start), if it.inclusive { "=" } else { "" }, expr(&it.end))
}

fn type_expr(ty: &TypeExpr) -> String {
    match ty {
        TypeExpr::Named(name) => name.text.clone(),
        TypeExpr::List(item) => format!("[{}]", type_expr(item)),
        TypeExpr::Range(bounds) => range(bounds),
    }
}

fn form(head: &str, items: impl Iterator<Item = String>) -> String {
    items.fold(format!("({head}"), |text, item| text + " " + &item) + ")"
}

fn expr(e: &Expr) -> String {
    let head = match &e.kind {
        ExprKind::Int(value) => return value.to_string(),
        ExprKind::Bool(value) => return value.to_string(),
        ExprKind::Name(name) => return name.text.clone(),
        ExprKind::Def(name) => return format!("!{}", name.text),
        ExprKind::Argument(name) => return format!("[{}]", name.text),
        ExprKind::Block(block) => return block_argument(block),
        ExprKind::Arithmetic(first, rest) => return arithmetic(first, rest),
        ExprKind::Match(value, arms) => return match_expr(value, arms),
        ExprKind::Field(_, name) => &format!(".{}", name.text),
        ExprKind::Sense(..) => "sense",
        ExprKind::Flip(_) => "flip",
        ExprKind::Move => "move",
        ExprKind::PickUp => "pickup",
        ExprKind::Not(_) => "not",
        ExprKind::Logic(operator, _) => operator.symbol(),
        ExprKind::Compare(operator, ..) => operator.symbol(),
        ExprKind::List(_) => "list",
        ExprKind::Index(..) => "index",
        ExprKind::Call(call) => &call.name.text,
        ExprKind::If(..) => "if",
        ExprKind::Error => "error",
    };
    form(head, e.children().into_iter().map(expr))
}

fn block_argument(block: &Block) -> String {
    let mut printer = Printer::default();
    printer.section("{", block);
    printer.out + "}"
}

fn arithmetic(first: &Expr, rest: &[(Arithmetic, Expr)]) -> String {
    let openings: String =
        rest.iter().rev().map(|(operator, _)| format!("({} ", operator.symbol())).collect();
    rest.iter().fold(openings + &expr(first), |text, (_, operand)| text + " " + &expr(operand) + ")")
}

fn match_expr(value: &Expr, arms: &[(Pattern, Expr)]) -> String {
    let arms = arms.iter().map(|(case, result)| format!("(case {} {})", pattern(case), expr(result)));
    form("match", [expr(value)].into_iter().chain(arms))
}

fn pattern(it: &Pattern) -> String {
    match &it.kind {
        PatternKind::Any => "_".to_owned(),
        PatternKind::Int(value) => value.to_string(),
        PatternKind::Bool(value) => value.to_string(),
        PatternKind::Named(name, fields) if fields.is_empty() => name.text.clone(),
        PatternKind::Named(name, fields) => form(&name.text, fields.iter().map(pattern)),
        PatternKind::Either(choices) => form("|", choices.iter().map(pattern)),
    }
}
