//! Builds the errors for a program that exceeds a limit, and names the variables, calls or recursion that make it
//! large.

use super::cfg::{Cfg, FrameId, SlotName};
use super::explore::{Explored, LimitExceeded};
use crate::base::wording::thousands;
use crate::base::{Budget, Code, Diagnostic, Map, PrimaryMap, Set, Span, StopReason, filled};

/// The most variables, and the most calls, that one error lists.
const MAX_CAUSES_SHOWN: usize = 4;
/// About how many stored values are sampled to count the distinct values of each variable. More would only take
/// longer.
const SAMPLED_VALUES: usize = 1_000_000;
/// Recursion at least this deep is reported as the main cause.
const DEEP_RECURSION: usize = 12;

const REMEMBER_LESS: &str = "each combination of remembered values is a state: keep counters small with `mod`, \
                             let `flip` end a long wait, or share code through `become`";

/// Returns the error for the limit that stopped the exploration, if one did.
pub fn limit_exceeded(explored: &Explored, budget: &Budget) -> Option<Diagnostic> {
    let cfg = &explored.cfg;
    let limits = budget.limits();
    let headline = match explored.graph.limit_exceeded.as_ref()? {
        LimitExceeded::States => {
            format!("this program has more than {} states before merging", thousands(limits.explored_states))
        }
        LimitExceeded::Budget(StopReason::Memory) => {
            "this program takes too much memory to explore".to_owned()
        }
        LimitExceeded::Budget(_) => "this program takes too long to explore".to_owned(),
        LimitExceeded::StepsWithoutInstruction(node, slots) => {
            let steps = thousands(limits.free_steps);
            let mut error = Diagnostic::error(
                Code::Limit,
                cfg.nodes[*node].span,
                format!("this takes more than {steps} steps with no instruction"),
            );
            for slot_name in slots.iter().filter_map(|&slot| cfg.slot_name(slot)).take(MAX_CAUSES_SHOWN) {
                error = error.label(slot_name.span, format!("`{}` keeps changing", slot_name.name));
            }
            return Some(error.help(
                "the compiler runs everything between two instructions, so a loop there must end or repeat",
            ));
        }
    };
    Some(too_many_states(headline, explored))
}

/// Returns an error that starts with `headline`, and lists the recursion, variables and calls that cost the most
/// states.
pub fn too_many_states(headline: String, explored: &Explored) -> Diagnostic {
    let Explored { cfg, graph, .. } = explored;
    let mut by_frame = filled(cfg.frames.len(), 0);
    for state in &graph.states {
        by_frame[cfg.nodes[state.node].frame] += 1;
    }
    let variables = costliest_variables(explored);
    let mut causes = Vec::new();
    if let Some(cause) = deepest_recursion(cfg, &by_frame) {
        causes.push(cause);
    }
    for (count, slot_name) in variables.iter().take(MAX_CAUSES_SHOWN) {
        causes.push((slot_name.span, format!("`{}` takes {} values", slot_name.name, thousands(*count))));
    }
    causes.extend(largest_calls(cfg, by_frame, "states"));
    // The budget can run out before the first state.
    if graph.states.is_empty() {
        causes = largest_calls(cfg, nodes_by_frame(cfg), "steps");
    }
    let mut error = with_causes(Code::TooManyStates, headline, causes);
    if variables.len() > MAX_CAUSES_SHOWN {
        let hidden = variables.len() - MAX_CAUSES_SHOWN;
        error.notes.push(format!("{hidden} more variables take several values each"));
    }
    error.help(REMEMBER_LESS)
}

/// Returns the error for a program that is too large to store or to analyse once its calls are inlined.
pub fn too_much_code(cfg: &Cfg) -> Diagnostic {
    let by_frame = nodes_by_frame(cfg);
    let mut causes = Vec::new();
    if let Some(cause) = deepest_recursion(cfg, &by_frame) {
        causes.push(cause);
    }
    causes.extend(largest_calls(cfg, by_frame, "steps"));
    if causes.is_empty() {
        let error = Diagnostic::error(Code::Limit, Span::default(), "this program is too long to compile");
        return error.help("write what repeats as a loop, and keep fewer variables alive at once");
    }
    with_causes(Code::Limit, "this program is too large once its calls are expanded".to_owned(), causes)
        .help("each call is a copy of the function, unless it is a `become` or a recursive last call")
}

fn nodes_by_frame(cfg: &Cfg) -> PrimaryMap<FrameId, usize> {
    let mut by_frame = filled(cfg.frames.len(), 0);
    for node in cfg.nodes.values() {
        by_frame[node.frame] += 1;
    }
    by_frame
}

