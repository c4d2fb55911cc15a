//! Collects what is global: functions, types, `param`s, `def`s and top-level `let`s.

use std::collections::{BTreeMap, HashSet};

use super::{Function, Resolver, Storage, Symbol, Unused, Variable};
use crate::base::Span;
use crate::base::suggest::did_you_mean;
use crate::base::{Code, Diagnostic};
use crate::compiler::Param;
use crate::data::{Annotation, Base, Bounds, ConstructorId, Field, Type};
use crate::syntax::ast::{
    self, Binding, Block, CommandKind, Declaration, Expr, ExprKind, Name, Range, TypeExpr,
};
use crate::syntax::parser::MAX_NESTING;

#[derive(Clone, Copy)]
pub(super) struct NamedType<'a> {
    /// A built-in has none.
    span: Option<Span>,
    meaning: Meaning<'a>,
}

#[derive(Clone, Copy)]
enum Meaning<'a> {
    Known(Annotation),
    Alias(&'a TypeExpr),
}

fn clash(name: &Name, first: Option<Span>) -> Diagnostic {
    match first {
        Some(first) => {
            Diagnostic::error(Code::UnknownName, name.span, format!("`{}` is declared twice", name.text))
                .label(first, "first declared here")
        }
        None => Diagnostic::error(Code::UnknownName, name.span, format!("`{}` is built in", name.text))
            .help("choose another name"),
    }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn declare_all(&mut self, overrides: &BTreeMap<String, i64>) {
        self.declare_built_ins();
        let mut declarations = Vec::new();
        self.program.main.walk(&mut |command| match &command.kind {
            CommandKind::Declare(declaration) => declarations.push((&**declaration, command.span)),
            CommandKind::Def(name, _) => self.declare_def(name),
            _ => {}
        });
        // Types may mention one another and any `param`, so all are named before any is looked into.
        let constructors: Vec<_> =
            declarations.iter().map(|(it, _)| self.declare_name(it, overrides)).collect();
        for ((declaration, span), first) in declarations.into_iter().zip(constructors) {
            self.define(declaration, span, first);
        }
        self.declare_top_level_lets(&self.program.main);
        self.refuse_unknown_params(overrides);
    }

    fn declare_built_ins(&mut self) {
        let heading = Annotation { ty: Type::INT, bounds: Some((0, 5)) };
        for (name, annotation) in [("heading", heading), ("carrying", Type::BOOL.into())] {
            self.globals.insert(name.to_owned(), (Symbol::Variable(self.names.variables.len()), None));
            let (span, storage) = (Span::default(), Storage::BuiltIn);
            self.names.variables.push(Variable { name, span, storage, annotation: Some(annotation) });
        }
        self.globals.insert("len".to_owned(), (Symbol::Len, None));
        for (id, constructor) in self.names.data.constructors() {
            self.globals.insert(constructor.name.clone(), (Symbol::Constructor(id), None));
        }
        let data =
            self.names.data.types.iter().enumerate().map(|(id, it)| (it.name.as_str(), Base::Data(id)));
        for (name, base) in data.chain([("int", Base::Int)]) {
            self.types.insert(
                name.to_owned(),
                NamedType { span: None, meaning: Meaning::Known(Type::of(base).into()) },
            );
        }
    }

    fn declare_global(&mut self, name: &Name, symbol: Symbol) {
        match self.globals.get(&name.text) {
            Some(&(_, first)) => self.errors.push(clash(name, first)),
            None => drop(self.globals.insert(name.text.clone(), (symbol, Some(name.span)))),
        }
    }

    fn declare_type(&mut self, name: &Name, meaning: Meaning<'a>) {
        match self.types.get(&name.text) {
            Some(first) => self.errors.push(clash(name, first.span)),
            None => drop(self.types.insert(name.text.clone(), NamedType { span: Some(name.span), meaning })),
        }
    }

    fn declare_def(&mut self, name: &'a Name) {
        match self.defs.get(name.text.as_str()) {
            Some(&id) => self.bind(name, Symbol::Variable(id)),
            None => {
                let id = self.new_variable(name, Storage::Def, None);
                self.defs.insert(&name.text, id);
            }
        }
    }

    /// Gives the first constructor of an enum or a struct.
    fn declare_name(
        &mut self,
        declaration: &'a Declaration,
        overrides: &BTreeMap<String, i64>,
    ) -> ConstructorId {
        match declaration {
            Declaration::Enum(name, variants) => {
                return self.declare_data(name, variants.iter().map(|it| &it.0).collect());
            }
            Declaration::Struct(name, _) => return self.declare_data(name, vec![name]),
            Declaration::Alias(name, ty) => self.declare_type(name, Meaning::Alias(ty)),
            Declaration::Param(name, value, range) => self.declare_param(name, value, range, overrides),
            Declaration::Function(_) => {}
        }
        0
    }

    fn declare_data(&mut self, name: &Name, constructors: Vec<&Name>) -> ConstructorId {
        let data = self.names.data.add(&name.text, constructors.iter().map(|it| it.text.clone()));
        self.declare_type(name, Meaning::Known(Type::of(Base::Data(data)).into()));
        let first = self.names.data.types[data].constructors.start;
        for (id, constructor) in (first..).zip(constructors) {
            self.declare_global(constructor, Symbol::Constructor(id));
        }
        first
    }

    fn declare_param(
        &mut self,
        name: &'a Name,
        value: &Expr,
        range: &Range,
        overrides: &BTreeMap<String, i64>,
    ) {
        let (written, bounds) = (self.constant(value), self.bounds(range));
        let (least, most) = bounds.unwrap_or((i64::MIN, i64::MAX));
        let given = overrides.get(&name.text).copied();
        for (number, source) in [(written, "its value is"), (given, "it is given")] {
            if let Some(number) = number.filter(|it| !(least..=most).contains(it)) {
                let message =
                    format!("`param {}` must be in `{least}..={most}`, but {source} {number}", name.text);
                self.errors.push(Diagnostic::error(Code::UnknownName, value.span, message));
            }
        }
        self.declare_global(name, Symbol::Param(self.names.params.len()));
        self.names.unused.push(Unused { name: &name.text, span: name.span, global: true });
        let span = value.span;
        let value = given.or(written).unwrap_or(least);
        self.names.params.push(Param {
            name: name.text.clone(),
            value,
            range: least..=most,
            is_bool: false,
            span,
        });
    }

    fn refuse_unknown_params(&mut self, overrides: &BTreeMap<String, i64>) {
        let known = || self.names.params.iter().map(|it| it.name.as_str());
        for name in overrides.keys().filter(|name| !known().any(|it| it == *name)) {
            let mut error = Diagnostic::error(
                Code::UnknownName,
                Span::default(),
                format!("the program has no `param` named `{name}`"),
            );
            error.help = did_you_mean(name, known());
            self.errors.push(error);
        }
    }

    fn define(&mut self, declaration: &'a Declaration, span: Span, first: ConstructorId) {
        match declaration {
            Declaration::Function(function) => self.define_function(function, span),
            Declaration::Enum(_, variants) => {
                for (id, (_, types)) in (first..).zip(variants) {
                    let fields = types
                        .iter()
                        .map(|ty| Field { name: None, annotation: self.annotation(ty) })
                        .collect();
                    self.names.data.set_fields(id, fields);
                }
            }
            Declaration::Struct(_, fields) => {
                self.refuse_repeats(fields.iter().map(|(name, _)| name));
                let field = |(name, ty): &(Name, _)| Field {
                    name: Some(name.text.clone()),
                    annotation: self.annotation(ty),
                };
                let fields = fields.iter().map(field).collect();
                self.names.data.set_fields(first, fields);
            }
            Declaration::Alias(name, _) => drop(self.named_type(name, 0)),
            Declaration::Param(..) => {}
        }
    }

    fn refuse_repeats(&mut self, names: impl Iterator<Item = &'a Name>) {
        let mut seen = HashSet::new();
        for name in names.filter(|name| name.text != "_" && !seen.insert(&name.text)) {
            self.errors.push(Diagnostic::error(
                Code::UnknownName,
                name.span,
                format!("`{}` is in this list twice", name.text),
            ));
        }
    }

    fn define_function(&mut self, syntax: &'a ast::Function, span: Span) {
        self.refuse_repeats(syntax.arguments.iter().map(|it| &it.name));
        let arguments =
            syntax.arguments.iter().map(|it| self.annotated_variable(it, Storage::ByValue)).collect();
        let result = syntax.result.as_ref().map(|ty| self.annotation(ty));
        self.declare_global(&syntax.name, Symbol::Function(self.names.functions.len()));
        self.names.unused.push(Unused { name: &syntax.name.text, span: syntax.name.span, global: true });
        self.names.functions.push(Function { syntax, span, arguments, result, recursive: false });
    }

    pub(super) fn annotated_variable(&mut self, binding: &'a Binding, storage: Storage) -> super::VariableId {
        let annotation = binding.ty.as_ref().map(|ty| self.annotation(ty));
        self.new_variable(&binding.name, storage, annotation)
    }

    fn declare_top_level_lets(&mut self, file: &'a Block) {
        for command in &file.commands {
            match &command.kind {
                CommandKind::Use(_, Some(used)) => self.declare_top_level_lets(used),
                CommandKind::Let(binding, _) => self.declare_top_level_let(binding),
                _ => {}
            }
        }
    }

    fn declare_top_level_let(&mut self, binding: &'a Binding) {
        let (id, name) = (self.annotated_variable(binding, Storage::TopLevel), &binding.name);
        match self.globals.get(&name.text) {
            _ if name.text == "_" => {}
            Some(&(Symbol::Variable(first), Some(span))) if span.file == name.span.file => {
                self.shadowed.entry(first).or_insert(name.span);
            }
            _ => self.declare_global(name, Symbol::Variable(id)),
        }
    }

    fn annotation(&mut self, ty: &TypeExpr) -> Annotation {
        self.nested_annotation(ty, 0)
    }

    fn nested_annotation(&mut self, ty: &TypeExpr, depth: usize) -> Annotation {
        match ty {
            TypeExpr::Named(name) => self.named_type(name, depth),
            TypeExpr::Range(range) => Annotation { ty: Type::INT, bounds: self.bounds(range) },
            TypeExpr::List(item) => {
                let item = self.nested_annotation(item, depth + 1);
                Annotation { ty: item.ty.list(), ..item }
            }
        }
    }

    fn named_type(&mut self, name: &Name, depth: usize) -> Annotation {
        let Some(&NamedType { span, meaning }) = self.types.get(&name.text) else {
            let help =
                || "the built-in types are `int`, `bool`, `Side`, `Place`, `Cond` and `[T]`".to_owned();
            self.report_unknown(name, "type", |it| {
                did_you_mean(&name.text, it.types.keys().map(|it| &**it)).or(Some(help()))
            });
            return Type::ERROR.into();
        };
        let annotation = match meaning {
            Meaning::Known(annotation) => return annotation,
            Meaning::Alias(ty) if depth <= MAX_NESTING => self.nested_annotation(ty, depth + 1),
            Meaning::Alias(_) => {
                let message =
                    format!("type `{}` is defined by itself, or through too many others", name.text);
                self.errors.push(Diagnostic::error(Code::UnknownName, name.span, message));
                Type::ERROR.into()
            }
        };
        self.types.insert(name.text.clone(), NamedType { span, meaning: Meaning::Known(annotation) });
        annotation
    }

    fn bounds(&mut self, range: &Range) -> Option<Bounds> {
        let (start, end) = (self.constant(&range.start), self.constant(&range.end));
        let (least, most) = (start?, if range.inclusive { end? } else { end?.saturating_sub(1) });
        if least > most {
            self.errors.push(Diagnostic::error(
                Code::UnknownName,
                range.start.span.to(range.end.span),
                "this range is empty",
            ));
            return None;
        }
        Some((least, most))
    }

    /// The value of arithmetic on numbers and `param`s.
    fn constant(&mut self, expr: &Expr) -> Option<i64> {
        let global = expr.name().and_then(|name| self.globals.get(&name.text)).copied();
        match (&expr.kind, global) {
            (ExprKind::Int(value), _) => Some(*value),
            (ExprKind::Name(_), Some((Symbol::Param(index), Some(span)))) => {
                self.names.read.insert(span);
                Some(self.names.params[index].value)
            }
            (ExprKind::Arithmetic(first, rest), _) => {
                rest.iter().try_fold(self.constant(first)?, |left, (operator, right)| {
                    let result = operator.apply(left, self.constant(right)?);
                    result
                        .map_err(|message| {
                            self.errors.push(Diagnostic::error(Code::UnknownName, expr.span, message))
                        })
                        .ok()
                })
            }
            (ExprKind::Error, _) => None,
            _ => {
                let error = Diagnostic::error(Code::UnknownName, expr.span, "expected a constant `int`");
                self.errors
                    .push(error.help("use numbers, arithmetic and `param`s that are declared earlier"));
                None
            }
        }
    }
}
