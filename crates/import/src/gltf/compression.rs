//! Unpacks Draco meshes and meshopt buffer views.

use draco_core::{DecoderBuffer, Mesh, MeshDecoder};

use super::document::Document;
use super::fields::Fields;
use crate::diagnostic::Result;

pub(super) const DRACO: &str = "KHR_draco_mesh_compression";
pub(super) const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// No meshopt stream is packed tighter, even if it is all zeros.
const MOST_BYTES_PER_BYTE: usize = 2048;

/// The meshopt extension of a buffer or a view, which has had two names.
pub(super) fn meshopt(owner: Fields<'_>) -> Fields<'_> {
    let [first, second] = MESHOPT.map(|name| owner.extension(name));
    if first.exists() { first } else { second }
}

impl Document<'_> {
    /// Fills the views and the accessors whose data is compressed.
    pub(super) fn unpack(&mut self) -> Result<()> {
        let root = self.root.peeking();
        for index in 0..root.list("bufferViews")?.len() {
            if root.entry("bufferViews", "buffer view", index).is_ok_and(|it| meshopt(it).exists())
            {
                let bytes = self.unpack_view(index)?;
                self.unpacked_views.insert(index, bytes);
            }
        }
        let meshes =
            (0..root.list("meshes")?.len()).filter_map(|it| root.entry("meshes", "mesh", it).ok());
        for mesh in meshes.collect::<Vec<_>>() {
            for index in 0..mesh.list("primitives")?.len() {
                self.unpack_primitive(mesh.entry("primitives", "primitive", index)?)?;
            }
        }
        Ok(())
    }

    fn unpack_view(&self, index: usize) -> Result<Vec<u8>> {
        let view = self.entry("buffer view", index)?;
        // The view's own range is in the fallback buffer, and it may belong to an animation that is not played.
        view.ignore(["buffer", "byteOffset", "byteLength", "byteStride", "target"]);
        let source = meshopt(view);
        let (packed, count, stride) = (
            self.range(source, index)?,
            source.required_index("count")?,
            source.required_index("byteStride")?,
        );
        let damaged = |cause: &dyn std::fmt::Display| {
            self.at.error(format!("buffer view {index} cannot be unpacked: {cause}"))
        };
        if count.saturating_mul(stride.max(4)) > MOST_BYTES_PER_BYTE * packed.len() {
            return Err(damaged(&format!("{} bytes cannot hold {count} elements", packed.len())));
        }
        let indices = |decode: fn(&mut [u32], usize, &[u8], usize) -> meshoptimizer::Result<()>| {
            let mut indices = vec![0; count];
            decode(&mut indices, count, packed, packed.len())?;
            Ok(indices.iter().flat_map(|it| it.to_le_bytes().into_iter().take(stride)).collect())
        };
        let bytes: meshoptimizer::Result<Vec<u8>> = match source.text("mode")? {
            Some("ATTRIBUTES") => {
                let mut bytes = vec![0; count * stride];
                meshoptimizer::decode_vertex_buffer(&mut bytes, count, stride, packed, packed.len())
                    .map(|()| bytes)
            }
            Some("TRIANGLES") => indices(meshoptimizer::decode_index_buffer),
            Some("INDICES") => indices(meshoptimizer::decode_index_sequence),
            _ => return Err(source.must_be("mode", "\"ATTRIBUTES\", \"TRIANGLES\" or \"INDICES\"")),
        };
        let filter = match source.text("filter")? {
            None | Some("NONE") => |_: &mut [u8], _, _| Ok(()),
            Some("OCTAHEDRAL") => meshoptimizer::decode_filter_oct,
            Some("QUATERNION") => meshoptimizer::decode_filter_quat,
            Some("EXPONENTIAL") => meshoptimizer::decode_filter_exp,
            Some("COLOR") => meshoptimizer::decode_filter_color,
            Some(_) => return Err(source.must_be("filter", "a filter of meshopt")),
        };
        bytes
            .and_then(|mut it| filter(&mut it, count, stride).map(|()| it))
            .map_err(|error| damaged(&error))
    }

    fn unpack_primitive(&mut self, primitive: Fields<'_>) -> Result<()> {
        let (source, attributes) = (primitive.extension(DRACO), primitive.child("attributes"));
        let is_done = |accessor| self.unpacked_accessors.contains_key(&accessor);
        if !source.exists() || attributes.index("POSITION")?.is_none_or(is_done) {
            return Ok(());
        }
        let (view, mut mesh) = (source.required_index("bufferView")?, Mesh::new());
        let decoded =
            MeshDecoder::new().decode(&mut DecoderBuffer::new(self.view(view)?.0), &mut mesh);
        decoded.map_err(|error| {
            self.at
                .error(format!("the Draco mesh in buffer view {view} cannot be unpacked: {error}"))
        })?;
        let ids = source.child("attributes");
        for key in ids.keys() {
            let Some(accessor) = attributes.index(key)? else { continue };
            let attribute = u32::try_from(ids.required_index(key)?)
                .ok()
                .and_then(|id| mesh.attribute_by_unique_id(id));
            let attribute =
                attribute.ok_or_else(|| ids.must_be(key, "an attribute of its Draco mesh"))?;
            let values = attribute.read_f32s(mesh.num_points(), self.width(accessor)?);
            self.unpacked_accessors.insert(accessor, values.into_iter().map(f64::from).collect());
        }
        let corners = mesh.faces().iter().flatten().map(|corner| f64::from(corner.0));
        let accessor = primitive
            .index("indices")?
            .ok_or_else(|| primitive.must_be("indices", "given for a Draco mesh"))?;
        self.unpacked_accessors.insert(accessor, corners.collect());
        Ok(())
    }
}
