//! Converts between the compiler's values and the [`ParamValue`]s that callers give and see.
//!
//! A given value is read by the type of its `param`, and not in any scope. So `Wary` means the variant of that
//! type's enum, whichever module declares the enum.

use crate::analysis::data::{BaseType, ConstructorId, DataId, DataTable, FieldId, TUPLE, Type};
use crate::analysis::modules::namespaces::Namespace;
use crate::analysis::names::{DefinitionId, Names, Symbol};
use crate::analysis::types::Types;
use crate::analysis::types::print::Printer;
use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::ParamValue;
use crate::base::wording::{counted, thousands};
use crate::syntax::MAX_NESTING;
use crate::syntax::literal::{MAX_VALUE_PARTS, escaped};

/// The most characters of a value that a message quotes.
const MAX_QUOTED: usize = 100;

/// The most variants that a message lists.
const MAX_LISTED: usize = 12;

/// Returns the text of a value, cut short if it is long.
pub fn shortened(value: &ParamValue) -> String {
    let text = value.to_string();
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// Returns a value as a message quotes it.
pub fn quoted(value: &ParamValue) -> String {
    if let ParamValue::Int(number) = value { number.to_string() } else { format!("`{}`", shortened(value)) }
}

/// Returns the end of the message about a value that is over the limits.
pub fn too_large() -> String {
    format!("has more than {} parts, or is nested more than {MAX_NESTING} deep", thousands(MAX_VALUE_PARTS))
}

/// Writes out the compiler's values.
pub struct Exporter<'a> {
    pub interner: &'a Interner,
    pub data: &'a DataTable,
    /// How many parts have been written so far.
    pub parts: usize,
}

impl Exporter<'_> {
    /// Returns `None` if the value is too large. `depth` counts the values around it.
    pub fn export(&mut self, value: Value, depth: usize) -> Option<ParamValue> {
        self.parts += 1;
        if self.parts > MAX_VALUE_PARTS || depth >= MAX_NESTING {
            return None;
        }
        Some(match value {
            Value::Int(number) => ParamValue::Int(number),
            Value::TRUE | Value::FALSE => ParamValue::Bool(value == Value::TRUE),
            Value::List(items) => ParamValue::List(self.export_all(items, depth)?),
            Value::Data(TUPLE, parts) => ParamValue::Tuple(self.export_all(parts, depth)?),
            Value::Data(id, fields) => {
                ParamValue::Named(escaped(&self.data.constructors[id].name), self.export_all(fields, depth)?)
            }
            _ => ParamValue::Named(value.show(self.interner, self.data), vec![]),
        })
    }

    fn export_all(&mut self, slice: SliceId, depth: usize) -> Option<Vec<ParamValue>> {
        self.interner.get(slice).iter().map(|&part| self.export(part, depth + 1)).collect()
    }
}

/// The reason why a given value does not fit a type.
pub enum Mismatch<'v> {
    /// This part of the value is not of this type.
    Type(&'v ParamValue, Type),
    /// This constructor is given the wrong number of fields.
    FieldCount(ConstructorId, usize),
    /// The program never decides the type of a part of the value, as in `param plan = []`.
    NotInferred,
    TooLarge,
}

/// Checks given values against types, and interns them.
pub struct Importer<'a> {
    pub names: &'a Names,
    pub types: &'a Types,
    pub interner: &'a mut Interner,
    /// Each value that has been stored in a field, whose range is still to be checked.
    pub field_values: Vec<(FieldId, Value)>,
    /// How many parts have been read so far.
    pub parts: usize,
}

