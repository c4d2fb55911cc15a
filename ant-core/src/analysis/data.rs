//! The representation of types, and the table of enums and structs.
//!
//! `bool`, `Side`, `Place` and `Cond` are enums in the same table as the program's own, and a struct is an
//! enum of one variant, so one piece of code matches, compares and prints them all.

use crate::base::{EntityRef, PrimaryMap, ids};
use crate::brain::{Cond, Place, Side};
use crate::syntax::ast::RangeId;

ids! {
    /// An enum or a struct.
    DataId;
    /// A variant or a struct.
    ConstructorId;
    /// One cell of a tuple type, which is stored as a linked list. See [`BaseType::Pair`]. A
    /// [`BaseType::Function`] takes one cell too.
    PairId;
    /// A type that is not inferred yet, or a type parameter of a polymorphic function.
    TypeVariable;
}

/// The most parts that a type may have, with all its tuples written out. A limit is needed because each `(x, x)`
/// doubles the size of a type.
pub const MAX_TYPE_PARTS: usize = 1_000;

/// A type: `base`, nested in `list_depth` levels of list. For example, `[[int]]` has a `list_depth` of 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub list_depth: u32,
    pub base: BaseType,
}

/// The innermost element type of a [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseType {
    Int,
    /// The type of a block, and of a call that returns no value.
    Nothing,
    Data(DataId),
    /// A tuple, as its first part and the tuple of the remaining parts. The remainder can be a type variable, so
    /// `pair.0` accepts a tuple of any length.
    Pair(PairId),
    /// The tuple with no parts, which ends the linked list of every tuple type.
    EmptyTuple,
    /// A function, as the tuple of its arguments and its result.
    Function(PairId),
    Variable(TypeVariable),
    /// The type of code whose error has been reported. It unifies with every type, so it causes no further error.
    Error,
}

impl Type {
    pub const INT: Type = Type::of(BaseType::Int);
    pub const NOTHING: Type = Type::of(BaseType::Nothing);
    pub const EMPTY_TUPLE: Type = Type::of(BaseType::EmptyTuple);
    pub const ERROR: Type = Type::of(BaseType::Error);
    pub const BOOL: Type = Type::data(DataId(0));
    pub const SIDE: Type = Type::data(DataId(1));
    pub const PLACE: Type = Type::data(DataId(2));
    pub const COND: Type = Type::data(DataId(3));

    pub const fn of(base: BaseType) -> Type {
        Type { list_depth: 0, base }
    }

    pub const fn data(id: DataId) -> Type {
        Type::of(BaseType::Data(id))
    }

    pub fn is_function(self) -> bool {
        matches!(self, Type { list_depth: 0, base: BaseType::Function(_) })
    }

    /// Returns the type of a list of `self`.
    pub fn list(self) -> Type {
        Type { list_depth: self.list_depth.saturating_add(1), ..self }
    }
}

/// The cells of every tuple type. Each holds a part's type and the type of the remaining tuple.
pub type Pairs = PrimaryMap<PairId, [Type; 2]>;

/// Returns the tuple type that has `parts` followed by the parts of `rest`.
pub fn tuple(pairs: &mut Pairs, parts: impl DoubleEndedIterator<Item = Type>, rest: Type) -> Type {
    parts.rfold(rest, |rest, part| Type::of(BaseType::Pair(pairs.push([part, rest]))))
}

/// Returns the type of a function that takes `arguments` and returns `result`.
pub fn function_type(pairs: &mut Pairs, arguments: &[Type], result: Type) -> Type {
    let arguments = tuple(pairs, arguments.iter().copied(), Type::EMPTY_TUPLE);
    Type::of(BaseType::Function(pairs.push([arguments, result])))
}

/// The integer ranges in a declared type. Each comes with its path: the tuple positions that lead to it. A list
/// adds no step to the path, since the range applies to every element.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranges(pub Vec<(Vec<u32>, RangeId)>);

impl Ranges {
    /// Returns the ranges of a type that is just `range`.
    pub fn one(range: RangeId) -> Self {
        Ranges(vec![(vec![], range)])
    }

    /// Returns the ranges of a tuple, given the ranges of its parts.
    pub fn of_tuple(parts: impl IntoIterator<Item = Ranges>) -> Self {
        let mut ranges = Vec::new();
        for (position, part) in (0..).zip(parts) {
            for (path, range) in part.0 {
                ranges.push(([&[position], &path[..]].concat(), range));
            }
        }
        Ranges(ranges)
    }

    /// Returns the range of the value itself: of an `int`, or of each `int` in a list.
    pub fn whole(&self) -> Option<RangeId> {
        self.0.first().filter(|(path, _)| path.is_empty()).map(|&(_, range)| range)
    }

