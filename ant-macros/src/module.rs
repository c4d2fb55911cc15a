//! `ant_module!`.
//!
//! A module `nav` becomes two items of that name. A hidden macro hands its text to any macro that uses it. A Rust
//! module holds its documentation, and gives each of its items a Rust path, so that `use nav::go` can be resolved.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use ant_core::analysis::{DefinitionId, Kind};
use ant_core::syntax::ast::MacroSettings;
use ant_core::{Analysis, Code, Diagnostic, FileId, Report, SourceKey, analyse};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Visibility;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};

use crate::bundle::{Bundle, BundledSource, parse_all};
use crate::input::Module;
use crate::invocation::{Answer, Invocation, answering_macro};
use crate::loader::{Inputs, Pending, fingerprint, rust_name};
use crate::text::Text;
use crate::{diagnostics, docs, test_functions};

const MACRO: &str = "ant_module";

pub fn ant_module(invocation: &Invocation) -> TokenStream {
    expand_each(invocation, MACRO, Module::parse, expand)
}

/// Parses the input of the macro `macro_name` as a list of modules, and expands each one.
pub fn expand_each(
    invocation: &Invocation,
    macro_name: &str,
    parse: fn(ParseStream) -> syn::Result<Module>,
    expand: fn(&Invocation, &Module) -> TokenStream,
) -> TokenStream {
    let parse_modules = |input: ParseStream| parse_all(input, parse);
    match parse_modules.parse2(invocation.body.clone()).as_deref() {
        Ok([only]) => expand(invocation, only),
        // Each module gets an invocation of its own, so that one can use another.
        Ok(several) => several
            .iter()
            .map(|module| invocation.new_invocation(macro_name, &module.to_token_stream()))
            .collect(),
        Err(error) => error.to_compile_error(),
    }
}

fn expand(invocation: &Invocation, module: &Module) -> TokenStream {
    let text = Text::new(module.program.clone());
    let key = key_of(module, &text);
    let inputs = Inputs::new(invocation, text, key);
    let analysis = analyse(inputs.source.clone(), &inputs.options());
    let conditions = module.conditions();

    let report = report(&analysis);
    let mut statements = diagnostics::statements(&report, &inputs);
    match inputs.pending(analysis.sources()) {
        Some(Pending::Module { path, path_text }) => {
            let request = invocation.request_module(MACRO, &path, &path_text);
            return quote!(#conditions #request);
        }
        Some(Pending::Folder) => statements.extend(diagnostics::unknown_folder()),
        Some(Pending::BrokenModule) | None => {}
    }
    let answer =
        if report.has_errors() { Answer::BrokenModule } else { Answer::Module(bundle(&analysis, &inputs)) };

    let Module { attributes, visibility, name, .. } = module;
    let macro_name = format_ident!("__ant_module_{}_{key:016x}", name.unraw(), span = Span::call_site());
    let definition = answering_macro(&macro_name, &answer);
    // Another crate can reach only an exported macro, which lands at the root of this crate under its unique name.
    let export = matches!(visibility, Visibility::Public(_)).then(|| {
        quote! {
            #[macro_export]
            #[allow(non_local_definitions)]
        }
    });
    let name = module.generated_name();
    // Importers reach the module through its macro, so that is what must be deprecated.
    let deprecation = attributes.iter().find(|attribute| attribute.path().is_ident("deprecated"));
    let allow_deprecated = deprecation.map(|_| quote!(#[allow(deprecated)]));
    let documentation = docs::of_module(&analysis);
    // A private name has a path too, so that its `use` gets the compiler's error and not rustc's.
    let items = items(invocation, &analysis, [analysis.exports(), analysis.private_names()].concat());
    let tests = test_functions::test_module(invocation, module, &analysis, &inputs);
    quote! {
        #conditions
        #export
        #deprecation
        #[doc(hidden)]
        #definition

        #conditions
        #allow_deprecated
        #[doc(hidden)]
        #visibility use #macro_name as #name;

        #(#attributes)*
        #[doc = #documentation]
        #visibility mod #name {
            const _: () = { #statements };
            #items
            #tests
        }
    }
}

/// Returns a number that differs between two modules that only look alike, in two crates or in two places of one.
fn key_of(module: &Module, text: &Text) -> u64 {
    let span = module.name.span();
    let package = ["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(|variable| std::env::var(variable).ok());
    let file = span.file();
    let last_folders: Vec<_> = Path::new(&file).iter().rev().take(3).collect();
    let key = fingerprint((package, last_folders, span.start(), &module.name, &text.text));
    // rust-analyzer names no file. It expands a macro again and again in one process, and minds no clash.
    if file.is_empty() {
        return key;
    }
    // A `macro_rules!` can declare the very same tokens twice, and only their order distinguishes them.
    static TIMES_SEEN: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());
    let mut times_seen = TIMES_SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let times = times_seen.entry(key).or_default();
    *times += 1;
    key.wrapping_add(*times)
}

/// Keeps the errors, and the warnings of unused locals and private names. What a module exports is there for its
/// importers, so none of that is unused.
fn report(analysis: &Analysis) -> Report {
    let private: HashSet<_> = analysis.private_names().into_iter().map(|(_, id)| id).collect();
    let is_internal = |id| analysis.definition(id).scope.is_some() || private.contains(&id);
    let is_unused = |found: &Diagnostic| {
        let name = analysis.reference_at(found.span.file, found.span.start);
        found.code == Code::UnusedName && name.is_some_and(|name| is_internal(name.definition))
    };
    let kept = analysis.diagnostics().iter().filter(|found| found.is_error() || is_unused(found));
    let settings = analysis.syntax(0).settings.as_ref().map(MacroSettings::error_in_module);
    Report::new(analysis.sources().clone(), settings.into_iter().chain(kept.cloned()).collect())
}

/// Collects every source of the module but the standard library, which each compiler has.
pub fn bundle(analysis: &Analysis, inputs: &Inputs) -> Bundle {
    let sources = analysis.sources();
    let key_of = |file: FileId| match sources[file].key() {
        SourceKey::Stored(key) => Some(key),
        _ => None,
    };
    let bundled = (0..).zip(sources.files()).filter_map(|(file, source)| {
        let uses = sources.uses(file).filter_map(|(request, used)| Some((request.clone(), key_of(used)?)));
        let spans = inputs.spans_of(source).cloned().unwrap_or_default();
        Some(BundledSource { key: key_of(file)?, source: source.clone(), uses: uses.collect(), spans })
    });
    Bundle(bundled.collect())
}

/// Gives a Rust path to each of some names, and to the variants of those that are enums.
fn items(invocation: &Invocation, analysis: &Analysis, names: Vec<(&str, DefinitionId)>) -> TokenStream {
    // A type and a value may share a name, which needs only one path.
    let mut variants_by_name = BTreeMap::<_, Vec<_>>::new();
    for (name, id) in names.into_iter().filter(|(name, _)| !matches!(*name, "crate" | "self" | "super")) {
        let variants = variants_by_name.entry(name).or_default();
        if analysis.kind(id) == Kind::Enum {
            *variants = analysis.members(id);
        }
    }
    let item_macro = invocation.macro_path("__module_item");
    let paths = variants_by_name.into_iter().map(|(name, variants)| {
        let name = rust_name(name, Span::call_site());
        let variants = (!variants.is_empty()).then(|| {
            let variants = items(invocation, analysis, variants);
            quote!(#[doc(hidden)] pub mod #name { #variants })
        });
        quote! {
            #[doc(hidden)]
            pub use #item_macro as #name;
            #variants
        }
    });
    paths.collect()
}
