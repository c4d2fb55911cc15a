//! Random well-typed programs. Every stored `int` is 0, 1 or 2, so that the tables stay small.
//!
//! Helpers call only earlier helpers, or themselves with a smaller `depth`. Roles call one another as
//! last calls, and anything may `become` one. Only the prelude's functions are stored in variables, so that no recursion
//! through a value is endless. A few programs have a fault on some path, on purpose.

use std::fmt;

use Ty::*;
use ant_core::{ParamValue, ParamValues};

const TYPES: &str = "\
struct Pair { count: int, flag: bool }
struct Nest { pair: Pair, items: [int] }
enum Job { Idle, Guard(int), Carry(Pair, Side) }
";

/// A program and its module each have their own copy of this.
const PRELUDE: &str = "\
const KS = [K, if keen { 2 } else { 0 }]; const K = (odds + len([0; 1])) mod 3; const START = (KS[1], not keen);
param odds = 1 in 0..=2; param keen = true; param pace = 1 in [2, 1]; param hand = Left in [Left, Right];
param trail: [0..3] = [1, K]; param base = (Pair(1, keen), Food); param plan: [Job] = [Idle];
fun same(x) { return x }
fun bump(n) { [n] = ([n] + 1) mod 3; return [n] }
fun swap(a, b, times) { return if times == 0 { a } else { swap(b, a, times - 1) } }
fun inc(n) { return (n + 1) mod 3 }
fun dab(n) { mark n; return n }
fun down(n) { return if n == 0 { 2 } else { inc([down, dab][n mod 2](n - 1)) } }
const RULES = [inc, same, down];
def n = 1; def first = flip 2; def second = true;
let spare_int = 0; let spare_bool = true; let spare_side = Left; let spare_cond = Food; let spare_job = Idle;
let spare_list = [0, 0]; let spare_pair = Pair(0, true); let spare_nest = Nest(spare_pair, spare_list);
let spare_tuple = START; let spare_rule = dab;
";

/// The values that each `param` may be given.
const GIVEN: [(&str, &[&str]); 9] = [
    ("odds", &["0", "1", "2"]),
    ("keen", &["true", "false"]),
    ("pace", &["1", "2"]),
    ("hand", &["Left", "Right"]),
    ("trail", &["[2, 0]", "[0, 1, 2]", "[2; 2]"]),
    ("base", &["(Pair(0, true), Marker(3))", "(Pair(2, false), Rock)"]),
    ("plan", &["[]", "[Guard(2)]", "[Carry(Pair(1, true), Right), Idle, Guard(0)]"]),
    ("lib::odds", &["0", "1", "2"]),
    ("lib::plan", &["[]", "[Guard(1), Carry(Pair(0, false), Left)]"]),
];

#[derive(Clone, Copy, PartialEq)]
enum Ty {
    Int,
    Bool,
    Side,
    Cond,
    List,
    Pair,
    Nest,
    Job,
    /// `(int, bool)`
    Tuple,
    /// `fun(int) -> int`
    Rule,
    Block,
    /// A `bool` that a `def` can hold.
    Formula,
}

const VALUES: [Ty; 15] =
    [Int, Int, Int, Bool, Bool, Side, Cond, List, Pair, Pair, Nest, Job, Tuple, Tuple, Rule];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Variable,
    /// The counter of a loop or of a recursion, which is never assigned to.
    Counter,
    ByValue,
    ByName,
    Reference,
}

#[derive(Clone)]
struct Name {
    /// As it is read: `x` or `[x]`.
    text: String,
    ty: Ty,
    mode: Mode,
}

#[derive(Clone)]
struct Signature {
    name: String,
    arguments: Vec<Name>,
    result: Option<Ty>,
}

/// What the code that is being written may mention and do.
#[derive(Clone, Default)]
struct Context {
    names: Vec<Name>,
    callable: Vec<Signature>,
    labels: Vec<String>,
    /// The result of the function, where `return` is allowed.
    returns: Option<Option<Ty>>,
    /// Inside a `def` or an `assert`, where nothing may take a round.
    timeless: bool,
    /// Inside an `exactly`, where everything should end soon.
    timed: bool,
    /// How many more levels may be nested.
    room: usize,
}

