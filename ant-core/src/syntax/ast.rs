//! The syntax tree. It keeps the forms that the author wrote: `movif` becomes `if move` only in lowering.
//!
//! A part that is missing from the source is an `Error` node or a [`Name`] with no text. Chains (`a + b + c`,
//! `else if`) are flat lists, so the limit on nesting bounds the depth of the tree, and any pass may recurse
//! over it.

#![allow(missing_docs, reason = "most nodes and fields are named as in the manual's grammar")]

use std::sync::Arc;

use super::drawing::DrawnWorld;
use super::token::{Comment, Token, TokenKind};
use crate::base::{ParamValue, Span, ids};

/// The greatest depth to which blocks, brackets and operators may nest. Every later pass relies on this limit to
/// recurse without overflowing the stack.
pub(crate) const MAX_NESTING: usize = 200;

ids! {
    /// Identifies one occurrence of a name, among all the files of a program.
    NameId;
    /// Identifies one expression, among all the files of a program.
    ExprId;
    /// Identifies one range, among all the files of a program.
    RangeId;
}

impl RangeId {
    /// The range `0..=5` of `heading` and of a marker, which appears in no source text.
    pub(crate) const BUILT_IN: RangeId = RangeId(0);
}

/// The syntax tree of one source text.
#[derive(Debug)]
pub struct File {
    pub settings: Option<MacroSettings>,
    pub block: Block,
    /// Whether any command of the file is marked `pub`.
    pub has_pub: bool,
    /// Every token, up to [`TokenKind::End`].
    pub tokens: Vec<Token>,
    /// The comments between the tokens.
    pub comments: Vec<Comment>,
    /// The span of each test and each `test fun`, in order. One that is inside another is left out.
    pub test_code: Vec<Span>,
    /// The span of each name that is a keyword of a test, such as `test` or `within`, in order.
    pub test_words: Vec<Span>,
}

/// `#![params(odds = 31), max_states = 20_000]`, at the start of a macro.
#[derive(Clone, Debug, Default)]
pub struct MacroSettings {
    pub params: Vec<Setting>,
    pub max_states: Option<usize>,
    pub span: Span,
}

/// The value that a macro's settings give to one `param`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub name_span: Span,
    pub expr: Arc<Expr>,
    /// The value that `expr` spells out, or `None` if it has an error.
    pub value: Option<ParamValue>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
    pub id: NameId,
}

/// `name`, `nav::name` or `nav::Role::name`.
#[derive(Debug)]
pub struct Path {
    pub prefix: Vec<Name>,
    pub name: Name,
}

#[derive(Debug)]
pub struct Block {
    pub commands: Vec<Command>,
    pub style: BlockStyle,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockStyle {
    Braces,
    DoDone,
    /// No delimiters: a whole file, the single command of an arm, or a block that is missing.
    Bare,
}

#[derive(Debug)]
pub struct Command {
    pub kind: CommandKind,
    pub span: Span,
    /// Whether this command has a syntax error, not counting errors in the commands nested inside it.
    pub has_syntax_error: bool,
    /// Whether the command starts with `pub`.
    pub is_public: bool,
}

#[derive(Debug)]
pub enum CommandKind {
    Turn(Expr),
    Mark(Expr),
    Unmark(Expr),
    Drop,
    Wait(Option<Expr>),
    MoveN,
    PickupN,
    /// A call, a test or an `[argument]`, whose value is ignored.
    Run(Expr),
    /// A kept comment, `# words #`. If it is written inside a command, it is placed before the next command
    /// that starts.
    Comment(String),
    If(Vec<Branch>, Option<Block>),
    Match(Expr, Vec<Arm<Block>>),
    Loop(Box<Loop>),
    /// A block on its own.
    Scope(Block),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<Expr>),
    /// `become role(arguments)`. The expression is always a call.
    Become(Expr),
    Exactly(Expr, Block),
    Assert(Expr),
    Def(Name, Expr),
    Let(Box<Let>),
    Assign(Box<Expr>, Option<Arithmetic>, Expr),
    Use(Box<Use>),
    Declare(Box<Declaration>),
    Test(Box<TestBlock>),
    /// A step, which only a test or a `test fun` can have.
    Step(Box<TestStep>),
    Error,
}

