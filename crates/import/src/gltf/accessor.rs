//! Typed arrays in buffers: strided, quantised or sparse.

use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, buffer};

use super::document::Document;
use crate::diagnostic::Result;

/// No bytes vouch for the count of an accessor without a buffer view. It may have this many
/// elements, or one for each byte of the buffers, since it is as long as some accessor with data.
const FEW_IMPLICIT_ELEMENTS: u64 = 1 << 16;

/// How the elements of one array are stored.
#[derive(Clone, Copy)]
struct Layout {
    accessor: usize,
    component: ComponentType,
    normalized: bool,
    count: usize,
}

impl Document {
    /// How many numbers each element of an accessor has.
    pub fn width(&self, index: usize) -> Result<usize> {
        match self.get("accessor", &self.root.accessors, index)?.type_ {
            Valid(shape) => Ok(shape.multiplicity()),
            _ => Err(self.at.error(format!("accessor {index} has an unknown type"))),
        }
    }

    /// The elements of an accessor, each made from `N` numbers.
    pub fn read<const N: usize, T: Clone>(
        &self,
        index: usize,
        make: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        let accessor = self.get("accessor", &self.root.accessors, index)?;
        let Accessor { count, normalized, .. } = *accessor;
        let failure = |cause: &str| Err(self.at.error(format!("accessor {index} {cause}")));
        let Valid(component) = accessor.component_type else {
            return failure("has an unknown component type");
        };
        let width = self.width(index)?;
        if width != N {
            return failure(&format!("has {width} numbers in each element, but needs {N}"));
        }
        let layout =
            Layout { accessor: index, component: component.0, normalized, count: count.0 as usize };
        let mut elements = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.unwrap_or_default().0;
                self.elements(view, offset, layout)?.map(&make).collect()
            }
            None if count.0 > FEW_IMPLICIT_ELEMENTS.max(self.buffered_bytes()) => {
                return failure(&format!("has no buffer view for its {} elements", count.0));
            }
            None => vec![make([0.0; N]); layout.count],
        };
        if let Some(Sparse { count, indices, values, .. }) = &accessor.sparse {
            let Valid(component) = indices.component_type else {
                return failure("has sparse indices of an unknown component type");
            };
            let layout = Layout { count: count.0 as usize, ..layout };
            let values = self.elements(values.buffer_view, values.byte_offset.0, layout)?;
            let layout = Layout { component: component.0, normalized: false, ..layout };
            let places = self.elements(indices.buffer_view, indices.byte_offset.0, layout)?;
            for ([place], value) in places.zip(values) {
                let Some(element) = elements.get_mut(place as usize) else {
                    return failure(&format!("replaces element {place}, which it does not have"));
                };
                *element = make(value);
            }
        }
        Ok(elements)
    }

    fn elements<const N: usize>(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        layout: Layout,
    ) -> Result<impl Iterator<Item = [f64; N]>> {
        let (bytes, stride) = self.view(view)?;
        let size = layout.component.size();
        let stride = stride.unwrap_or(N * size);
        let bytes = bytes.get(offset as usize..).unwrap_or_default();
        let room = bytes.len().checked_sub(N * size).map_or(0, |spare| spare / stride + 1);
        if layout.count > room {
            return Err(self.at.error(format!(
                "accessor {} has {} elements, but buffer view {view} has room for {room}",
                layout.accessor, layout.count
            )));
        }
        let element =
            move |i| std::array::from_fn(|j| layout.number(&bytes[i * stride + j * size..]));
        Ok((0..layout.count).map(element))
    }
}

impl Layout {
    /// The number at the start of these bytes.
    fn number(self, bytes: &[u8]) -> f64 {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (value, largest): (f64, f64) = match self.component {
            ComponentType::F32 => return f32::from_le_bytes(four()).into(),
            ComponentType::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            ComponentType::U32 => (u32::from_le_bytes(four()).into(), u32::MAX.into()),
        };
        if self.normalized { (value / largest).max(-1.0) } else { value }
    }
}
