use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Vec3;

/// A picture that lies on the floor, such as a flat game's map.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FloorPicture {
    /// A PNG or JPEG file. JSON has it in base64.
    #[serde(with = "file_bytes")]
    pub data: Arc<[u8]>,
    /// Where its top left corner lies: the least x and z.
    pub min: Vec3,
    /// Where its bottom right corner lies.
    pub max: Vec3,
}

impl FloorPicture {
    /// A picture that is stretched between two corners.
    pub fn new(data: impl Into<Arc<[u8]>>, min: Vec3, max: Vec3) -> Self {
        Self { data: data.into(), min, max }
    }
}

impl fmt::Debug for FloorPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FloorPicture({} bytes, from {:?} to {:?})", self.data.len(), self.min, self.max)
    }
}

mod file_bytes {
    use std::sync::Arc;

    use base64::{Engine, engine::general_purpose::STANDARD};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use serde_bytes::ByteBuf;

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&STANDARD.encode(bytes))
        } else {
            serializer.serialize_bytes(bytes)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[u8]>, D::Error> {
        if deserializer.is_human_readable() {
            let decoded = STANDARD.decode(String::deserialize(deserializer)?);
            decoded.map(Arc::from).map_err(|fault| D::Error::custom(format!("it is not base64: {fault}")))
        } else {
            Ok(ByteBuf::deserialize(deserializer)?.into_vec().into())
        }
    }
}
