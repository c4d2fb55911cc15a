//! When a program is past a limit: which variables, calls or recursion make it so large.

use super::cfg::{Cfg, FrameId, Label};
use super::explore::{Exhausted, Explored};
use crate::base::wording::thousands;
use crate::base::{Budget, Code, Diagnostic, Map, PrimaryMap, Set, Span, Spent, filled};

const SHOWN: usize = 4;
/// States sampled to count the values of variables. More would only take longer.
const SAMPLED_VALUES: usize = 1_000_000;
/// Recursion this deep is taken to be the cause.
const DEEP: usize = 12;

const REMEMBER_LESS: &str = "each combination of remembered values is a state: keep counters small with `mod`, \
                             let `flip` end a long wait, or share code through `become`";

/// The error, if the search hit a limit.
pub fn exhausted(explored: &Explored, budget: &Budget) -> Option<Diagnostic> {
    let (cfg, limits) = (&explored.cfg, budget.limits());
    let headline = match explored.graph.exhausted.as_ref()? {
        Exhausted::States => {
            format!("this program has more than {} states before merging", thousands(limits.explored_states))
        }
        Exhausted::Budget(Spent::Memory) => "this program takes too much memory to explore".to_owned(),
        Exhausted::Budget(_) => "this program takes too long to explore".to_owned(),
        Exhausted::FreeSteps(node, slots) => {
            let steps = thousands(limits.free_steps);
            let mut error = Diagnostic::error(
                Code::Limit,
                cfg.nodes[*node].span,
                format!("this takes more than {steps} steps with no instruction"),
            );
            for label in slots.iter().filter_map(|&slot| cfg.label(slot)).take(SHOWN) {
                error = error.label(label.span, format!("`{}` keeps changing", label.name));
            }
            return Some(error.help(
                "the compiler runs everything between two instructions, so a loop there must end or repeat",
            ));
        }
    };
    Some(too_many_states(headline, explored))
}

/// `headline`, with what costs the most states.
pub fn too_many_states(headline: String, explored: &Explored) -> Diagnostic {
    let Explored { cfg, graph, .. } = explored;
    let mut by_frame = filled(cfg.frames.len(), 0);
    graph.states.iter().for_each(|state| by_frame[cfg.nodes[state.node].frame] += 1);
    let variables = variables(explored);
    let mut causes = Vec::from_iter(recursion(cfg, &by_frame));
    causes.extend(
        variables.iter().take(SHOWN).map(|(count, label)| {
            (label.span, format!("`{}` takes {} values", label.name, thousands(*count)))
        }),
    );
    causes.extend(calls(cfg, by_frame, "states"));
    // The budget can run out before the first state.
    if graph.states.is_empty() {
        causes = calls(cfg, nodes_by_frame(cfg), "steps");
    }
    let mut error = with_causes(Code::TooManyStates, headline, causes);
    if variables.len() > SHOWN {
        error.notes.push(format!("{} more variables take several values each", variables.len() - SHOWN));
    }
    error.help(REMEMBER_LESS)
}

/// The error for a program whose calls, once expanded, are too much to hold or to analyse.
pub fn too_much_code(cfg: &Cfg) -> Diagnostic {
    let by_frame = nodes_by_frame(cfg);
    let mut causes = Vec::from_iter(recursion(cfg, &by_frame));
    causes.extend(calls(cfg, by_frame, "steps"));
    if causes.is_empty() {
        let error = Diagnostic::error(Code::Limit, Span::default(), "this program is too long to compile");
        return error.help("write what repeats as a loop, and keep fewer variables alive at once");
    }
    with_causes(Code::Limit, "this program is too large once its calls are expanded".to_owned(), causes)
        .help("each call is a copy of the function, unless it is a `become` or a recursive last call")
}

fn nodes_by_frame(cfg: &Cfg) -> PrimaryMap<FrameId, usize> {
    let mut by_frame = filled(cfg.frames.len(), 0);
    cfg.nodes.values().for_each(|node| by_frame[node.frame] += 1);
    by_frame
}