/// `test "title" params(odds = 3) { ... }`
#[derive(Debug)]
pub struct TestBlock {
    pub title: String,
    pub title_span: Span,
    pub params: Vec<Setting>,
    pub body: Block,
}

#[derive(Debug)]
pub enum TestStep {
    World(Arc<DrawnWorld>),
    /// `red` or `black`. The routine is a [block](ExprKind::Block), or `None` for `program`.
    Colony {
        is_red: bool,
        routine: Option<Expr>,
    },
    Seed(Expr),
    Run(Expr),
    Expect {
        claim: Claim,
        within: Option<Expr>,
    },
}

/// What an `expect` expects.
#[derive(Debug)]
pub enum Claim {
    Drawing(Arc<DrawnWorld>),
    Condition(Expr),
}

/// One branch of a chain of `if` and `else if`.
#[derive(Debug)]
pub struct Branch {
    /// `if`, `ifn`, `movif` or `pickupif`; or the `move` or `pickup` before an `else`.
    pub keyword: Token,
    /// The condition, which only `if` and `ifn` have.
    pub condition: Option<Expr>,
    pub has_then: bool,
    /// The body, which `move else` and `pickup else` lack.
    pub body: Option<Block>,
}

/// `pattern if guard => body`
#[derive(Debug)]
pub struct Arm<Body> {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Body,
}

#[derive(Debug)]
pub struct Loop {
    pub label: Option<Name>,
    pub kind: LoopKind,
    /// The span from the keyword up to the body.
    pub header: Span,
    pub body: Block,
}

#[derive(Debug)]
pub enum LoopKind {
    Forever,
    While(Expr),
    Repeat(Expr),
    ForRange(Pattern, Range),
    ForList(Pattern, Expr),
}

/// `start..end` or `start..=end`. An end that a pattern leaves out is the smallest or largest `int`, with an
/// empty span.
#[derive(Debug)]
pub struct Range {
    pub start: Expr,
    pub end: Expr,
    pub inclusive: bool,
    pub id: RangeId,
}