/// Returns an error whose message and span name the first of `causes`. The other causes become labels.
fn with_causes(code: Code, headline: String, causes: Vec<(Span, String)>) -> Diagnostic {
    let mut causes = causes.into_iter();
    let error = match causes.next() {
        Some((span, main_cause)) => Diagnostic::error(code, span, format!("{headline}: {main_cause}")),
        None => Diagnostic::error(code, Span::default(), headline),
    };
    causes.fold(error, |error, (span, cause)| error.label(span, cause))
}

/// How one slot or one variable contributes to the number of states.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// The number of distinct values.
    values: usize,
    /// For a slot, the sampled states in which it is live. For a variable, the states that it is estimated to cause.
    states: usize,
}

/// Returns the variables that take several values, each with its number of values, the costliest first.
///
/// A variable with `n` values is estimated to cause all but one in `n` of the states in which it is live. So
/// `heading`, with six values everywhere, comes before a long `wait` in one place.
fn costliest_variables(Explored { cfg, liveness, graph }: &Explored) -> Vec<(usize, &SlotName)> {
    let stride = graph.keys.size() / SAMPLED_VALUES + 1;
    let states = (0..graph.states.len()).rev().step_by(stride);
    let mut by_slot = filled(cfg.slots.len(), Usage::default());
    let mut seen = Set::default();
    for (slot, value) in states.flat_map(|state| graph.values(state, liveness)) {
        by_slot[slot].values += usize::from(seen.insert((slot, value)));
        by_slot[slot].states += 1;
    }
    // A variable has one slot in each inlined copy of its function.
    let mut by_name: Map<&SlotName, Usage> = Map::default();
    for (slot, usage) in by_slot.iter() {
        if usage.values > 1
            && let Some(slot_name) = cfg.slot_name(slot)
        {
            let total = by_name.entry(slot_name).or_default();
            total.values = total.values.max(usage.values);
            total.states += usage.states - usage.states / usage.values;
        }
    }
    let mut ranked: Vec<_> = by_name.into_iter().collect();
    ranked.sort_by_key(|&(slot_name, _)| slot_name);
    // A `for` has a hidden counter with the same span as its variable, and only one of the two is listed.
    ranked.dedup_by_key(|(slot_name, usage)| (usage.values, slot_name.span));
    ranked.sort_by_key(|(_, usage)| std::cmp::Reverse(usage.states));
    ranked.into_iter().map(|(slot_name, usage)| (usage.values, slot_name)).collect()
}

/// Describes the largest calls. `by_frame` counts the states or nodes of each frame without its callees, and `unit`
/// is the message's word for them.
fn largest_calls(cfg: &Cfg, mut by_frame: PrimaryMap<FrameId, usize>, unit: &str) -> Vec<(Span, String)> {
    let mut by_site = Map::default();
    // A frame is created after its caller, so in reverse order each frame's total is complete before it is added to
    // its caller's.
    for (id, frame) in cfg.frames.iter().rev() {
        let Some(function) = frame.function else { continue };
        let size = by_frame[id];
        by_frame[frame.caller] += size;
        if frame.recursion == 0 && by_frame[id] > 0 {
            let (total, copies) =
                by_site.entry((frame.site, &cfg.functions[function].name)).or_insert((0, 0));
            *total += by_frame[id];
            *copies += 1;
        }
    }
    let mut ranked: Vec<_> = by_site.into_iter().collect();
    ranked.sort_by_key(|&(site, (total, _))| (std::cmp::Reverse(total), site));
    let describe = |((site, name), (total, copies)): ((Span, &String), (usize, usize))| {
        let copies = if copies > 1 { format!(", in {} copies", thousands(copies)) } else { String::new() };
        (site, format!("this call of `{name}` holds {} {unit}{copies}", thousands(total)))
    };
    ranked.into_iter().take(MAX_CAUSES_SHOWN).map(describe).collect()
}

/// Describes the deepest recursion among the frames that `by_frame` counts, if it is deep enough to be the cause.
fn deepest_recursion(cfg: &Cfg, by_frame: &PrimaryMap<FrameId, usize>) -> Option<(Span, String)> {
    let used =
        cfg.frames.values().zip(by_frame.values()).filter(|(_, count)| **count > 0).map(|(frame, _)| frame);
    // The first frame at the greatest depth is the recursive call itself, and not a helper under it.
    let depth = used.map(|frame| frame.recursion).max().filter(|&depth| depth >= DEEP_RECURSION)?;
    let frame = cfg.frames.values().find(|frame| frame.recursion == depth)?;
    let name = &cfg.functions[frame.function?].name;
    Some((frame.site, format!("the recursion of `{name}` goes {} calls deep", thousands(depth))))
}
