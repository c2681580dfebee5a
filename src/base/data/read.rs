//! Reads a tree into any serde type. Keys and names match in any letter case, `"45%"` is a number, one value is a list
//! of one, and a bare value stands for a table's first field. Unknown keys are all reported, each with a suggestion.

use std::cell::RefCell;
use std::fmt;

use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};

use super::{Entry, Node, Value};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::words;

/// Far above any game figure, and low enough that sums of figures cannot overflow.
const LARGEST_FIGURE: f64 = 1_000_000.0;
const LARGEST_AMOUNT: f64 = 1e13;

type ReadResult<T> = std::result::Result<T, Diagnostic>;

impl Node<'_> {
    pub fn read<T: DeserializeOwned>(&self) -> crate::base::diagnostic::Result<T> {
        self.read_with(None, &[])
    }

    /// Reads a node from which the keys in `taken` have been removed. They are still suggested for a misspelt key.
    pub fn read_hinting<T: DeserializeOwned>(&self, taken: &[&str]) -> crate::base::diagnostic::Result<T> {
        self.read_with(None, taken)
    }

    /// Reads a node that `T` shares with another reader, which answers for the keys that `is_theirs` accepts, such as `theirs`.
    pub fn read_beside<T: DeserializeOwned>(
        &self,
        is_theirs: &dyn Fn(&str) -> bool,
        theirs: &[&str],
    ) -> crate::base::diagnostic::Result<T> {
        self.read_with(Some(is_theirs), theirs)
    }

    fn read_with<T: DeserializeOwned>(
        &self,
        shared: Option<&dyn Fn(&str) -> bool>,
        hints: &[&str],
    ) -> crate::base::diagnostic::Result<T> {
        let mistakes = RefCell::new(Error::default());
        let read = T::deserialize(Reader { node: self, mistakes: &mistakes, shared, hints });
        let mut mistakes = mistakes.into_inner();
        match read {
            Ok(value) => mistakes.or(value),
            Err(mistake) => {
                mistakes.add(self.blame(mistake));
                Err(mistakes)
            }
        }
    }
}

impl de::Error for Diagnostic {
    fn custom<T: fmt::Display>(message: T) -> Self {
        // serde hands on a nested diagnostic only as text.
        let message = message.to_string();
        match message.split_once("\n  hint: ") {
            Some((message, hint)) => Diagnostic::new(message).hint(hint),
            None => Diagnostic::new(message),
        }
    }

    fn missing_field(field: &'static str) -> Self {
        Diagnostic::new(format!("“{field}” is missing"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Diagnostic::new(format!("“{field}” is given twice"))
    }
}

#[derive(Clone, Copy)]
struct Reader<'n, 'a> {
    node: &'n Node<'a>,
    mistakes: &'n RefCell<Error>,
    /// This and `shared` are set only for the outermost node.
    hints: &'n [&'n str],
    shared: Option<&'n dyn Fn(&str) -> bool>,
}

impl<'n, 'a> Reader<'n, 'a> {
    fn place(self, found: Diagnostic) -> Diagnostic {
        found.at(self.node.source, self.node.offset)
    }

    fn expected(self, what: &str) -> Diagnostic {
        let found = match &self.node.value {
            Value::Nothing => "nothing".into(),
            Value::Bool(truth) => truth.to_string(),
            Value::Number(number) => words::shorten(&number.to_string()).into_owned(),
            Value::Text(text) => format!("“{}”", words::shorten(text)),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a table".into(),
        };
        self.place(Diagnostic::new(format!("expected {what}, found {found}")))
    }

    fn number(self) -> ReadResult<f64> {
        let number = match &self.node.value {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.trim().trim_end_matches('%').trim().replace(words::is_dash, "-").parse().ok(),
            _ => None,
        };
        number.filter(|number| number.abs() <= LARGEST_AMOUNT).ok_or_else(|| self.expected("a number"))
    }

    fn whole(self, low: f64, high: f64) -> ReadResult<i64> {
        match self.number()? {
            number if number.fract() != 0.0 => Err(self.expected("a whole number")),
            number if (low..=high).contains(&number) => Ok(number as i64),
            _ => Err(self.expected(&format!(
                "a number from {} to {}",
                words::grouped(low as i64),
                words::grouped(high as i64)
            ))),
        }
    }

    fn fields(self, entries: &'n [Entry<'a>], known: Option<&'static [&'static str]>) -> Fields<'n, 'a> {
        Fields {
            entries: entries.iter(),
            known,
            shared: self.shared,
            hints: self.hints,
            current: Reader { shared: None, hints: &[], ..self },
        }
    }
}

