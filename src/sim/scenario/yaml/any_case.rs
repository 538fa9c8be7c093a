//! A deserializer that reads a type's own keys and choices in any letter case, and suggests one for a wrong name.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Visitor};

use crate::sim::text::suggestion;

type Names = &'static [&'static str];

/// Wraps each of serde's parts in turn, so as to reach nested types.
pub struct AnyCase<T> {
    inner: T,
    /// What the names are, and those that the type being read has.
    expected: (&'static str, Names),
}

impl<T> AnyCase<T> {
    pub fn new(inner: T) -> Self {
        Self { inner, expected: ("name", &[]) }
    }
}

macro_rules! forward {
    ($($method:ident($($name:ident: $type:ty),*))* => $wrap:path) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($name,)* $wrap(visitor))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyCase<D> {
    type Error = D::Error;

    forward! {
        deserialize_any() deserialize_ignored_any() deserialize_bool() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_char() deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_unit() deserialize_unit_struct(name: &'static str)
        => std::convert::identity
    }

    forward! {
        deserialize_option() deserialize_seq() deserialize_map() deserialize_newtype_struct(name: &'static str)
        deserialize_tuple(length: usize) deserialize_tuple_struct(name: &'static str, length: usize)
        => AnyCase::new
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        keys: Names,
        inner: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_struct(name, keys, AnyCase { inner, expected: ("key", keys) })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, name: &'static str, all: Names, inner: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_enum(name, all, AnyCase { inner, expected: ("choice", all) })
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_identifier(AnyCase { inner, expected: self.expected })
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for AnyCase<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(formatter)
    }

    fn visit_str<E: Error>(self, written: &str) -> Result<V::Value, E> {
        let (kind, names) = self.expected;
        let name = names.iter().copied().find(|name| name.eq_ignore_ascii_case(written)).unwrap_or(written);
        let unknown = |_: E| E::custom(format!("unknown {kind} `{written}`; {}", suggestion(written, names.to_vec())));
        self.inner.visit_str(name).map_err(unknown)
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(AnyCase::new(value))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(AnyCase::new(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(AnyCase::new(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(AnyCase { inner, expected: self.expected })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(AnyCase { inner, expected: self.expected })
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for AnyCase<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(AnyCase { inner, expected: self.expected })
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for AnyCase<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(AnyCase::new(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for AnyCase<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, inner: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(AnyCase { inner, expected: self.expected })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(AnyCase::new(seed))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for AnyCase<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(self, inner: S) -> Result<(S::Value, A::Variant), A::Error> {
        self.inner.variant_seed(AnyCase { inner, expected: self.expected })
    }
}
