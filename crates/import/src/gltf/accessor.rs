//! Typed arrays in buffers: strided, quantised or sparse.

use super::document::Document;
use super::fields::Fields;
use crate::diagnostic::Result;

/// No bytes vouch for the count of an accessor without a buffer view. It may have this many
/// elements, or one for each byte of the buffers, since it is as long as some accessor with data.
const FEW_IMPLICIT_ELEMENTS: usize = 1 << 16;

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

/// How the elements of one array are stored.
#[derive(Clone, Copy)]
struct Layout {
    accessor: usize,
    component: Component,
    normalized: bool,
    count: usize,
}

impl Document<'_> {
    /// How many numbers each element of an accessor has.
    pub fn width(&self, index: usize) -> Result<usize> {
        match self.entry("accessor", index)?.text("type")? {
            Some("SCALAR") => Ok(1),
            Some("VEC2") => Ok(2),
            Some("VEC3") => Ok(3),
            Some("VEC4" | "MAT2") => Ok(4),
            Some("MAT3") => Ok(9),
            Some("MAT4") => Ok(16),
            _ => Err(self.at.error(format!("accessor {index} has an unknown type"))),
        }
    }

    /// The elements of an accessor, each made from `N` numbers. There are none if there is no accessor.
    pub fn read<const N: usize, T: Clone>(
        &self,
        index: Option<usize>,
        make: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        let Some(index) = index else { return Ok(Vec::new()) };
        let accessor = self.entry("accessor", index)?;
        accessor.ignore(["min", "max"]);
        let failure = |cause: &str| Err(self.at.error(format!("accessor {index} {cause}")));
        let width = self.width(index)?;
        if width != N {
            return failure(&format!("has {width} numbers in each element, but needs {N}"));
        }
        let (count, normalized) = (accessor.required_index("count")?, accessor.flag("normalized")?);
        let layout =
            Layout { accessor: index, component: Component::of(accessor)?, normalized, count };
        let mut elements = if let Some(numbers) = self.unpacked_accessors.get(&index) {
            accessor.ignore(["bufferView", "byteOffset"]);
            numbers
                .as_chunks()
                .0
                .iter()
                .map(|it: &[f64; N]| make(it.map(|it| layout.scaled(it))))
                .collect()
        } else if accessor.has("bufferView") {
            self.elements(accessor, layout)?.map(&make).collect()
        } else if count > FEW_IMPLICIT_ELEMENTS.max(self.buffered_bytes) {
            return failure(&format!("has no buffer view for its {count} elements"));
        } else {
            accessor.ignore(["byteOffset"]);
            vec![make([0.0; N]); count]
        };
        let sparse = accessor.child("sparse");
        if sparse.exists() {
            let (layout, indices) = (
                Layout { count: sparse.required_index("count")?, ..layout },
                sparse.child("indices"),
            );
            let values = self.elements(sparse.child("values"), layout)?;
            let layout = Layout { component: Component::of(indices)?, normalized: false, ..layout };
            for ([place], value) in self.elements(indices, layout)?.zip(values) {
                let Some(element) = elements.get_mut(place as usize) else {
                    return failure(&format!("replaces element {place}, which it does not have"));
                };
                *element = make(value);
            }
        }
        Ok(elements)
    }

    /// `source` names a buffer view and an offset in it.
    fn elements<const N: usize>(
        &self,
        source: Fields<'_>,
        layout: Layout,
    ) -> Result<impl Iterator<Item = [f64; N]>> {
        let view = source.required_index("bufferView")?;
        let (bytes, stride) = self.view(view)?;
        let size = layout.component.size();
        let stride = stride.unwrap_or(N * size);
        let bytes = bytes.get(source.index("byteOffset")?.unwrap_or(0)..).unwrap_or_default();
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

impl Component {
    fn of(owner: Fields<'_>) -> Result<Self> {
        Ok(match owner.required_index("componentType")? {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(owner.must_be("componentType", "5120 to 5123, 5125 or 5126")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

impl Layout {
    /// The number at the start of these bytes.
    fn number(self, bytes: &[u8]) -> f64 {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        self.scaled(match self.component {
            Component::F32 => f32::from_le_bytes(four()).into(),
            Component::I8 => (bytes[0] as i8).into(),
            Component::U8 => bytes[0].into(),
            Component::I16 => i16::from_le_bytes(two()).into(),
            Component::U16 => u16::from_le_bytes(two()).into(),
            Component::U32 => u32::from_le_bytes(four()).into(),
        })
    }

    /// What a stored number stands for.
    fn scaled(self, value: f64) -> f64 {
        let largest: f64 = match self.component {
            Component::F32 => return value,
            Component::I8 => i8::MAX.into(),
            Component::U8 => u8::MAX.into(),
            Component::I16 => i16::MAX.into(),
            Component::U16 => u16::MAX.into(),
            Component::U32 => u32::MAX.into(),
        };
        if self.normalized { (value / largest).max(-1.0) } else { value }
    }
}
