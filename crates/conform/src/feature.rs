//! What tests rest on.

/// A part of a renderer. A test that fails blocks the later ones of its own feature, and those of
/// each feature that rests on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Film,
    Camera,
    Geometry,
    Noise,
    Diffuse,
    Mirror,
    Depth,
    Glass,
    Metal,
    DirectLight,
    Mis,
    MirroredLight,
    Interreflection,
    LitGlass,
    LitMetal,
    Precision,
    Mix,
    Fog,
    PointLight,
    Lens,
    SmoothNormals,
}

impl Feature {
    fn parents(self) -> &'static [Self] {
        use Feature::*;
        match self {
            Film => &[],
            Camera => &[Film],
            Geometry => &[Camera],
            Noise => &[Geometry],
            Diffuse | Lens => &[Noise],
            Mirror | DirectLight => &[Diffuse],
            Depth | Metal => &[Mirror],
            Glass => &[Depth],
            Mis | PointLight => &[DirectLight],
            MirroredLight => &[Mis, Mirror],
            Interreflection => &[MirroredLight, Depth],
            LitGlass => &[Glass, Precision],
            LitMetal => &[Metal, Interreflection],
            Precision | Mix | Fog | SmoothNormals => &[Interreflection],
        }
    }

    pub fn rests_on(self, other: Self) -> bool {
        self == other || self.parents().iter().any(|parent| parent.rests_on(other))
    }
}