#[derive(Debug)]
pub struct Let {
    pub pattern: Pattern,
    pub ty: Option<TypeExpr>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Use {
    pub root: UseRoot,
    /// The leaves of the `use` tree. `use lib::{a, b::f}` has `lib::a` and `lib::b::f`, each with a copy of
    /// `lib`.
    pub imports: Vec<Import>,
}

/// Where the paths of a `use` start.
#[derive(Debug)]
pub enum UseRoot {
    /// `use "steps.ant"`
    File(String, Span),
    /// `use std::walk`, or `use routes::nav`
    Scope,
    /// `use ::routes::nav`
    Crates,
}

#[derive(Debug)]
pub struct Import {
    /// The path to a module, or to an item of a module. It is empty only directly after a file name.
    pub path: Vec<Name>,
    pub form: ImportForm,
    pub is_in_braces: bool,
}

#[derive(Debug)]
pub enum ImportForm {
    Plain,
    /// `::*`
    Star,
    /// `as name`
    As(Name),
    /// `::{}`
    Nothing,
}

/// A declaration. What it declares is global, even if it is written inside a block.
#[derive(Debug)]
pub enum Declaration {
    Function(Arc<Function>),
    Enum(Name, Vec<(Name, Vec<TypeExpr>)>),
    Struct(Name, Vec<(Name, TypeExpr)>),
    Alias(Name, TypeExpr),
    Constant(Arc<Constant>),
}

#[derive(Debug)]
pub struct Function {
    pub name: Name,
    /// The path after `override fun`. Its last segment is a copy of `name`.
    pub overrides: Option<Path>,
    pub arguments: Vec<(Name, Option<TypeExpr>)>,
    pub result: Option<TypeExpr>,
    pub body: Block,
}

/// A `const` or a `param`.
#[derive(Debug)]
pub struct Constant {
    pub is_param: bool,
    pub name: Name,
    pub ty: Option<TypeExpr>,
    pub value: Expr,
    /// The range after the `in` of a `param`.
    pub range: Option<Arc<Range>>,
    /// The list after the `in` of a `param`.
    pub choices: Option<Expr>,
}

#[derive(Debug)]
pub struct TypeExpr {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum TypeKind {
    Named(Path),
    List(Box<TypeExpr>),
    Tuple(Vec<TypeExpr>),
    Range(Arc<Range>),
    /// `fun(arguments) -> result`
    Function(Vec<TypeExpr>, Option<Box<TypeExpr>>),
    Error,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The span, including any enclosing parentheses.
    pub outer: Span,
    pub id: ExprId,
}

#[derive(Debug)]
pub enum ExprKind {
    /// An integer literal, including its `-` if it has one.
    Int(i64),
    Bool(bool),
    /// A variable, a constant, a function, or a variant such as `Left`.
    Name(Box<Path>),
    /// `!name`
    Def(Box<Path>),
    /// `[name]`
    Argument(Name),
    Sense(Box<Expr>, Box<Expr>),
    Flip(Box<Expr>),
    Move,
    PickUp,
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Logic(Logic, Vec<Expr>),
    Compare(ComparisonOperator, Box<Expr>, Box<Expr>),
    /// A chain of operators of one precedence, which associate to the left.
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    List(Vec<Expr>),
    /// `[value; count]`
    Repeat(Box<Expr>, Box<Expr>),
    Tuple(Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Field(Box<Expr>, Box<Name>),
    /// `pair.0`
    Part(Box<Expr>, u32),
    /// A call of a name: a function, a variable or constant that holds one, `len`, or a constructor such as `Marker`.
    Call(Box<Call>),
    /// A call of any other expression, as in `steps[0](Left)`.
    Apply(Box<Expr>, Vec<Expr>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm<Expr>>),
    /// A block of commands, which can only be an argument of a call.
    Block(Block),
    Error,
}

#[derive(Debug)]
pub struct Call {
    pub callee: Path,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComparisonOperator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    /// The span, including any enclosing parentheses.
    pub span: Span,
}

#[derive(Debug)]
pub enum PatternKind {
    Any,
    Int(i64),
    Bool(bool),
    Range(Arc<Range>),
    /// A name in a `let` or a `for`, which is always a new variable.
    Variable(Name),
    /// A constructor with its fields, a constant, or a new variable.
    Named(Box<Path>, Vec<Pattern>),
    Tuple(Vec<Pattern>),
    Either(Vec<Pattern>),
    Error,
}

impl Constant {
    /// Returns the position and the path of the choice that is written as just this path.
    pub(crate) fn choice_named(&self, wanted: &str) -> Option<(usize, &Path)> {
        let ExprKind::List(choices) = &self.choices.as_ref()?.kind else { return None };
        choices.iter().enumerate().find_map(|(position, choice)| match &choice.kind {
            ExprKind::Name(path) if path.to_string() == wanted => Some((position, &**path)),
            _ => None,
        })
    }
}

impl Logic {
    pub fn symbol(self) -> &'static str {
        if self == Logic::And { TokenKind::And } else { TokenKind::Or }.spelling()
    }
}

impl ComparisonOperator {
    const ALL: [Self; 6] =
        [Self::Equal, Self::NotEqual, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast];

    pub(super) fn from_token(token: TokenKind) -> Option<Self> {
        Self::ALL.into_iter().find(|operator| operator.token() == token)
    }

    fn token(self) -> TokenKind {
        use TokenKind::*;
        [EqualEqual, NotEqual, Less, LessEqual, Greater, GreaterEqual][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        self.token().spelling()
    }
}

impl Arithmetic {
    const ALL: [Self; 5] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Modulo];

    pub(super) fn from_token(token: TokenKind) -> Option<Self> {
        Self::ALL.into_iter().find(|operator| operator.token() == token)
    }

    fn token(self) -> TokenKind {
        use TokenKind::*;
        [Plus, Minus, Star, Slash, Mod][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        self.token().spelling()
    }
}
