//! Finds the functions whose names are used as values.
//!
//! These functions are defunctionalised: each becomes a variant of one hidden enum. Later passes therefore store,
//! compare and show a function as they do any variant, and only a call has to look at which function it is.

use super::{FunctionId, Resolver, Storage, Symbol};
use crate::base::{Code, Diagnostic, Set};
use crate::syntax::ast::Name;

impl Resolver<'_, '_, '_> {
    /// Gives a constructor to each function that is used as a value.
    pub(super) fn declare_function_values(&mut self) {
        let mut functions = Set::default();
        for (_, name) in self.dependencies.function_values.clone() {
            let Symbol::Function(id) = self.names.symbol(name) else { continue };
            match self.why_not_a_value(id, name) {
                Some(error) => {
                    self.log.push(error);
                    self.mark_unresolved(name);
                }
                None => {
                    functions.insert(id);
                }
            }
        }
        let names = &mut self.names;
        let spellings: Vec<_> = functions
            .iter()
            .map(|&id| names.qualified_name(self.program, names.functions[id].definition))
            .collect();
        let hidden_enum = names.data.add("", spellings);
        names.function_values =
            functions.into_iter().zip(names.data.types[hidden_enum].constructors()).collect();
    }

    /// Returns an error if a function takes an argument by name. A call of a function value computes every argument
    /// first, since its type does not say how the function reads them.
    fn why_not_a_value(&self, id: FunctionId, name: &Name) -> Option<Diagnostic> {
        let arguments = &self.names.functions[id].arguments;
        self.log.budget.spend(arguments.len());
        let &by_name =
            arguments.iter().find(|&&argument| self.names.variables[argument].storage == Storage::ByName)?;
        let argument = self.names.definition_of(by_name);
        let message =
            format!("`{}` reads `[{}]` in brackets, so it cannot be a value", name.text, argument.name);
        let error = Diagnostic::error(Code::MisusedName, name.span, message)
            .label(argument.span?, "this argument is evaluated at each read")
            .help("call it from a function that takes only values, and use that function's name");
        Some(error)
    }
}