impl Context {
    fn inner(&self) -> Context {
        Context { room: self.room.saturating_sub(1), ..self.clone() }
    }

    fn without(&self, unwanted: impl Fn(&Name) -> bool) -> Context {
        Context { names: self.names.iter().filter(|it| !unwanted(it)).cloned().collect(), ..self.clone() }
    }

    fn without_substitution(&self) -> Context {
        self.without(|it| it.text.starts_with('['))
    }

    fn timeless(&self) -> Context {
        Context { timeless: true, callable: vec![], ..self.without_substitution() }
    }

    fn declare(&mut self, text: &str, ty: Ty, mode: Mode) {
        self.names.retain(|it| it.text != text);
        self.names.push(Name { text: text.to_owned(), ty, mode });
    }
}

/// The files of a program, the first one first, and the values of its `param`s.
pub struct Program {
    pub files: Vec<(&'static str, String)>,
    pub params: ParamValues,
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.params.iter().try_for_each(|(name, value)| writeln!(f, "// -D {name}={value}"))?;
        self.files.iter().try_for_each(|(name, text)| writeln!(f, "// {name}\n{text}"))
    }
}

/// A program in one file.
pub fn program(seed: u64) -> String {
    TYPES.to_owned() + &Generator::new(seed).main(vec![])
}

/// A program that, half the time, has a module with the same names as its own.
pub fn with_modules(seed: u64) -> Program {
    let mut generator = Generator::new(!seed);
    let mut params = ParamValues::from(
        GIVEN.map(|(name, values)| (name.to_owned(), generator.pick(values).parse::<ParamValue>().unwrap())),
    );
    params.retain(|_, _| generator.one_in(2));
    if generator.one_in(2) {
        params.retain(|name, _| !name.starts_with("lib::"));
        return Program { files: vec![("main.ant", program(seed))], params };
    }
    let (module, mut context) = generator.declarations("aid", vec![], false);
    // An override reads the globals of the program, which are not set yet while the module's commands run.
    let has_overrides = generator.one_in(2);
    let callable = if has_overrides { vec![] } else { context.callable.clone() };
    let action = generator.action(&Context { callable, ..context.clone() });
    let mut module = format!("use \"types.ant\";\n{module}{action}");
    if generator.one_in(2) {
        module = module.replace("fun aid", "pub fun aid").replace("fun inc", "pub fun inc");
    }
    let overrides = if has_overrides { generator.overrides(&context.callable) } else { String::new() };
    let mut chosen = String::new();
    for (index, function) in context.callable.iter_mut().enumerate() {
        let renamed =
            generator.pick(&[format!("lib::aid{index}"), format!("aid{index}"), format!("far{index}")]);
        if renamed.starts_with("far") {
            chosen += &format!("{} as {renamed}, ", function.name);
        }
        function.name = renamed;
    }
    let uses = format!("use \"lib.ant\" as lib; use \"./lib.ant\"::{{{chosen}}}; use \"lib.ant\"::*;\n");
    let types = "use \"types.ant\";\n";
    let main = generator.pick(&[uses.clone() + types, types.to_owned() + &uses])
        + &overrides
        + &generator.main(context.callable);
    Program { files: vec![("main.ant", main), ("lib.ant", module), ("types.ant", TYPES.to_owned())], params }
}

struct Generator {
    random: fastrand::Rng,
    roles: Vec<Signature>,
}

impl Generator {
    fn new(seed: u64) -> Self {
        Generator { random: fastrand::Rng::with_seed(seed), roles: vec![] }
    }

