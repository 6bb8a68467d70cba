//! Classic bugs that the renderer can be made to commit.

use serde_derive::{Deserialize, Serialize};

/// Declares the faults. The last string of each is its explanation, for `pathscope faults` too.
macro_rules! faults {
    ($($variant:ident = $name:literal, $bug:literal;)*) => {
        /// A bug to inject. The faulty code really does the wrong thing, and events report only
        /// what happened.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Fault {
            $(#[doc = $bug] #[serde(rename = $name)] $variant,)*
        }

        impl Fault {
            /// Every fault.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The fault's name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What goes wrong, and what that does to the picture.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => $bug,)*
                }
            }
        }
    };
}

faults! {
    F32Distance = "f32-distance",
        "The free-flight distance is clamped to the surface, rounded to f32 and compared with the \
        f64 surface distance, and rays ignore hits nearer than 0.001. The rounding makes a false \
        collision just short of a boundary, the next ray skips that boundary, and the path takes \
        the medium with it.";
    NoRayOffset = "no-ray-offset",
        "Rays start exactly on the surface, so rounding makes many of them hit it again. Surfaces \
        get dark and speckled.";
    FixedEpsilon = "fixed-epsilon",
        "Hits nearer than 0.01 are ignored, whatever the scene's size. Paths slip into objects at \
        corners and where objects touch.";
    MediumToggle = "medium-toggle",
        "Each crossing of a surface flips the path between a medium and vacuum, instead of \
        following the normal. It goes wrong as soon as one medium lies in another.";
    NanCosine = "nan-cosine",
        "A cosine from a direction that is 0.1% too long goes unclamped into a square root. A \
        scatter close to the normal gives NaN.";
    RouletteUnweighted = "roulette-unweighted",
        "The survivors of Russian roulette are not made brighter, so indirect light is too dark.";
    HalfPdf = "half-pdf",
        "The diffuse lobe halves its pdf, so its weight doubles and indirect light is too bright.";
    MisDoubleCount = "mis-double-count",
        "Light sampling and scattering both get full weight, so light that both can find counts \
        twice.";
    SharedSeed = "shared-seed",
        "The seed leaves out the pixel, so all pixels draw the same numbers. Noise turns into bands \
        and hard-edged shadows.";
    LeakyTriangles = "leaky-triangles",
        "The triangle test drops hits within 0.001 (barycentric) of an edge, so light gets through \
        the seams of meshes.";
    Snap = "snap",
        "Every sample is taken at the centre of its pixel, whatever the filter and the offset ask \
        for. Edges are jagged, and they pop from pixel to pixel instead of sliding.";
    WrongJacobian = "wrong-jacobian",
        "A glossy lobe's pdf is that of its half vector, without the 1 / (4 cos) that makes it a \
        direction's. Sampling and evaluation agree on it, and rough reflections are too dark.";
    LightArea = "light-area",
        "A lamp's pdf takes it to be twice as large as it is, for shadow rays and for hits alike. \
        Direct light is too bright.";
    LightPdfOnHit = "light-pdf-on-hit",
        "When a scatter hits a lamp, the lamp's pdf is left by area. Each pair of MIS weights still \
        adds up to 1, but the two sides no longer fit together.";
}
