//! Builds the errors for a program that exceeds a limit on the compiler's work, and names the calls or the recursion
//! that make it large.

use super::cfg::{Cfg, FrameId, NodeId, Slot};
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Limits, Map, PrimaryMap, Span, filled};

/// The most variables, and the most calls, that one error lists.
const MAX_CAUSES_SHOWN: usize = 4;
/// Recursion at least this deep is reported as the main cause.
const DEEP_RECURSION: usize = 12;

/// Returns the error for the loop at `node`, which runs too long with no instruction while `slots` keep changing.
pub fn too_many_steps(cfg: &Cfg, node: NodeId, slots: &[Slot], limits: Limits) -> Diagnostic {
    let message = format!("this takes more than {} steps with no instruction", thousands(limits.free_steps));
    let mut error = Diagnostic::error(Code::Limit, cfg.nodes[node].span, message);
    for slot_name in slots.iter().filter_map(|&slot| cfg.slot_name(slot)).take(MAX_CAUSES_SHOWN) {
        error = error.label(slot_name.span, format!("`{}` keeps changing", slot_name.name));
    }
    error.help("the compiler runs everything between two instructions, so a loop there must end or repeat")
}

/// Returns the error for a program that is too large to store or to analyse once its calls are inlined.
pub fn too_much_code(cfg: &Cfg) -> Diagnostic {
    let by_frame = nodes_by_frame(cfg);
    let mut causes = Vec::new();
    if let Some(cause) = deepest_recursion(cfg, &by_frame) {
        causes.push(cause);
    }
    causes.extend(largest_calls(cfg, by_frame));
    let mut causes = causes.into_iter();
    let Some((span, main_cause)) = causes.next() else {
        let error = Diagnostic::error(Code::Limit, Span::default(), "this program is too long to compile");
        return error.help("write what repeats as a loop, and keep fewer variables alive at once");
    };
    let message = format!("this program is too large once its calls are expanded: {main_cause}");
    causes
        .fold(Diagnostic::error(Code::Limit, span, message), |error, (span, cause)| error.label(span, cause))
        .help("each call is a copy of the function, unless it is a `become` or a recursive last call")
}

fn nodes_by_frame(cfg: &Cfg) -> PrimaryMap<FrameId, usize> {
    let mut by_frame = filled(cfg.frames.len(), 0);
    for node in cfg.nodes.values() {
        by_frame[node.frame] += 1;
    }
    by_frame
}

/// Describes the largest calls. `by_frame` counts the nodes of each frame without its callees.
fn largest_calls(cfg: &Cfg, mut by_frame: PrimaryMap<FrameId, usize>) -> Vec<(Span, String)> {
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
        (site, format!("this call of `{name}` holds {} steps{copies}", thousands(total)))
    };
    ranked.into_iter().take(MAX_CAUSES_SHOWN).map(describe).collect()
}

/// Describes the deepest recursion among the frames that `by_frame` counts, if it is deep enough to be the cause.
pub fn deepest_recursion(cfg: &Cfg, by_frame: &PrimaryMap<FrameId, usize>) -> Option<(Span, String)> {
    let used =
        cfg.frames.values().zip(by_frame.values()).filter(|(_, count)| **count > 0).map(|(frame, _)| frame);
    // The first frame at the greatest depth is the recursive call itself, and not a helper under it.
    let depth = used.map(|frame| frame.recursion).max().filter(|&depth| depth >= DEEP_RECURSION)?;
    let frame = cfg.frames.values().find(|frame| frame.recursion == depth)?;
    let name = &cfg.functions[frame.function?].name;
    Some((frame.site, format!("the recursion of `{name}` goes {} calls deep", thousands(depth))))
}
