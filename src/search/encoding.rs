//! Writes the parts of a task as whole numbers, for `#[serde(with = "encoding")]`.
//!
//! A task must give the same outcome on any worker. JSON has no infinity, so a float goes as its bits.

use crate::core::model::{Layout, ServerIndex};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use typed_index_collections::TiVec;

pub(super) trait Encode {
    type Encoded: Serialize + DeserializeOwned;

    fn encode(&self) -> Self::Encoded;
    fn decode(encoded: Self::Encoded) -> Self;
}

pub(super) fn serialize<T: Encode, S: Serializer>(value: &T, writer: S) -> Result<S::Ok, S::Error> {
    value.encode().serialize(writer)
}

pub(super) fn deserialize<'de, T: Encode, D: Deserializer<'de>>(reader: D) -> Result<T, D::Error> {
    T::Encoded::deserialize(reader).map(T::decode)
}

/// Implements [`Encode`] from the two conversions.
macro_rules! encode {
    (<$($parameter:ident $(: $bound:ident)?),*> $type:ty => $encoded:ty, $encode:expr, $decode:expr) => {
        impl<$($parameter $(: $bound)?),*> Encode for $type {
            type Encoded = $encoded;

            fn encode(&self) -> $encoded {
                let encode: fn(&Self) -> $encoded = $encode;
                encode(self)
            }

            fn decode(encoded: $encoded) -> Self {
                let decode: fn($encoded) -> Self = $decode;
                decode(encoded)
            }
        }
    };
}

encode!(<> f64 => u64, |it| it.to_bits(), f64::from_bits);
encode!(<> ServerIndex => u32, |it| it.0, ServerIndex);
encode!(<> Layout => Vec<Option<Vec<u32>>>, |it| it.0.encode(), |it| Layout(Vec::decode(it)));
encode!(<T: Encode> Option<T> => Option<T::Encoded>,
    |it| it.as_ref().map(T::encode), |it| it.map(T::decode));
encode!(<T: Encode> Vec<T> => Vec<T::Encoded>,
    |it| it.iter().map(T::encode).collect(), |it| it.into_iter().map(T::decode).collect());
encode!(<K, T: Encode> TiVec<K, T> => Vec<T::Encoded>,
    |it| it.raw.encode(), |it| Vec::decode(it).into());

#[test]
fn every_float_comes_back_to_the_bit() {
    #[derive(Serialize, Deserialize)]
    struct Floats(#[serde(with = "self")] Vec<f64>);

    let floats = vec![0.1, -0.0, f64::MIN_POSITIVE, f64::INFINITY, f64::NAN];
    let text = serde_json::to_string(&Floats(floats.clone())).unwrap();
    let Floats(read) = serde_json::from_str(&text).unwrap();
    assert_eq!(read.encode(), floats.encode());
}
