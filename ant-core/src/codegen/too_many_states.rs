//! Builds the error for a program with too many states. It leads with the one place that costs the most.

use super::command_index::CommandIndex;
use super::costs::{CallCost, ReadCost, VariableCost, call_costs, variable_costs};
use super::explore::Explored;
use super::limits::{deepest_recursion, too_much_code};
use crate::analysis::Analysis;
use crate::base::wording::{counted, thousands};
use crate::base::{Budget, Code, Diagnostic, Map, Span, filled};
use crate::brain::StateId;
use crate::syntax::ast::{Command, CommandKind, ExprKind};

/// Of an exploration that was stopped, only the first states are analysed, with about this many values in all. More
/// would only take longer.
const ANALYSED_VALUES: usize = 1_000_000;
/// The most reads of a variable that the error lists.
const MAX_READS_SHOWN: usize = 3;
/// A variable with more values than this is advised to have fewer.
const MANY_VALUES: usize = 16;
/// One `flip` with longer odds than this is too inexact to advise.
const LONGEST_FLIP: usize = 1_000;

/// A program with too many states.
pub struct Oversized<'a> {
    pub analysis: &'a Analysis,
    pub explored: &'a Explored,
    /// The state that each state is merged into, and the number of merged states. `None` if the exploration was
    /// stopped, so that nothing could be merged.
    pub merged: Option<(&'a [Option<StateId>], usize)>,
    /// Returns the number of states that the program has without the command at a span, if it then compiles.
    pub count_without: &'a dyn Fn(Span) -> Option<usize>,
}

/// What the error blames.
#[derive(Clone, Copy)]
enum Cause<'a> {
    Read(&'a VariableCost, &'a ReadCost),
    Variable(&'a VariableCost),
    Call(&'a CallCost),
}

impl Cause<'_> {
    fn states(self) -> usize {
        match self {
            Cause::Read(_, read) => read.states,
            Cause::Variable(variable) => variable.states,
            Cause::Call(call) => call.states,
        }
    }
}