    /// Returns the ranges of the part of a tuple at `position`.
    pub fn part(&self, position: u32) -> Ranges {
        let inside = self.0.iter().filter(|(path, _)| path.first() == Some(&position));
        Ranges(inside.map(|(path, range)| (path[1..].to_vec(), *range)).collect())
    }

    /// Returns the memory that a clone of these ranges takes.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|entry| size_of_val(entry) + size_of_val(&entry.0[..])).sum()
    }
}

/// A declared type.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub ty: Type,
    pub ranges: Ranges,
    /// How many parts the type has, with all its tuples written out.
    pub parts: usize,
}

impl From<Type> for Annotation {
    fn from(ty: Type) -> Self {
        Annotation { ty, ranges: Ranges::default(), parts: 1 }
    }
}

impl Annotation {
    pub fn range(range: RangeId) -> Self {
        Annotation { ranges: Ranges::one(range), ..Type::INT.into() }
    }
}

/// An enum or a struct. Its constructors have `count` consecutive ids, starting at `first`.
#[derive(Clone, Debug)]
pub struct DataType {
    pub name: String,
    pub first: ConstructorId,
    pub count: usize,
}

impl DataType {
    pub fn constructors(&self) -> impl Iterator<Item = ConstructorId> + use<> {
        (self.first.index()..self.first.index() + self.count).map(ConstructorId::new)
    }
}

/// A variant of an enum, or the constructor of a struct.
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

/// A field of a struct or a variant, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldId(pub ConstructorId, pub u32);

// The built-in constructors, in the order in which `DataTable::built_in` adds them.
pub const FALSE: ConstructorId = ConstructorId(0);
pub const TRUE: ConstructorId = ConstructorId(1);
pub const FIRST_SIDE: ConstructorId = ConstructorId(2);
pub const FIRST_PLACE: ConstructorId = ConstructorId(FIRST_SIDE.0 + Side::ALL.len() as u32);
pub const FIRST_COND: ConstructorId = ConstructorId(FIRST_PLACE.0 + Place::ALL.len() as u32);
pub const MARKER: ConstructorId = ConstructorId(FIRST_COND.0 + Cond::PLAIN.len() as u32);
/// The constructor of every tuple. It has no name, and takes any number of fields.
pub const TUPLE: ConstructorId = ConstructorId(MARKER.0 + 1);

/// Every enum and struct of a program, the built-in ones first.
#[derive(Clone, Debug, Default)]
pub struct DataTable {
    pub types: PrimaryMap<DataId, DataType>,
    pub constructors: PrimaryMap<ConstructorId, Constructor>,
}

impl DataTable {
    pub fn built_in() -> Self {
        let mut table = DataTable::default();
        table.add("bool", ["false", "true"].map(String::from));
        table.add("Side", Side::ALL.map(|side| format!("{side:?}")));
        table.add("Place", Place::ALL.map(|place| format!("{place:?}")));
        table.add("Cond", Cond::PLAIN.iter().map(Cond::to_string).chain(["Marker".to_owned()]));
        table.add("", [String::new()]);
        table.constructors[MARKER].fields =
            vec![Field { name: None, annotation: Annotation::range(RangeId::BUILT_IN) }];
        table
    }

    /// Adds a type whose constructors have no fields yet.
    pub fn add(&mut self, name: &str, constructors: impl IntoIterator<Item = String>) -> DataId {
        let data = self.types.next_key();
        let first = self.constructors.next_key();
        for name in constructors {
            self.constructors.push(Constructor { name, data, fields: vec![] });
        }
        self.types.push(DataType {
            name: name.to_owned(),
            first,
            count: self.constructors.len() - first.index(),
        })
    }

    /// Returns a help message that lists the values of `ty`, if it is `Side`, `Place` or `Cond`.
    pub fn describe(&self, ty: Type) -> Option<String> {
        let (Type::SIDE | Type::PLACE | Type::COND, BaseType::Data(id)) = (ty, ty.base) else { return None };
        let spelled =
            |id| format!("`{}{}`", self.constructors[id].name, if id == MARKER { " n" } else { "" });
        let values: Vec<_> = self.types[id].constructors().map(spelled).collect();
        Some(format!("a `{}` is one of {}", self.types[id].name, values.join(", ")))
    }

    pub fn is_struct(&self, id: ConstructorId) -> bool {
        let data = &self.types[self.constructors[id].data];
        data.count == 1 && data.name == self.constructors[id].name
    }

    pub fn field(&self, FieldId(constructor, index): FieldId) -> &Field {
        &self.constructors[constructor].fields[index as usize]
    }

    /// Returns the words by which an error message refers to a field.
    pub fn field_subject(&self, id: FieldId) -> String {
        match &self.field(id).name {
            Some(name) => format!("field `{name}`"),
            None => format!("the field of `{}`", self.constructors[id.0].name),
        }
    }
}
