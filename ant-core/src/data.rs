//! Types, and the table of enums and structs.
//!
//! `bool`, `Side`, `Place` and `Cond` are enums in the same table as the program's own, and a struct is an
//! enum of one variant, so one piece of code matches, compares and prints them all.

use std::ops::Range;

use crate::brain::{Cond, MARKERS, Place, Side};

pub type DataId = usize;
pub type ConstructorId = u32;

/// `base` inside `lists` pairs of brackets. Lists are the only generic type, so no type is a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub lists: u32,
    pub base: Base,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Int,
    /// Of a block, and of a call that returns no value.
    Nothing,
    Data(DataId),
    /// Not inferred yet, or any type.
    Variable(usize),
    /// Of something already reported. It fits everywhere.
    Error,
}

impl Type {
    pub const INT: Type = Type::of(Base::Int);
    pub const NOTHING: Type = Type::of(Base::Nothing);
    pub const ERROR: Type = Type::of(Base::Error);
    pub const BOOL: Type = Type::of(Base::Data(0));
    pub const SIDE: Type = Type::of(Base::Data(1));
    pub const PLACE: Type = Type::of(Base::Data(2));
    pub const COND: Type = Type::of(Base::Data(3));

    pub const fn of(base: Base) -> Type {
        Type { lists: 0, base }
    }

    pub fn list(self) -> Type {
        Type { lists: self.lists.saturating_add(1), ..self }
    }
}

/// The least and the greatest value of a range.
pub type Bounds = (i64, i64);

/// A declared type. Its bounds hold for the `int`, or for each `int` in the lists.
#[derive(Clone, Copy, Debug)]
pub struct Annotation {
    pub ty: Type,
    pub bounds: Option<Bounds>,
}

impl From<Type> for Annotation {
    fn from(ty: Type) -> Self {
        Annotation { ty, bounds: None }
    }
}

#[derive(Clone, Debug)]
pub struct DataType {
    pub name: String,
    pub constructors: Range<ConstructorId>,
}

#[derive(Clone, Debug)]
pub struct Constructor {
    pub name: String,
    pub data: DataId,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Only a struct's fields have names.
    pub name: Option<String>,
    pub annotation: Annotation,
}

pub const FALSE: ConstructorId = 0;
pub const TRUE: ConstructorId = 1;
pub const FIRST_SIDE: ConstructorId = 2;
pub const FIRST_PLACE: ConstructorId = FIRST_SIDE + Side::ALL.len() as u32;
pub const FIRST_COND: ConstructorId = FIRST_PLACE + Place::ALL.len() as u32;
pub const MARKER: ConstructorId = FIRST_COND + Cond::PLAIN.len() as u32;

#[derive(Clone, Debug)]
pub struct DataTable {
    pub types: Vec<DataType>,
    constructors: Vec<Constructor>,
}

impl DataTable {
    pub fn built_in() -> Self {
        let mut table = DataTable { types: vec![], constructors: vec![] };
        table.add("bool", ["false", "true"].map(String::from));
        table.add("Side", Side::ALL.map(|it| format!("{it:?}")));
        table.add("Place", Place::ALL.map(|it| format!("{it:?}")));
        table.add("Cond", Cond::PLAIN.iter().map(Cond::to_string).chain(["Marker".to_owned()]));
        let annotation = Annotation { ty: Type::INT, bounds: Some((0, i64::from(MARKERS) - 1)) };
        table.set_fields(MARKER, vec![Field { name: None, annotation }]);
        table
    }

    /// Adds a type whose constructors have no fields yet.
    pub fn add(&mut self, name: &str, constructors: impl IntoIterator<Item = String>) -> DataId {
        let (data, first) = (self.types.len(), self.constructors.len() as ConstructorId);
        self.constructors.extend(constructors.into_iter().map(|name| Constructor {
            name,
            data,
            fields: vec![],
        }));
        self.types.push(DataType {
            name: name.to_owned(),
            constructors: first..self.constructors.len() as ConstructorId,
        });
        data
    }

    /// The values of a built-in enum, for a message.
    pub fn describe(&self, ty: Type) -> String {
        let own = self.constructors.iter().filter(|it| ty.base == Base::Data(it.data));
        let spelled =
            |it: &Constructor| format!("`{}{}`", it.name, if it.fields.is_empty() { "" } else { " n" });
        let name = own.clone().next().map_or("", |it| &self.types[it.data].name);
        format!("a `{name}` is one of {}", own.map(spelled).collect::<Vec<_>>().join(", "))
    }

    pub fn set_fields(&mut self, constructor: ConstructorId, fields: Vec<Field>) {
        self.constructors[constructor as usize].fields = fields;
    }

    pub fn constructor(&self, id: ConstructorId) -> &Constructor {
        &self.constructors[id as usize]
    }

    pub fn constructors(&self) -> impl Iterator<Item = (ConstructorId, &Constructor)> {
        (0..).zip(&self.constructors)
    }
}