impl Oversized<'_> {
    /// Returns an error that starts with `headline`. The search for its cause is charged to `budget`.
    pub fn error(&self, headline: &str, budget: &Budget) -> Diagnostic {
        let Explored { cfg, graph, .. } = self.explored;
        let error =
            |span, cause: &str| Diagnostic::error(Code::TooManyStates, span, format!("{headline}: {cause}"));
        // The budget can run out before the first state.
        if graph.states.is_empty() {
            return too_much_code(cfg);
        }
        let mut by_frame = filled(cfg.frames.len(), 0);
        for state in &graph.states {
            by_frame[cfg.nodes[state.node].frame] += 1;
        }
        if let Some((span, cause)) = deepest_recursion(cfg, &by_frame) {
            return error(span, &cause)
                .help("each recursive call is a copy of the function, unless it is the last thing that the function does");
        }

        let analysed =
            graph.states.len().min(graph.states.len() * ANALYSED_VALUES / graph.keys.size().max(1));
        let unmerged: Vec<_> = (0..analysed as StateId).map(Some).collect();
        let (merged, total) = self.merged.unwrap_or((&unmerged, analysed));
        let variables = variable_costs(self.analysis, self.explored, merged, budget).unwrap_or_default();
        let calls = call_costs(self.analysis, self.explored, merged, budget).unwrap_or_default();
        // A stopped exploration does not tell how many states must go, so a cause must explain half of them.
        let excess = if self.merged.is_some() { total - self.analysis.max_states } else { total / 2 };
        let error = match main_cause(&variables, &calls, excess) {
            Some(Cause::Read(variable, read)) => {
                let mut error = error(read.span, &self.describe_read(variable, read));
                if let Some(declaration) = variable.span {
                    error = error.label(declaration, self.describe_values(variable));
                }
                error.help(advice(variable))
            }
            Some(Cause::Variable(variable)) => {
                let mut reads: Vec<_> = variable.reads.iter().collect();
                reads.sort_by_key(|read| std::cmp::Reverse(read.live_in));
                let span = variable.span.or(reads.first().map(|read| read.span)).unwrap_or_default();
                let mut error = error(span, &self.describe_variable(variable));
                for read in reads.into_iter().take(MAX_READS_SHOWN).filter(|read| read.span != span) {
                    error = error.label(read.span, self.describe_live_range(read));
                }
                // A loop costs nearly all the states inside it, but one read may be far easier to give up.
                if variable.is_counter
                    && let Some((other, read)) = costliest_read(&variables)
                    && read.states >= excess
                {
                    let label = format!("removing this read of `{}` may be enough", other.name);
                    error = error.label(read.span, label);
                }
                error.help(advice(variable))
            }
            Some(Cause::Call(call)) => error(call.span, &self.describe_call(call)).help(format!(
                "each call is a copy of `{}`: call it in fewer places, or enter it with `become` if it need not return",
                call.function
            )),
            None => Diagnostic::error(Code::TooManyStates, Span::default(), headline)
                .help("no one variable or call stands out, so write what repeats as a loop"),
        };
        match self.merged {
            Some(_) => error.note("`antsc states` lists what each variable and call costs"),
            None if variables.len() > 1 => error
                .note(format!("the ants also remember {}", counted(variables.len() - 1, "other variable"))),
            None => error,
        }
    }

    /// Says what removing a read saves. The program is compiled without it, if its command can simply be removed.
    fn describe_read(&self, variable: &VariableCost, read: &ReadCost) -> String {
        let name = &variable.name;
        let command = CommandIndex::new(self.analysis).innermost_around(read.command);
        let command = command.filter(|command| can_be_removed(command));
        let without =
            command.and_then(|command| Some((self.name_of(command), (self.count_without)(command.span)?)));
        match (without, self.merged) {
            (Some((command, rest)), Some((_, total))) if rest < total => {
                format!("removing {command}, which reads `{name}`, saves {}", thousands(total - rest))
            }
            (Some((command, rest)), None) => {
                format!(
                    "without {command}, which reads `{name}`, it has {}",
                    counted(thousands(rest), "state")
                )
            }
            (_, Some(_)) => {
                format!("remembering `{name}` for this read costs about {}", thousands(read.states))
            }
            (None, None) => format!("most of its states remember `{name}` for this read"),
        }
    }

    /// Returns the words for a command in a message, such as "this call of `face`".
    fn name_of(&self, command: &Command) -> String {
        match &command.kind {
            CommandKind::Run(expr) => match &expr.kind {
                ExprKind::Call(call) => format!("this call of `{}`", call.callee),
                _ => "this command".to_owned(),
            },
            CommandKind::Assign(..) => "this assignment".to_owned(),
            _ => {
                let text = self.analysis.sources().text(command.span);
                match text.split(|letter: char| !letter.is_alphabetic()).next() {
                    None | Some("") => "this loop".to_owned(),
                    Some(keyword) => format!("this `{keyword}`"),
                }
            }
        }
    }

    fn describe_values(&self, variable: &VariableCost) -> String {
        let at_least = if self.merged.is_some() { "" } else { "at least " };
        format!("`{}` takes {at_least}{} values", variable.name, thousands(variable.values))
    }

    fn describe_variable(&self, variable: &VariableCost) -> String {
        match self.merged {
            Some(_) => {
                format!("{}, which cost {}", self.describe_values(variable), thousands(variable.states))
            }
            None => self.describe_values(variable),
        }
    }

    fn describe_live_range(&self, read: &ReadCost) -> String {
        match self.merged {
            Some(_) => format!("{} remember it for this read", counted(thousands(read.live_in), "state")),
            None => "it is remembered for this read".to_owned(),
        }
    }

    fn describe_call(&self, call: &CallCost) -> String {
        let size =
            if self.merged.is_some() { thousands(call.states) } else { "many of its states".to_owned() };
        format!("this call of `{}` holds {size}", call.function)
    }
}

