//! The typing rule of `override fun`.
//!
//! An override's type is unified with an instance of its original's type, and the callers are then checked against
//! the override. So where the original is polymorphic, the override may choose a type that suits all the callers.

use super::TypeChecker;
use crate::analysis::data::Type;
use crate::analysis::names::FunctionId;
use crate::base::{Code, Diagnostic, Label, Map};
use crate::syntax::ast::Name;

impl TypeChecker<'_, '_> {
    /// Checks that a function has the types of its original, if it is an override. A type that does not fit becomes
    /// the error type, so that the callers are not blamed.
    pub(super) fn fit_to_original(&mut self, id: FunctionId) {
        let functions = &self.names.functions;
        let Some(original) = functions[id].original else { return };
        let name = &functions[id].syntax.name;
        let declared = &functions[original].syntax;
        let copies = &mut Map::default();
        for (index, &own) in functions[id].arguments.iter().enumerate() {
            let argument = &functions[id].syntax.arguments[index].0;
            let inherited = self.types.variables[functions[original].arguments[index]];
            let wanted = self.type_at_call(original, inherited, name.span, copies);
            let subject = format!("argument `{}`", argument.text);
            if !self.fits(
                [self.types.variables[own], wanted],
                &subject,
                [argument, &declared.arguments[index].0],
            ) {
                self.types.variables[own] = Type::ERROR;
            }
        }
        let wanted = self.type_at_call(original, self.types.results[original], name.span, copies);
        if !self.fits([self.types.results[id], wanted], "the result", [name, &declared.name]) {
            self.types.results[id] = Type::ERROR;
        }
    }

    /// Unifies a type of an override with that of its original, and reports a mismatch at the override's name for it.
    fn fits(&mut self, [found, wanted]: [Type; 2], subject: &str, [own, original]: [&Name; 2]) -> bool {
        if self.unify(found, wanted, own.span) {
            return true;
        }
        let message = format!(
            "{subject} has {} in this override, but {} in the original",
            self.describe(found),
            self.describe(wanted)
        );
        let error = Diagnostic::error(Code::BadOverride, own.span, message);
        self.log.push(error.label(original.span, Label::Declaration(original.text.clone())));
        false
    }
}