    /// The prelude, some globals, and some helpers whose names start with `stem`.
    fn declarations(&mut self, stem: &str, callable: Vec<Signature>, has_roles: bool) -> (String, Context) {
        let (mut text, mut context) =
            (PRELUDE.to_owned(), Context { room: 2, callable, ..Context::default() });
        for index in 0..self.below(3) {
            let ty = self.pick(&VALUES);
            text += &format!("let g{index} = {};\n", self.expr(ty, &context.timeless()));
            context.declare(&format!("g{index}"), ty, Mode::Variable);
        }
        let result = self.result();
        let roles = if has_roles { self.below(3) } else { 0 };
        self.roles = (0..roles).map(|index| self.signature(format!("role{index}"), result)).collect();
        for index in 0..self.below(4) {
            let result = self.result();
            let mut helper = self.signature(format!("{stem}{index}"), result);
            if self.one_in(4) {
                helper.arguments.insert(0, Name { text: "depth".to_owned(), ty: Int, mode: Mode::Counter });
            }
            text += &self.function(&helper, &context, false);
            context.callable.push(helper);
        }
        (text, context)
    }

    /// Overrides for some of the module's `helpers`, and for a function that the module uses as a value.
    fn overrides(&mut self, helpers: &[Signature]) -> String {
        let mut text = "override fun lib::inc(n) { return (n + 2) mod 3 }\n".to_owned();
        let mut context = Context { room: 2, ..Context::default() };
        for helper in helpers {
            let helper = Signature { name: format!("lib::{}", helper.name), ..helper.clone() };
            if self.one_in(2) {
                text += &format!("override {}", self.function(&helper, &context, false));
            }
            context.callable.push(helper);
        }
        text
    }