/// Chooses what to blame for `excess` states too many.
///
/// One place comes first: a read or a loop. A whole variable is blamed only if it costs far more, because several reads
/// keep it live. A call is blamed only if forgetting a value would not be enough.
fn main_cause<'a>(variables: &'a [VariableCost], calls: &'a [CallCost], excess: usize) -> Option<Cause<'a>> {
    let place_of = |variable: &'a VariableCost| match variable.reads.first() {
        Some(read) => Cause::Read(variable, read),
        None => Cause::Variable(variable),
    };
    let place = variables.iter().rev().map(place_of).max_by_key(|cause| cause.states());
    let variable = variables.first().map(Cause::Variable);
    let enough = excess.min(variable.map_or(0, Cause::states).div_ceil(2));
    let remembered = place.filter(|place| place.states() >= enough).or(variable);

    // The only call of a function is not what makes that function large.
    let mut copies = Map::<&str, usize>::default();
    for call in calls {
        *copies.entry(&call.function).or_default() += call.copies;
    }
    let copied = calls.iter().find(|call| copies[&*call.function] > 1).map(Cause::Call);
    match (remembered, copied) {
        (Some(remembered), Some(copied)) if remembered.states() < excess.min(copied.states()) => Some(copied),
        _ => remembered.or(copied),
    }
}

fn costliest_read(variables: &[VariableCost]) -> Option<(&VariableCost, &ReadCost)> {
    let reads = variables.iter().filter_map(|variable| Some((variable, variable.reads.first()?)));
    reads.max_by_key(|(_, read)| read.states)
}

/// Returns whether the rest of the program stays valid without a command: it declares nothing, and it always lets the
/// ant go on to the next command.
fn can_be_removed(command: &Command) -> bool {
    use CommandKind::*;
    let changes_flow = |command: &Command| match &command.kind {
        Loop(repeated) => repeated.is_endless(),
        kind => matches!(kind, Return(_) | Become(_) | Break(_) | Continue(_) | Assert(_)),
    };
    let mut is_needed = changes_flow(command) || matches!(command.kind, Let(_) | Def(..));
    for block in command.inner_blocks() {
        block.walk(&mut |inner| is_needed |= changes_flow(inner));
    }
    !is_needed
}

/// Returns the advice that fits a costly variable.
fn advice(variable: &VariableCost) -> String {
    let name = &variable.name;
    match name.as_str() {
        "heading" if variable.span.is_none() => {
            "all the code that leads here is copied for each direction: turn by a fixed amount, or find the way by markers".into()
        }
        "carrying" if variable.span.is_none() => {
            "`sense Here FriendWithFood` tells the same in one round, and needs no memory".into()
        }
        "wait count" | "exactly count" if variable.values > LONGEST_FLIP => {
            "each round of a wait is a state, but `while not (flip 100 and flip N) {}` waits about 100 times N rounds in two".into()
        }
        "wait count" | "exactly count" => {
            "each round of a wait is a state, but `while not flip N {}` waits about N rounds in one".into()
        }
        _ if variable.is_counter && variable.values > LONGEST_FLIP => {
            "each pass of the loop is a copy of its body, but `while not (flip 100 and flip N) { ... }` makes about 100 times N passes with one copy".into()
        }
        _ if variable.is_counter => {
            "each pass of the loop is a copy of its body, but `while not flip N { ... }` runs one copy about N times".into()
        }
        _ if variable.values > MANY_VALUES => {
            format!("each value of `{name}` is a copy of the code: keep it small with `mod`, or let `flip` end a long count")
        }
        _ => format!(
            "all the code that remembers `{name}` is copied for each value: set it later, or keep it in a marker"
        ),
    }
}