impl Importer<'_> {
    /// Converts a value that must have the type `ty`. `depth` counts the values around it.
    pub fn import<'v>(
        &mut self,
        given: &'v ParamValue,
        ty: Type,
        depth: usize,
    ) -> Result<Value, Mismatch<'v>> {
        self.parts += 1;
        if self.parts > MAX_VALUE_PARTS || depth >= MAX_NESTING {
            return Err(Mismatch::TooLarge);
        }
        let ty = self.types.unifier.current(ty);
        match (given, ty.list_depth, ty.base) {
            (ParamValue::List(items), 1.., _) => {
                let item_type = Type { list_depth: ty.list_depth - 1, ..ty };
                Ok(Value::List(self.import_all(items, std::iter::repeat(item_type), depth)?))
            }
            (&ParamValue::Int(number), 0, BaseType::Int) => Ok(Value::Int(number)),
            (&ParamValue::Bool(truth), ..) if ty == Type::BOOL => Ok(Value::bool(truth)),
            (ParamValue::Tuple(parts), 0, BaseType::Pair(_)) => match self.types.unifier.parts(ty) {
                (types, Type::EMPTY_TUPLE) if types.len() == parts.len() => {
                    Ok(Value::Data(TUPLE, self.import_all(parts, types, depth)?))
                }
                (_, Type::EMPTY_TUPLE) => Err(Mismatch::Type(given, ty)),
                _ => Err(Mismatch::NotInferred),
            },
            (ParamValue::Named(path, fields), 0, BaseType::Data(data)) => {
                let id = self.constructor(data, path).ok_or(Mismatch::Type(given, ty))?;
                self.construct(id, fields, depth)
            }
            (_, 0, BaseType::Variable(_)) => Err(Mismatch::NotInferred),
            _ => Err(Mismatch::Type(given, ty)),
        }
    }

    fn import_all<'v>(
        &mut self,
        parts: &'v [ParamValue],
        types: impl IntoIterator<Item = Type>,
        depth: usize,
    ) -> Result<SliceId, Mismatch<'v>> {
        let values = parts.iter().zip(types).map(|(part, ty)| self.import(part, ty, depth + 1));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        Ok(self.interner.intern(&values))
    }

    fn construct<'v>(
        &mut self,
        id: ConstructorId,
        fields: &'v [ParamValue],
        depth: usize,
    ) -> Result<Value, Mismatch<'v>> {
        let declared = &self.names.data.constructors[id].fields;
        if declared.len() != fields.len() {
            return Err(Mismatch::FieldCount(id, fields.len()));
        }
        let slice = self.import_all(fields, declared.iter().map(|field| field.annotation.ty), depth)?;
        let ids = (0..).map(|index| FieldId(id, index));
        self.field_values.extend(ids.zip(self.interner.get(slice).iter().copied()));
        Ok(Value::Data(id, slice))
    }

    /// Returns the constructor of `data` that `path` names. The name may follow that of its enum or of a module.
    fn constructor(&self, data: DataId, path: &str) -> Option<ConstructorId> {
        let mut segments = path.rsplit("::").map(|name| name.trim_start_matches("r#"));
        let name = segments.next()?;
        let is_inside = segments.all(|container| container_named(self.names, data, container).is_some());
        constructor_named(self.names, data, name).filter(|_| is_inside)
    }
}

pub fn constructor_named(names: &Names, data: DataId, name: &str) -> Option<ConstructorId> {
    names.data.types[data].constructors().find(|&id| names.data.constructors[id].name == name)
}

/// Returns the enum `data` or else a module, if one of them has this name anywhere in the program.
pub fn container_named(names: &Names, data: DataId, name: &str) -> Option<DefinitionId> {
    let entries = [Namespace::Type, Namespace::Module].map(|kind| names.namespaces.all(kind, name));
    entries.into_iter().flatten().map(|entry| entry.target).find(|&id| match names.definitions[id].symbol {
        Symbol::Module(_) => true,
        Symbol::Enum(id) => id == data,
        Symbol::Alias(id) => names.aliases[id].ty == Type::data(data),
        _ => false,
    })
}

impl Mismatch<'_> {
    /// Returns the note that says which part of `whole` is wrong, unless the whole of it is.
    pub fn note(&self, whole: &ParamValue, names: &Names, types: &Types) -> Option<String> {
        match *self {
            Mismatch::Type(part, ty) if !std::ptr::eq(part, whole) => {
                Some(format!("{} is not of type `{}`", quoted(part), Printer::new(types, names).ty(ty)))
            }
            Mismatch::FieldCount(id, given) => {
                let constructor = &names.data.constructors[id];
                let wanted = counted(constructor.fields.len(), "field");
                Some(format!("`{}` takes {wanted}, but is given {given}", constructor.name))
            }
            _ => None,
        }
    }

    /// Returns the help that says what to write instead.
    pub fn help(&self, names: &Names, types: &Types) -> Option<String> {
        let data = match *self {
            Mismatch::Type(_, Type { list_depth: 0, base: BaseType::Data(data) }) => data,
            Mismatch::Type(_, ty) if ty.is_function() => {
                return Some(
                    "a function can be given only as one of the choices, as in `in [scout, guard]`".into(),
                );
            }
            Mismatch::FieldCount(id, _) => names.data.constructors[id].data,
            Mismatch::NotInferred => {
                return Some("declare its whole type, as in `param plan: [int] = []`".into());
            }
            _ => return None,
        };
        let spelled = |id: ConstructorId| {
            let constructor = &names.data.constructors[id];
            let field_types = constructor.fields.iter().map(|field| field.annotation.ty);
            let fields: Vec<_> = field_types.map(|ty| Printer::new(types, names).ty(ty)).collect();
            if fields.is_empty() {
                format!("`{}`", constructor.name)
            } else {
                format!("`{}({})`", constructor.name, fields.join(", "))
            }
        };
        let data = &names.data.types[data];
        let mut forms: Vec<_> = data.constructors().take(MAX_LISTED).map(spelled).collect();
        if data.count > MAX_LISTED {
            forms.push("...".to_owned());
        }
        Some(format!("a value of type `{}` is {}", data.name, forms.join(" or ")))
    }
}
