//! The page that rustdoc shows for a module.

use std::fmt::Write;

use ant_core::Analysis;
use ant_core::analysis::Kind;
use ant_core::markdown::{code_block, escape};

const SECTIONS: [(&str, &[Kind]); 4] = [
    ("Functions", &[Kind::Function]),
    ("Parameters", &[Kind::Param]),
    ("Constants and variables", &[Kind::Const, Kind::Variable, Kind::Def]),
    ("Types", &[Kind::Enum, Kind::Struct, Kind::Type]),
];

/// Returns Markdown that lists each item of the module, with its signature and its documentation.
pub fn of_module(analysis: &Analysis) -> String {
    let mut page = String::from("\n");
    if let Some(introduction) = analysis.file_documentation(0) {
        page += &format!("{}\n\n", escape(&introduction));
    }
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
