//! Types, and the table of enums and structs.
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
    /// A link of a tuple's type.
    PairId;
    /// A type that is not inferred yet, or any type.
    TypeVariable;
}

/// The most parts that a type may have, with all its tuples written out. Each `(x, x)` would double them.
pub const MAX_TYPE_PARTS: usize = 1_000;

/// `base` inside `lists` pairs of brackets.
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
    /// A tuple: its first part, and the tuple of the others. That can be a variable, so `pair.0` fits any length.
    Pair(PairId),
    /// The tuple with no parts, which ends every other.
    End,
    Variable(TypeVariable),
    /// Of something already reported. It fits everywhere.
    Error,
}

impl Type {
    pub const INT: Type = Type::of(Base::Int);
    pub const NOTHING: Type = Type::of(Base::Nothing);
    pub const END: Type = Type::of(Base::End);
    pub const ERROR: Type = Type::of(Base::Error);
    pub const BOOL: Type = Type::data(DataId(0));
    pub const SIDE: Type = Type::data(DataId(1));
    pub const PLACE: Type = Type::data(DataId(2));
    pub const COND: Type = Type::data(DataId(3));

    pub const fn of(base: Base) -> Type {
        Type { lists: 0, base }
    }

    pub const fn data(id: DataId) -> Type {
        Type::of(Base::Data(id))
    }

    pub fn list(self) -> Type {
        Type { lists: self.lists.saturating_add(1), ..self }
    }
}

/// The links of every tuple type.
pub type Pairs = PrimaryMap<PairId, [Type; 2]>;

/// The tuple of `parts`, and then of whatever `rest` has.
pub fn tuple(pairs: &mut Pairs, parts: impl DoubleEndedIterator<Item = Type>, rest: Type) -> Type {
    parts.rfold(rest, |rest, part| Type::of(Base::Pair(pairs.push([part, rest]))))
}

/// The ranges in a declared type, each with the positions in tuples that lead to it. Lists do not count as steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranges(pub Vec<(Vec<u32>, RangeId)>);

impl Ranges {
    pub fn one(range: RangeId) -> Self {
        Ranges(vec![(vec![], range)])
    }

    pub fn of_tuple(parts: impl IntoIterator<Item = Ranges>) -> Self {
        let inside = |(position, part): (u32, Ranges)| {
            part.0.into_iter().map(move |(way, range)| ([&[position], &way[..]].concat(), range))
        };
        Ranges((0..).zip(parts).flat_map(inside).collect())
    }

    /// The range of an `int`, or of each `int` in a list.
    pub fn whole(&self) -> Option<RangeId> {
        self.0.first().filter(|(way, _)| way.is_empty()).map(|&(_, range)| range)
    }

    /// Those of one part of a tuple.
    pub fn part(&self, position: u32) -> Ranges {
        let inside = self.0.iter().filter(|(way, _)| way.first() == Some(&position));
        Ranges(inside.map(|(way, range)| (way[1..].to_vec(), *range)).collect())
    }

    /// How much a copy of it holds.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|entry| size_of_val(entry) + size_of_val(&entry.0[..])).sum()
    }
}

/// A declared type.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub ty: Type,
    pub ranges: Ranges,
    /// How many parts it has, with all its tuples written out.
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

pub const FALSE: ConstructorId = ConstructorId(0);
pub const TRUE: ConstructorId = ConstructorId(1);
pub const FIRST_SIDE: ConstructorId = ConstructorId(2);
pub const FIRST_PLACE: ConstructorId = ConstructorId(FIRST_SIDE.0 + Side::ALL.len() as u32);
pub const FIRST_COND: ConstructorId = ConstructorId(FIRST_PLACE.0 + Place::ALL.len() as u32);
pub const MARKER: ConstructorId = ConstructorId(FIRST_COND.0 + Cond::PLAIN.len() as u32);
/// Of every tuple. It has no name, and as many fields as it is given.
pub const TUPLE: ConstructorId = ConstructorId(MARKER.0 + 1);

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
        let (data, first) = (self.types.next_key(), self.constructors.next_key());
        for name in constructors {
            self.constructors.push(Constructor { name, data, fields: vec![] });
        }
        self.types.push(DataType {
            name: name.to_owned(),
            first,
            count: self.constructors.len() - first.index(),
        })
    }

    /// The values of `Side`, `Place` or `Cond`, for a message.
    pub fn describe(&self, ty: Type) -> Option<String> {
        let (Type::SIDE | Type::PLACE | Type::COND, Base::Data(id)) = (ty, ty.base) else { return None };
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

    /// What a message calls a field.
    pub fn field_subject(&self, id: FieldId) -> String {
        match &self.field(id).name {
            Some(name) => format!("field `{name}`"),
            None => format!("the field of `{}`", self.constructors[id.0].name),
        }
    }
}