    fn main(&mut self, imported: Vec<Signature>) -> String {
        let (mut text, mut context) = self.declarations("help", imported, true);
        for role in self.roles.clone() {
            text += &self.function(&role, &context, true);
        }
        context.callable.extend(self.roles.clone());
        let calls: String =
            context.callable.iter().rev().take(1).map(|last| self.call(last, &context) + "; ").collect();
        let head = self.pick(&["loop", "repeat 2"]);
        let body = self.commands(&mut context.clone(), 2);
        format!("{text}{head} {{ {body}; {calls}{} }}", self.command(&mut context))
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.random.u32(..bound)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    fn choose<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len() as u32) as usize].clone())
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.choose(items).unwrap()
    }

    /// One of `patterns`, with each `$x` replaced by an expression of the type whose initial is `x`.
    fn fill(&mut self, patterns: &[&str], context: &Context) -> String {
        let mut pieces = self.pick(patterns).split('$');
        let inner = context.inner();
        let first = pieces.next().unwrap().to_owned();
        pieces.fold(first, |text, piece| {
            let types = [Int, Bool, Side, Cond, List, Pair, Nest, Job, Tuple, Rule, Block, Formula];
            let ty = types["IBSCLPNJTRKF".find(&piece[..1]).unwrap()];
            text + &self.expr(ty, &inner) + &piece[1..]
        })
    }

    fn result(&mut self) -> Option<Ty> {
        self.one_in(2).then(|| self.pick(&VALUES))
    }

    fn signature(&mut self, name: String, result: Option<Ty>) -> Signature {
        let arguments = (0..self.below(4)).map(|index| match (self.below(8), self.pick(&VALUES)) {
            (0..3, ty) => Name { text: format!("a{index}"), ty, mode: Mode::ByValue },
            (3 | 4, ty) => Name { text: format!("[a{index}]"), ty, mode: Mode::Reference },
            (_, ty) => Name {
                text: format!("[a{index}]"),
                ty: self.pick(&[ty, ty, Block, Block, Formula]),
                mode: Mode::ByName,
            },
        });
        Signature { name, arguments: arguments.collect(), result }
    }

    fn function(&mut self, signature: &Signature, outer: &Context, is_role: bool) -> String {
        let mut context = Context { returns: Some(signature.result), ..outer.clone() };
        context.names.extend(signature.arguments.clone());
        let mut body = if is_role { self.action(&context) + "; " } else { String::new() };
        if signature.arguments.first().is_some_and(|it| it.mode == Mode::Counter) {
            let mut deeper = context.clone();
            deeper
                .callable
                .push(Signature { name: format!("{}(depth - 1", signature.name), ..signature.clone() });
            let call = self.call(&deeper.callable[deeper.callable.len() - 1], &context);
            body += &format!("if depth > 0 {{ {call}; {} }} ", self.command(&mut deeper));
        }
        body += &self.commands(&mut context, 2);
        for argument in signature.arguments.iter().filter(|it| it.text.starts_with('[')) {
            if !self.one_in(4) {
                body += &format!("; {}", self.observe(argument));
            }
        }
        let end = match signature.result {
            Some(ty) => format!("return {}", self.expr(ty, &context)),
            None => self.action(&context),
        };
        let end = match signature.result {
            _ if !is_role => end,
            Some(_) => {
                format!("if {} {{ {end} }} return {}", self.expr(Bool, &context), self.next_role(&context))
            }
            None => format!(
                "if {} {{ {end} }} else {{ {} }}",
                self.expr(Bool, &context),
                self.next_role(&context)
            ),
        };
        let names: Vec<_> = signature.arguments.iter().map(|it| it.text.trim_matches(['[', ']'])).collect();
        format!("fun {}({}) {{ {body}; {end} }}\n", signature.name, names.join(", "))
    }

    /// A command whose instructions depend on a part of `name`.
    fn observe(&mut self, name: &Name) -> String {
        let uses: &[&str] = match name.ty {
            Int => &["mark @"],
            Bool => &["if @ { drop }"],
            Side => &["turn @"],
            Cond => &["sense Here @"],
            List => &["mark @[0]", "for item in @ { mark item }", "mark len(@)"],
            Pair => &["mark @.count", "if @.flag { drop }"],
            Nest => &["mark @.pair.count", "mark @.items[1]", "if @.pair.flag { drop }"],
            Job => &["if @ == Guard(1) { drop }", "match @ { Carry(p, _) => mark p.count, _ => drop }"],
            Tuple => &[
                "mark @.0",
                "if @.1 { drop }",
                "match @ { (1.., true) => drop, START => wait, (k, _) => mark k }",
            ],
            Rule => &["mark @(1)", "if @ == inc { drop }"],
            Block => &["@"],
            Formula => &["def second = @ or !first", "if @ { drop }"],
        };
        self.pick(uses).replace('@', &name.text)
    }

    /// A call that can recur without bound, so it may pass an argument in brackets on but not wrap one.
    fn next_role(&mut self, context: &Context) -> String {
        let role = self.pick(&self.roles.clone());
        let plain = Context { callable: vec![], ..context.without_substitution() };
        self.call_with(&role, context, &plain)
    }

    fn call(&mut self, signature: &Signature, context: &Context) -> String {
        self.call_with(signature, context, context)
    }

    fn call_with(&mut self, signature: &Signature, context: &Context, closures: &Context) -> String {
        let (name, recursive) = signature.name.split_once('(').unwrap_or((&signature.name, "$I"));
        let mut arguments = vec![];
        let inner = closures.inner();
        for wanted in &signature.arguments {
            let alike = context.without(|it| (it.ty, it.mode) != (wanted.ty, wanted.mode));
            let passed_on = self.choose(&alike.names).filter(|_| self.one_in(2));
            arguments.push(match (wanted.mode, passed_on) {
                (Mode::Counter, _) => self.fill(&[recursive], context),
                (_, Some(name)) => name.text,
                (Mode::ByValue, _) => self.expr(wanted.ty, &context.inner()),
                (Mode::Reference, _) => self.place(wanted.ty, &inner, true),
                // A bare argument that was given a test may not be passed on to be read in brackets.
                _ => self.expr(wanted.ty, &inner.without(|it| (it.ty, it.mode) == (Bool, Mode::ByValue))),
            });
        }
        let can_be_value = signature.arguments.iter().all(|it| !it.text.starts_with('['));
        let callees: &[&str] =
            if can_be_value { &["@", "@", "same(@)", "(@, 0).0", "[@, @][!n mod 2]"] } else { &["@"] };
        format!("{}({})", self.pick(callees).replace('@', name), arguments.join(", "))
    }

    /// A name, or a part of one, that has the type. A `steady` one is the same part if it is read twice.
    fn part(&mut self, ty: Ty, names: &[Name], context: &Context, steady: bool) -> Option<String> {
        let ways = |name: &Name| -> &[&str] {
            match (name.ty, ty) {
                _ if name.ty == ty => &["", ""],
                (Formula, Bool) if !steady => &[""],
                (Tuple, Int) => &[".0"],
                (Tuple, Bool) => &[".1"],
                (Pair, Int) => &[".count"],
                (Pair, Bool) => &[".flag"],
                (List, Int) => &["[@]"],
                (Nest, Int) => &[".pair.count", ".items[@]"],
                (Nest, Bool) => &[".pair.flag"],
                (Nest, Pair) => &[".pair"],
                (Nest, List) => &[".items"],
                _ => &[],
            }
        };
        let parts: Vec<_> =
            names.iter().flat_map(|it| ways(it).iter().map(|way| it.text.clone() + way)).collect();
        let part = self.choose(&parts)?;
        let counters = Context { room: 0, ..context.without(|it| steady && it.mode != Mode::Counter) };
        let index = if context.room > 0 { self.pick(&["0", "1", "$I mod 2"]) } else { "1" };
        Some(self.fill(&[&part.replace('@', index)], if steady { &counters } else { context }))
    }

    fn place(&mut self, ty: Ty, context: &Context, steady: bool) -> String {
        let assignable = context.without(|it| match it.mode {
            Mode::ByValue => steady && it.ty == Bool,
            mode => matches!(mode, Mode::Counter | Mode::ByName),
        });
        let spare =
            ["int", "bool", "side", "cond", "list", "pair", "nest", "job", "tuple", "rule"][ty as usize];
        self.part(ty, &assignable.names, context, steady).unwrap_or_else(|| format!("spare_{spare}"))
    }

    fn expr(&mut self, ty: Ty, context: &Context) -> String {
        if !self.one_in(3)
            && let Some(part) =
                self.part(ty, &context.names, context, false).filter(|_| self.one_in(2) || context.room == 0)
        {
            return part;
        }
        let callable: Vec<_> = context.callable.iter().filter(|it| it.result == Some(ty)).collect();
        match (ty, self.below(12), self.choose(&callable)) {
            (Block, ..) => self.block(&Context { labels: vec![], returns: None, ..context.clone() }),
            _ if context.room == 0 => self.leaf(ty, context),
            (Formula, ..) => self.fill(&["$F", "(not $F)", "($F and $F)", "($F or $F or $F)"], context),
            (_, 0..4, Some(function)) => self.call(function, context),
            (_, 4, _) => {
                let hole = ["$I", "$B", "$S", "$C", "$L", "$P", "$N", "$J", "$T", "$R"][ty as usize];
                let form =
                    self.pick(&["(if $B { @ } else { @ })", "(match $I { 0 | 2 => @, _ => @ })", "same(@)"]);
                self.fill(&[&form.replace('@', hole)], context)
            }
            (Int, 5, _) => "((@ + bump(@)) mod 3)".replace('@', &self.place(Int, &context.inner(), true)),
            (Int, 6, _) if !context.timeless => self.fill(&["$R($I)"], context),
            (_, 5..8, _) => self.leaf(ty, context),
            _ => self.compound(ty, context),
        }
    }

    fn leaf(&mut self, ty: Ty, context: &Context) -> String {
        let leaves: &[&str] = match ty {
            Int => &["0", "1", "2", "0", "1", "2", "!n", "K", "odds", "pace"],
            Bool if context.timeless => &["true", "false", "carrying", "keen"],
            Bool => &["true", "flip 2", "flip 3", "move", "pickup", "carrying", "!first", "!second"],
            Formula => &["false", "true", "flip (!n + 1)", "sense Ahead Food", "pickup", "!first"],
            Side => &["Left", "Right", "Side::Left", "hand"],
            Cond => &["Food", "Rock", "Marker 4", "(base.1)"],
            List => &["[0, 1]", "[2, 1, 0]", "KS", "trail"],
            Pair => &["Pair(0, true)", "Pair(1, false)", "base.0"],
            Nest => &["Nest(Pair(2, false), [1, 2])"],
            Tuple => &["(0, true)", "(2, false)", "START"],
            Rule => &["inc", "dab", "same", "down", "RULES[K]"],
            Job | Block => &["Idle", "Job::Guard(1)", "Carry(Pair(1, true), Left)"],
        };
        self.pick(leaves).to_owned()
    }

    fn compound(&mut self, ty: Ty, context: &Context) -> String {
        let forms: &[&str] = match ty {
            Int => &[
                "(($I + $I) mod 3)",
                "(($I - $I * 2 + 1) mod 3)",
                "(-$I / 2 mod 3)",
                "(heading mod 3)",
                "swap($I, $I, $I)",
                "(len($L) mod 3)",
                "($P).count",
                "($T).0",
                "(match $I { ..1 => 2, k if k > $I => k, 0..=K | 2.. => 1, _ => 0 })",
                "(match $J { Idle => 0, Guard(k) | Carry(Pair(k, true), _) => k, Carry(_, _) => $I })",
            ],
            Bool if !context.timeless && self.one_in(3) => &["sense Ahead ($C)", "flip ($I + 1)"],
            Bool => &[
                "(not $B)",
                "($B and $B)",
                "($B or $B)",
                "($I < $I)",
                "($I >= $I)",
                "($P == $P)",
                "($J != $J)",
                "($L == $L)",
                "($T == $T)",
            ],
            Cond => &["Marker ($I)"],
            List => &["[$I, $I]", "[$I; 2]", "[$I; $I + 2]", "($N).items"],
            Pair => &["Pair($I, $B)", "[$P, $P][$I mod 2]"],
            Nest => &["Nest($P, $L)"],
            Tuple => &["($I, $B)"],
            Rule => &["RULES[$I]", "[$R, $R][$I mod 2]", "($I, $R).1"],
            Job => &["Guard($I)", "Carry($P, $S)"],
            _ => &["(if $B { Left } else { Right })"],
        };
        self.fill(forms, context)
    }

    fn block(&mut self, context: &Context) -> String {
        format!("{{ {} }}", self.commands(&mut context.inner(), 2))
    }

    fn commands(&mut self, context: &mut Context, most: u32) -> String {
        (0..=self.below(most)).map(|_| self.command(context)).collect::<Vec<_>>().join("; ")
    }

    fn action(&mut self, context: &Context) -> String {
        self.fill(
            &["turn $S", "mark $I", "unmark $I + 3", "drop", "wait", "wait ($I)", "moven", "pickupn"],
            context,
        )
    }

    fn command(&mut self, context: &mut Context) -> String {
        let ty = self.pick(&VALUES);
        match (
            self.below(if context.room == 0 { 10 } else { 20 }),
            self.choose(&context.names),
            self.choose(&context.callable),
        ) {
            (0..3, Some(name), _) => self.observe(&name),
            (3, ..) if ty == Tuple => {
                let value = self.expr(ty, context);
                context.declare("v0", Int, Mode::Variable);
                context.declare("v1", Bool, Mode::Variable);
                format!("let (v0, v1) = {value}")
            }
            (3 | 4, ..) => {
                let name = format!("v{}", self.below(3));
                let value = self.expr(ty, context);
                context.declare(&name, ty, Mode::Variable);
                format!("let {name} = {value}")
            }
            (5 | 6, ..) => format!("{} = {}", self.place(ty, context, false), self.expr(ty, context)),
            (7, ..) => {
                let place = self.place(Int, context, true);
                let operator = self.pick(&["+=", "-="]);
                format!("{place} {operator} {}; {place} = {place} mod 3", self.expr(Int, context))
            }
            (8, ..) => self.jump(context),
            (10..13, _, Some(function)) => self.call(&function, context),
            (13..16, ..) => self.branch(context),
            (16 | 17, ..) => self.repetition(context),
            (18 | 19, ..) => self.rarity(context),
            _ => self.action(context),
        }
    }

    fn jump(&mut self, context: &Context) -> String {
        let jump = match (self.below(4), self.choose(&context.labels), context.returns) {
            (0 | 1, Some(label), _) => {
                self.pick(&["break", "continue", "break @", "continue @"]).replace('@', &label)
            }
            (0..3, _, Some(Some(ty))) => format!("return {}", self.expr(ty, &context.inner())),
            (0..3, _, Some(None)) => "return".to_owned(),
            (3, ..) if !self.roles.is_empty() && !context.timed && context.room > 0 => {
                format!("become {}", self.next_role(context))
            }
            _ => "# a comment #".to_owned(),
        };
        format!("if {} {{ {jump} }}", self.expr(Bool, &context.inner()))
    }

    fn branch(&mut self, context: &Context) -> String {
        let mut bound = context.clone();
        bound.declare("k", Int, Mode::Variable);
        let form = self.pick(&[
            "if $B @",
            "if $B then @ else if $B @ else @",
            "ifn $B then @",
            "match $I*3+$I { 7 | 0 | 5 => @ 4 | 2 | 9 | 0 => @ 8 | 1 | 3 => @ _ => @ }",
            "move else @",
            "match ($I,$B) { (K,true) => @ (k,_) if $B => % (0..2,_) => @ _ => @ }",
            "match $J { Job::Guard(k) | Carry(Pair(k,_),_) if k == 1 => % Guard(0..=K) => @ _ => @ }",
            "pickupif @ else @",
            "match $C { Marker 1 | Food => @ Marker k => % _ => @ }",
            "match $J { Guard(0) => @, Carry(Pair(k, _), Left) | Guard(k) => %, _ => @ }",
        ]);
        let piece = |piece: &str| match piece {
            "@" | "@," => self.block(context),
            "%" | "%," => self.block(&bound),
            _ => self.fill(&[piece], context),
        };
        form.split(' ').map(piece).collect::<Vec<_>>().join(" ")
    }

    fn repetition(&mut self, context: &Context) -> String {
        let heads = [
            "for i in $I..3",
            "for i in 0..=$I",
            "for i in $L",
            "for (i, _) in [$T, $T]",
            "repeat $I",
            "while $B",
            "while flip 2",
            "loop",
        ];
        let head = self.fill(if context.timed { &heads[..5] } else { &heads }, context);
        let mut inner = context.inner();
        let label = format!("'l{}", context.labels.len());
        inner.labels.push(label.clone());
        if head.starts_with("for") {
            inner.declare("i", Int, Mode::Counter);
        }
        let body = self.commands(&mut inner, 2);
        let end = if head == "loop" { self.fill(&["; if $B { break }"], &inner) } else { String::new() };
        format!("{label}: {head} {{ {body}{end} }}")
    }

    /// The forms that are checked while compiling, and `def`s.
    fn rarity(&mut self, context: &Context) -> String {
        match self.below(14) {
            12 | 13 => self.fill(
                &["for job in plan { match job { Guard(k) => mark k, Carry(_, side) => turn side, Idle => mark $I } }"],
                context,
            ),
            0..3 => self.fill(&["def n = $I"], &context.timeless()),
            3 | 4 => self.fill(&["def second = $F"], context),
            5 => self.pick(&["def first = not flip 4 and move", "def first = false"]).to_owned(),
            6 => self
                .fill(&["assert $I < 3", "assert $I + $I < 4", "def second = $B == $B"], &context.timeless()),
            7 => self.fill(
                &[
                    "let r: 0..3 = $I",
                    "let r: 0..4 = $I; r += $I",
                    "let r = 2 / ($I + $I)",
                    "let r: (0..4, bool) = $T; r.0 += $I",
                    "($L)[$I + 0] == 0 or true",
                ],
                context,
            ),
            _ => {
                let callable = if self.one_in(4) { context.callable.clone() } else { vec![] };
                let timed = Context {
                    timed: true,
                    labels: vec![],
                    returns: None,
                    callable,
                    ..context.without_substitution()
                };
                format!("exactly {} {}", self.pick(&[17, 20, 35]), self.block(&timed))
            }
        }
    }
}
