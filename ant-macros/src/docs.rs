//! The documentation that rustdoc shows for a module, a program and their items.

use std::fmt::Write;

use ant_core::Analysis;
use ant_core::analysis::{DefinitionId, Kind};
use ant_core::markdown::{code_block, escape};

const SECTIONS: [(&str, &[Kind]); 4] = [
    ("Functions", &[Kind::Function]),
    ("Parameters", &[Kind::Param]),
    ("Constants and variables", &[Kind::Const, Kind::Variable, Kind::Def]),
    ("Types", &[Kind::Enum, Kind::Struct, Kind::Type]),
];

/// Returns Markdown that lists each item of the module, with its signature and its documentation.
pub fn of_module(analysis: &Analysis) -> String {
    let mut page = introduction(analysis);
    page += "This is a module of the ant language, for a `use` inside `ant!`.\n";
    let exports = analysis.exports();
    for (title, kinds) in SECTIONS {
        let items: Vec<_> = exports.iter().filter(|(_, id)| kinds.contains(&analysis.kind(*id))).collect();
        if !items.is_empty() {
            page += &format!("\n# {title}\n");
        }
        for &(name, id) in items {
            let signature = code_block(&analysis.signature(id));
            let documentation = escape(&analysis.documentation(id).unwrap_or_default());
            write!(page, "\n## `{name}`\n\n{signature}\n\n{documentation}\n")
                .expect("a string takes any text");
            let variants = if analysis.kind(id) == Kind::Enum { analysis.members(id) } else { Vec::new() };
            for (name, variant) in variants {
                if let Some(documentation) = analysis.documentation(variant) {
                    page += &format!("\n- `{name}`: {}\n", escape(&documentation.replace('\n', " ")));
                }
            }
        }
    }
    page
}

/// Returns the Markdown for the Rust module of a program. `left_out` has the declarations that are not in it.
pub fn of_program(analysis: &Analysis, left_out: &[DefinitionId]) -> String {
    let mut page = introduction(analysis);
    page += "This is a program of the ant language, with its `BRAIN` and its `Params`.\n";
    if !left_out.is_empty() {
        let names: Vec<_> = left_out.iter().map(|&id| analysis.definition(id).name.as_str()).collect();
        page += &format!(
            "\nRust has no type for these declarations, or they are too large: `{}`.\n",
            names.join("`, `")
        );
    }
    page
}

/// Returns the Markdown for the Rust item that a declaration becomes: its `///` lines, and then its signature, which
/// has the ranges and the default that the Rust item does not show.
pub fn of_declaration(analysis: &Analysis, id: DefinitionId) -> String {
    let signature = code_block(&analysis.signature(id));
    match analysis.documentation(id) {
        Some(documentation) => format!("{}\n\n{signature}", escape(&documentation)),
        None => signature,
    }
}

/// Returns the paragraphs of the `//!` lines. The empty line before them ends the paragraph of the user's `///` lines.
fn introduction(analysis: &Analysis) -> String {
    match analysis.file_documentation(0) {
        Some(introduction) => format!("\n{}\n\n", escape(&introduction)),
        None => "\n".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use ant_core::{Options, Source, analyse};

    use super::*;

    #[test]
    fn variants_are_listed_with_their_documentation() {
        let page = of_module(&analyse(
            Source::new("", "enum Role {\n/// Looks.\nScout, Idle }"),
            &Options::default(),
        ));
        assert!(page.ends_with("- `Scout`: Looks.\n"), "{page}");
    }

    #[test]
    fn only_exported_items_are_listed() {
        let module = "fun helper() { drop } pub fun go() { helper() }";
        let page = of_module(&analyse(Source::new("", module), &Options::default()));
        assert!(page.contains("## `go`") && !page.contains("helper"), "{page}");
    }

    #[test]
    fn each_item_has_its_signature_and_documentation_as_text() {
        let module = "use std::walk;\n/// Runs [body] <b>\n/// ```\n/// go(1)\n/// ```\nfun go(n) { mark n }";
        let page = of_module(&analyse(Source::new("", module), &Options::default()));
        let expected = "# Functions\n\n## `go`\n\n```ant\nfun go(n: int)\n```\n\n\
                        Runs \\[body\\] \\<b\\>\n```ant\ngo(1)\n```\n";
        assert!(page.ends_with(expected), "{page}");
    }
}
