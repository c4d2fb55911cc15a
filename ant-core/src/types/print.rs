//! Types, printed for a person.

use super::Types;
use crate::data::{Base, Type};
use crate::names::{Function, Names, Storage, VariableId};
use crate::syntax::parser::MAX_NESTING;

/// A type as a program would spell it. Open types are `T`, `U` and so on, in the order of `open`.
pub(super) fn show(ty: Type, names: &Names, open: &mut Vec<usize>) -> String {
    let base = match ty.base {
        Base::Int => "int".to_owned(),
        Base::Nothing => "block".to_owned(),
        Base::Error => "_".to_owned(),
        Base::Data(id) => names.data.types[id].name.clone(),
        Base::Variable(id) => {
            if !open.contains(&id) {
                open.push(id);
            }
            let index = open.iter().position(|&it| it == id).unwrap_or_default();
            ["T", "U", "V", "W"].get(index).map_or_else(|| format!("T{index}"), |it| it.to_string())
        }
    };
    let depth = (ty.lists as usize).min(MAX_NESTING);
    format!("{}{base}{}", "[".repeat(depth), "]".repeat(depth))
}

/// A line for each `param`, then for each function and variable in the order of the text.
pub fn declarations(types: &Types, names: &Names) -> String {
    let functions = names.functions.iter().zip(&types.results);
    let mut lines: Vec<_> =
        functions.map(|(it, &result)| (it.span, signature(it, result, types, names))).collect();
    for (id, it) in names.variables.iter().enumerate() {
        let keyword = match it.storage {
            Storage::Def => "def",
            Storage::TopLevel => "let",
            Storage::Local => "    let",
            _ => continue,
        };
        lines.push((it.span, format!("{keyword} {}", variable(id, types, names, &mut Vec::new()))));
    }
    lines.sort();
    let params =
        names.params.iter().map(|it| format!("param {}: int = {} in {:?}\n", it.name, it.value, it.range));
    params.chain(lines.into_iter().map(|(_, line)| line + "\n")).collect()
}

fn signature(function: &Function, result: Type, types: &Types, names: &Names) -> String {
    let open = &mut Vec::new();
    let arguments: Vec<_> = function.arguments.iter().map(|&id| variable(id, types, names, open)).collect();
    let head = format!("fun {}({})", function.syntax.name.text, arguments.join(", "));
    if result == Type::NOTHING { head } else { format!("{head} -> {}", show(result, names, open)) }
}

fn variable(id: VariableId, types: &Types, names: &Names, open: &mut Vec<usize>) -> String {
    let it = &names.variables[id];
    let bounds = it.bounds().map_or(String::new(), |(least, most)| format!(" in {least}..={most}"));
    let ty = show(types.variables[id], names, open);
    match it.storage {
        Storage::ByName => format!("[{}]: {ty}{bounds}", it.name),
        _ => format!("{}: {ty}{bounds}", it.name),
    }
}
