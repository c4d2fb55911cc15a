//! The grammar of commands.

use super::{Parsed, Parser};
use crate::base::suggest::did_you_mean;
use crate::base::{Code, Diagnostic};
use crate::syntax::ast::{
    Arithmetic, Block, Call, Command, CommandKind, Expr, ExprKind, Loop, LoopKind, Name,
};
use crate::syntax::token::{COMMAND_KEYWORDS, Kind, Kind::Fixed};

impl Parser<'_> {
    pub(super) fn command(&mut self) -> Parsed<CommandKind> {
        match (self.peek(), self.peek_ahead(1)) {
            (Fixed("if" | "ifn" | "movif" | "pickupif"), _) => self.if_command(),
            (Fixed("move" | "pickup"), Fixed("else")) => self.if_command(),
            (Fixed("loop" | "while" | "repeat" | "for") | Kind::Label, _) => self.loop_command(),
            (Fixed("match"), _) => self.match_command(),
            (Fixed("exactly"), _) => self.exactly(),
            (Fixed("fun" | "enum" | "struct" | "type" | "param"), _) => self.declaration(),
            (Kind::Name, Kind::Name) if self.token_text() == "fn" => {
                self.report(Diagnostic::error(
                    Code::Syntax,
                    self.span(),
                    "a function starts with `fun`, not `fn`",
                ));
                self.declaration()
            }
            _ if self.at_command_keyword() => self.keyword_command(),
            (Fixed("{"), _) => self.block().map(|scope| CommandKind::If(vec![], Some(scope))),
            _ => self.expression_command(),
        }
    }

    fn keyword_command(&mut self) -> Parsed<CommandKind> {
        let (keyword, span) = (self.token_text(), self.bump());
        Ok(match keyword {
            "turn" => CommandKind::Turn(self.operand("`Left` or `Right`")?),
            "mark" => CommandKind::Mark(self.operand("a marker from 0 to 5")?),
            "unmark" => CommandKind::Unmark(self.operand("a marker from 0 to 5")?),
            "drop" => CommandKind::Drop,
            "wait" => CommandKind::Wait(self.at_count().then(|| self.expression()).transpose()?),
            "moven" => CommandKind::Run(Expr { kind: ExprKind::Move, span }),
            "pickupn" => CommandKind::Run(Expr { kind: ExprKind::PickUp, span }),
            "break" => CommandKind::Break(self.label()),
            "continue" => CommandKind::Continue(self.label()),
            "return" => CommandKind::Return(self.at_expression().then(|| self.expression()).transpose()?),
            "become" => CommandKind::Become(Call { name: self.name()?, arguments: self.arguments()? }),
            "assert" => CommandKind::Assert(self.expression()?),
            "def" => CommandKind::Def(self.name()?, self.initial_value()?),
            "let" => CommandKind::Let(self.binding()?, self.initial_value()?),
            _ => self.import(span)?,
        })
    }

    /// The expression after a keyword. If there is none, the error says `what` belongs there.
    fn operand(&mut self, what: &str) -> Parsed<Expr> {
        self.expect_operand(what).and_then(|()| self.expression())
    }

    /// Whether a `wait` has a count. A test after it is a command that lacks its `;`.
    fn at_count(&self) -> bool {
        self.at_expression() && !matches!(self.peek(), Fixed("move" | "pickup" | "sense" | "flip"))
    }

    fn label(&mut self) -> Option<Name> {
        (self.peek() == Kind::Label).then(|| self.take_name())
    }

    fn initial_value(&mut self) -> Parsed<Expr> {
        self.expect("=")?;
        self.expression()
    }

    /// An assignment, or a call or test whose value is ignored.
    fn expression_command(&mut self) -> Parsed<CommandKind> {
        if !self.at_expression() {
            return Err(self.expected("a command"));
        }
        let expr = self.expression()?;
        let operator = match self.peek() {
            Fixed("=") => None,
            Fixed("+=") => Some(Arithmetic::Add),
            Fixed("-=") => Some(Arithmetic::Subtract),
            _ => return self.ignored(expr),
        };
        self.bump();
        Ok(CommandKind::Assign(expr, operator, self.expression()?))
    }

    fn ignored(&mut self, expr: Expr) -> Parsed<CommandKind> {
        let error = match &expr.kind {
            ExprKind::Call(_) | ExprKind::Argument(_) | ExprKind::Def(_) | ExprKind::Logic(..) => {
                return Ok(CommandKind::Run(expr));
            }
            _ if expr.is_test() => return Ok(CommandKind::Run(expr)),
            ExprKind::Name(name) => self.not_a_command(name),
            _ => Diagnostic::error(Code::Syntax, expr.span, "this value is not used")
                .help("only `return` gives a function its result"),
        };
        Err(self.fail(error))
    }

    fn not_a_command(&self, Name { text, span, .. }: &Name) -> Diagnostic {
        let commands =
            COMMAND_KEYWORDS.iter().copied().chain(["if", "match", "move", "pickup", "sense", "flip"]);
        let help = did_you_mean(text, commands).unwrap_or_else(|| match self.peek() {
            Kind::Name if !self.starts_line() => {
                "a variable starts with `let`, and a function with `fun`".to_owned()
            }
            _ => format!("call a function as `{text}()`, run a block as `[{text}]`, or `return {text}`"),
        });
        Diagnostic::error(Code::Syntax, *span, format!("`{text}` is not a command")).help(help)
    }

    /// The expression before a block. If it does not parse, the block still gets its turn.
    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        let start = self.span();
        self.expression().and_then(|expr| self.refuse_assignment().map(|()| expr)).or_else(|failed| {
            while !matches!(self.peek(), Fixed("{" | "do" | "then")) {
                if self.at_block_end() || self.peek() == Fixed(";") {
                    return Err(failed);
                }
                self.bump();
            }
            Ok(Expr { kind: ExprKind::Error, span: self.since(start) })
        })
    }

    fn refuse_assignment(&mut self) -> Parsed<()> {
        if self.peek() != Fixed("=") {
            return Ok(());
        }
        Err(self.fail(
            Diagnostic::error(Code::Syntax, self.span(), "`=` assigns, and has no value")
                .help("compare with `==`"),
        ))
    }

    fn if_command(&mut self) -> Parsed<CommandKind> {
        let mut arms = Vec::new();
        loop {
            let keyword = self.peek();
            arms.push(self.if_arm()?);
            if !self.eat_past_comments("else") {
                return Ok(CommandKind::If(arms, None));
            }
            if keyword == Fixed("ifn") {
                let error =
                    Diagnostic::error(Code::Syntax, self.previous().span, "`ifn` is an `if` with no `else`");
                self.report(error.help("write `if`; to negate a condition, write `not`"));
            }
            self.pass_comments();
            if !matches!(self.peek(), Fixed("if" | "ifn" | "movif" | "pickupif")) {
                return Ok(CommandKind::If(arms, Some(self.block()?)));
            }
        }
    }

    fn if_arm(&mut self) -> Parsed<(Expr, Block)> {
        let (keyword, span) = (self.token_text(), self.bump());
        let condition = match keyword {
            "move" | "movif" => Expr { kind: ExprKind::Move, span },
            "pickup" | "pickupif" => Expr { kind: ExprKind::PickUp, span },
            _ => self.condition()?,
        };
        if matches!(keyword, "move" | "pickup") {
            return Ok((condition, Block { commands: vec![], span }));
        }
        self.eat_past_comments("then");
        Ok((condition, self.block()?))
    }

    fn loop_command(&mut self) -> Parsed<CommandKind> {
        let label = self.label();
        if label.is_some() {
            self.expect(":")?;
        }
        let start = self.span();
        let kind = self.loop_header()?;
        let header = self.since(start);
        Ok(CommandKind::Loop(Box::new(Loop { label, kind, header, body: self.block()? })))
    }

    fn loop_header(&mut self) -> Parsed<LoopKind> {
        if self.eat("loop") {
            Ok(LoopKind::Forever)
        } else if self.eat("while") {
            Ok(LoopKind::While(self.condition()?))
        } else if self.eat("repeat") {
            Ok(LoopKind::Repeat(self.condition()?))
        } else if self.eat("for") {
            let name = self.name()?;
            self.expect("in")?;
            let first = self.condition()?;
            Ok(match self.peek() {
                Fixed(".." | "..=") => LoopKind::ForRange(name, self.range_from(first)?),
                _ => LoopKind::ForList(name, first),
            })
        } else {
            Err(self.expected("a loop after the label"))
        }
    }

    fn exactly(&mut self) -> Parsed<CommandKind> {
        self.bump();
        Ok(CommandKind::Exactly(self.condition()?, self.block()?))
    }

    fn match_command(&mut self) -> Parsed<CommandKind> {
        self.bump();
        let value = self.condition()?;
        let arms = self.arms(|parser| Ok((parser.arm_pattern()?, parser.arm_body()?)))?;
        Ok(CommandKind::Match(value, arms))
    }

    fn arm_body(&mut self) -> Parsed<Block> {
        self.pass_comments();
        if matches!(self.peek(), Fixed("{" | "do")) {
            return self.block();
        }
        let (start, mut commands) = (self.span(), std::mem::take(&mut self.comments));
        let kind = self.nested(Self::command)?;
        let span = self.since(start);
        commands.push(Command { kind, span });
        Ok(Block { commands, span })
    }
}
