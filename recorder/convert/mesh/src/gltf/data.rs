//! The numbers behind a glTF file's accessors, however they are stored.

use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use super::document::{Document, entry};

/// An accessor with no data of its own is all zeros, and may not be longer than this.
const MOST_ZEROS: usize = 1 << 24;

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self, String> {
        match code {
            5120 => Ok(Self::I8),
            5121 => Ok(Self::U8),
            5122 => Ok(Self::I16),
            5123 => Ok(Self::U16),
            5125 => Ok(Self::U32),
            5126 => Ok(Self::F32),
            _ => Err(format!("{code} is not a componentType")),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// From the first bytes of the slice.
    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }

    /// An integer as a share of the greatest that its type holds.
    fn normalised(self, number: f64) -> f64 {
        match self {
            Self::I8 => (number / f64::from(i8::MAX)).max(-1.0),
            Self::U8 => number / f64::from(u8::MAX),
            Self::I16 => (number / f64::from(i16::MAX)).max(-1.0),
            Self::U16 => number / f64::from(u16::MAX),
            Self::U32 | Self::F32 => number,
        }
    }
}

pub(super) struct Data<'a> {
    path: &'a Path,
    document: &'a Document,
    /// A GLB file's own buffer.
    chunk: Option<&'a [u8]>,
    /// Read when first needed, so that a missing file of animations does no harm.
    buffers: HashMap<usize, Cow<'a, [u8]>>,
}

impl<'a> Data<'a> {
    pub fn new(path: &'a Path, document: &'a Document, chunk: Option<&'a [u8]>) -> Self {
        Self { path, document, chunk, buffers: HashMap::new() }
    }

    /// `what` is for messages, such as "positions".
    pub fn vectors<const N: usize>(&mut self, accessor: usize, what: &str) -> Result<Vec<[f32; N]>, String> {
        let elements = self.elements::<N>(accessor, what)?;
        Ok(elements.into_iter().map(|element| element.map(|number| number as f32)).collect())
    }

    pub fn indices(&mut self, accessor: usize) -> Result<Vec<u32>, String> {
        let as_index = |[number]: [f64; 1]| (f64::from(number as u32) == number).then_some(number as u32);
        let indices: Option<_> = self.elements(accessor, "indices")?.into_iter().map(as_index).collect();
        indices.ok_or_else(|| "indices must be unsigned integers".to_owned())
    }

    fn elements<const N: usize>(&mut self, index: usize, what: &str) -> Result<Vec<[f64; N]>, String> {
        let accessor = entry(&self.document.accessors, "accessor", index)?;
        let shape = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
        if accessor.shape != shape {
            return Err(format!("{what} must be {shape}, not {}", accessor.shape));
        }
        let component = Component::from_code(accessor.component_type)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => self.run(view, accessor.byte_offset, component, accessor.count, what)?,
            None if accessor.count <= MOST_ZEROS => vec![[0.0; N]; accessor.count],
            None => return Err(format!("{what} have no buffer")),
        };
        if let Some(sparse) = &accessor.sparse {
            let (at, values) = (&sparse.indices, &sparse.values);
            let index_type = Component::from_code(at.component_type.unwrap_or_default())?;
            let at = self.run::<1>(at.buffer_view, at.byte_offset, index_type, sparse.count, what)?;
            let values = self.run(values.buffer_view, values.byte_offset, component, sparse.count, what)?;
            for ([index], value) in at.into_iter().zip(values) {
                *elements
                    .get_mut(index as usize)
                    .ok_or_else(|| format!("{what} have no element {index}"))? = value;
            }
        }
        if accessor.normalized {
            elements.as_flattened_mut().iter_mut().for_each(|number| *number = component.normalised(*number));
        }
        Ok(elements)
    }

    /// `count` elements of a buffer view, from `offset` bytes into it.
    fn run<const N: usize>(
        &mut self,
        view: usize,
        offset: usize,
        component: Component,
        count: usize,
        what: &str,
    ) -> Result<Vec<[f64; N]>, String> {
        let view = entry(&self.document.buffer_views, "buffer view", view)?;
        let size = N * component.size();
        let stride = view.byte_stride.unwrap_or(size).max(size);
        let buffer = self.buffer(view.buffer)?;
        let bytes = buffer.get(view.byte_offset..).and_then(|rest| rest.get(offset..view.byte_length));
        let whole =
            bytes.unwrap_or_default().chunks(stride).take(count).filter(|element| element.len() >= size);
        let read =
            |element: &[u8]| std::array::from_fn(|axis| component.read(&element[axis * component.size()..]));
        let elements = Vec::from_iter(whole.map(read));
        if elements.len() < count {
            return Err(format!("{what} lie outside their buffer"));
        }
        Ok(elements)
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8], String> {
        let slot = match self.buffers.entry(index) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(slot) => slot,
        };
        let bytes = match &entry(&self.document.buffers, "buffer", index)?.uri {
            Some(uri) => Cow::Owned(fetch(self.path, uri)?),
            None => Cow::Borrowed(self.chunk.ok_or("its binary chunk is missing")?),
        };
        Ok(slot.insert(bytes))
    }
}

/// The bytes in a `data:` URI, or in the file that it names beside `path`.
fn fetch(path: &Path, uri: &str) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        return STANDARD.decode(data).map_err(|error| format!("a buffer is not base64: {error}"));
    }
    let file = path.with_file_name(&*percent_decode_str(uri).decode_utf8_lossy());
    std::fs::read(&file).map_err(|error| format!("cannot read {}: {error}", file.display()))
}