/// The one of `known` that `typed` means.
fn meant(typed: &str, known: &'static [&'static str]) -> Option<&'static str> {
    known
        .iter()
        .find(|&&name| name == typed)
        .or_else(|| known.iter().find(|name| words::same_key(name, typed)))
        .copied()
}

impl<'de> de::Deserializer<'de> for Reader<'_, '_> {
    type Error = Diagnostic;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        match &self.node.value {
            Value::Nothing => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Number(number) if number.fract() == 0.0 => visitor.visit_i64(*number as i64),
            Value::Number(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        match (&self.node.value, self.node.text().map(words::key).as_deref()) {
            (Value::Bool(true), _) | (_, Some("true" | "yes")) => visitor.visit_bool(true),
            (Value::Bool(false), _) | (_, Some("false" | "no")) => visitor.visit_bool(false),
            _ => Err(self.expected("true or false")),
        }
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        visitor.visit_i64(self.whole(-LARGEST_FIGURE, LARGEST_FIGURE)?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        visitor.visit_i64(self.whole(0.0, LARGEST_FIGURE)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        match &self.node.value {
            Value::Text(text) if text.contains('\r') => visitor.visit_string(text.replace("\r\n", "\n")),
            Value::Text(text) => visitor.visit_str(text),
            Value::Number(number) => visitor.visit_string(number.to_string()),
            Value::Nothing => visitor.visit_str(""),
            _ => Err(self.expected("text in quotes")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        if matches!(self.node.value, Value::Nothing) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> ReadResult<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        // Remembers the item being read, to place a mistake that its type finds after reading it.
        let current = std::cell::Cell::new(self);
        let items = self.node.items().iter().map(|node| Reader { node, ..self }).inspect(|&item| current.set(item));
        visitor.visit_seq(SeqDeserializer::new(items)).map_err(|found| current.get().place(found))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> ReadResult<V::Value> {
        let Value::Map(entries) = &self.node.value else { return Err(self.expected("a table of names and values")) };
        if entries.len() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            let twice = entries.iter().find(|entry| !seen.insert(entry.key.to_lowercase()));
            if let Some(Entry { key, node }) = twice {
                return Err(Reader { node, ..self }.place(Diagnostic::new(format!("“{key}” is given twice"))));
            }
        }
        visitor.visit_map(self.fields(entries, None))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> ReadResult<V::Value> {
        let read = match &self.node.value {
            Value::Map(entries) => visitor.visit_map(self.fields(entries, Some(known))),
            _ => {
                visitor.visit_map(self.fields(&[Entry { key: known[0].into(), node: self.node.clone() }], Some(known)))
            }
        };
        read.map_err(|found| self.place(found))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> ReadResult<V::Value> {
        let typed = self.node.text().ok_or_else(|| self.expected(&words::list(known, "or")))?;
        let what = if name == "Stat" { "characteristic".into() } else { name.to_lowercase() };
        let variant = meant(typed, known).ok_or_else(|| self.place(Diagnostic::unknown(&what, typed, known)))?;
        visitor.visit_enum(StrDeserializer::new(variant))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 i128 u8 u16 u64 u128 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, Diagnostic> for Reader<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Fields<'n, 'a> {
    entries: std::slice::Iter<'n, Entry<'a>>,
    /// A struct's fields; a map takes any key.
    known: Option<&'static [&'static str]>,
    shared: Option<&'n dyn Fn(&str) -> bool>,
    hints: &'n [&'n str],
    current: Reader<'n, 'a>,
}

impl<'de> MapAccess<'de> for Fields<'_, '_> {
    type Error = Diagnostic;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> ReadResult<Option<K::Value>> {
        for Entry { key, node } in self.entries.by_ref() {
            self.current.node = node;
            let Some(known) = self.known else {
                let key = node.with(Value::Text(key.as_ref().into()));
                return seed
                    .deserialize(Reader { node: &key, mistakes: self.current.mistakes, shared: None, hints: &[] })
                    .map(Some);
            };
            let is_theirs = || self.shared.is_some_and(|is_theirs| is_theirs(key));
            if let Some(field) = meant(key, known) {
                return seed.deserialize(StrDeserializer::new(field)).map(Some);
            }
            let mut mistakes = self.current.mistakes.borrow_mut();
            if !mistakes.is_full() && !is_theirs() {
                mistakes.add(self.current.place(Diagnostic::unknown_key(key, known.iter().chain(self.hints))));
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> ReadResult<V::Value> {
        seed.deserialize(self.current).map_err(|found| self.current.place(found))
    }
}