/// The first cause is the chief one, which the message names and underlines.
fn with_causes(code: Code, headline: String, causes: Vec<(Span, String)>) -> Diagnostic {
    let mut causes = causes.into_iter();
    let error = match causes.next() {
        Some((span, chief)) => Diagnostic::error(code, span, format!("{headline}: {chief}")),
        None => Diagnostic::error(code, Span::default(), headline),
    };
    causes.fold(error, |error, (span, cause)| error.label(span, cause))
}

/// The variables that take several values, with how many, the costliest first.
///
/// A variable with `n` values is taken to cause all but one in `n` of the states in which it is live. So
/// `heading`, with six values everywhere, comes before a long `wait` in one place.
fn variables(Explored { cfg, liveness, graph }: &Explored) -> Vec<(usize, &Label)> {
    let stride = graph.identities.size() / SAMPLED_VALUES + 1;
    let states = (0..graph.states.len()).rev().step_by(stride);
    let (mut by_slot, mut seen) = (filled(cfg.slots.len(), (0, 0)), Set::default());
    for (slot, value) in states.flat_map(|state| graph.values(state, liveness)) {
        let (values, live) = &mut by_slot[slot];
        (*values, *live) = (*values + usize::from(seen.insert((slot, value))), *live + 1);
    }
    let mut by_label = Map::default();
    for (slot, &(values, live)) in by_slot.iter().filter(|(_, (values, _))| *values > 1) {
        if let Some(label) = cfg.label(slot) {
            let (most, cost) = by_label.entry(label).or_insert((0, 0));
            (*most, *cost) = (values.max(*most), *cost + live - live / values);
        }
    }
    let mut ranked = by_label.into_iter().collect::<Vec<_>>();
    ranked.sort_by_key(|&(label, _)| label);
    // A `for` has a hidden counter beside its variable.
    ranked.dedup_by_key(|(label, (values, _))| (*values, label.span));
    ranked.sort_by_key(|(_, (_, cost))| std::cmp::Reverse(*cost));
    ranked.into_iter().map(|(label, (values, _))| (values, label)).collect()
}

/// The calls that hold the most, given how much each frame holds itself.
fn calls(cfg: &Cfg, mut by_frame: PrimaryMap<FrameId, usize>, unit: &str) -> Vec<(Span, String)> {
    let mut by_site = Map::default();
    // A frame is made after its caller.
    for (id, frame) in cfg.frames.iter().rev() {
        let Some(function) = frame.function else { continue };
        let held = by_frame[id];
        by_frame[frame.caller] += held;
        if frame.recursion == 0 && by_frame[id] > 0 {
            let (total, copies) =
                by_site.entry((frame.site, &cfg.functions[function].name)).or_insert((0, 0));
            (*total, *copies) = (*total + by_frame[id], *copies + 1);
        }
    }
    let mut ranked = by_site.into_iter().collect::<Vec<_>>();
    ranked.sort_by_key(|&(site, (total, _))| (std::cmp::Reverse(total), site));
    let describe = |((site, name), (total, copies)): ((Span, &String), (usize, usize))| {
        let copies = if copies > 1 { format!(", in {} copies", thousands(copies)) } else { String::new() };
        (site, format!("this call of `{name}` holds {} {unit}{copies}", thousands(total)))
    };
    ranked.into_iter().take(SHOWN).map(describe).collect()
}

fn recursion(cfg: &Cfg, by_frame: &PrimaryMap<FrameId, usize>) -> Option<(Span, String)> {
    let used =
        cfg.frames.values().zip(by_frame.values()).filter(|(_, count)| **count > 0).map(|(frame, _)| frame);
    // The first frame at the greatest depth is the recursive call itself, and not a helper under it.
    let depth = used.map(|frame| frame.recursion).max().filter(|&depth| depth >= DEEP)?;
    let frame = cfg.frames.values().find(|frame| frame.recursion == depth)?;
    let name = &cfg.functions[frame.function?].name;
    Some((frame.site, format!("the recursion of `{name}` goes {} calls deep", thousands(depth))))
}
