//! The table of cause codes. The part before the slash is the family: where the mistake is.

use crate::cause::CauseCode;

macro_rules! causes {
    ($($constant:ident = $code:literal, $description:literal;)*) => {
        $(#[doc = $description]
        pub const $constant: CauseCode = CauseCode { code: $code, description: $description };)*

        /// Every code that a finding can have, unless a user's detector gives its own.
        pub const ALL: &[CauseCode] = &[$($constant),*];
    };
}

causes! {
    NOT_FINITE = "number/not-finite", "A calculation gave NaN or infinity.";
    NEGATIVE = "number/negative", "A weight, a pdf or a radiance is below zero.";
    CAMERA_NOT_UNIT = "camera/not-unit", "The camera's rays are not normalised.";
    OUT_OF_VIEW = "camera/out-of-view", "The camera does not look at the object.";
    CONSTANT_RANDOM = "random/constant", "One of the random numbers is the same in every sample.";
    SHARED_SEED = "random/shared-seed", "Different samples start from the same seed.";
    ACNE = "intersection/acne", "Rays hit the surface that they start on.";
    MISSED_HIT = "intersection/missed-hit", "A ray passes through a surface that it should hit.";
    FLIPPED = "normal/flipped", "Triangles, or the normals at their vertices, face the wrong way.";
    SMOOTHED = "normal/smoothed", "Shading normals lean too far from the geometric ones.";
    BELOW_SURFACE = "normal/below-surface", "A reflection about a shading normal goes below the real surface.";
    SCATTER_NOT_UNIT = "scatter/not-unit", "A scattered direction is not normalised.";
    SCATTER_PDF = "scatter/wrong-pdf", "A material's pdf is not the density of the directions that it samples.";
    GAINS_ENERGY = "scatter/gains-energy", "A material's model gives back more light than its albedo allows.";
    REFRACTION_NOT_UNIT = "refraction/not-unit", "A refracted direction is not normalised.";
    LIGHT_NOT_UNIT = "light/not-unit", "The direction to a sampled light is not normalised.";
    LIGHT_PDF = "light/wrong-pdf", "A light's pdf is not the density of the points that it samples.";
    FACING_AWAY = "light/facing-away", "A one-sided lamp shines away from what it should light.";
    UNLIT = "light/unlit", "No light shines on that side of a surface.";
    TOO_BRIGHT = "light/too-bright", "A light is too strong, or in plain view.";
    RARE_PATH = "light/rare-path", "Much light takes a path that is valid but seldom sampled, such as a caustic.";
    MIS_WEIGHTS = "mis/wrong-weights", "The weights of light sampling and of scattering do not add up to 1.";
    MIS_DELTA = "mis/delta-weighted", "Light that only one strategy can find is weighted as if both could.";
    BLOCKED = "shadow/blocked", "An object stands between a light and what it should light.";
    THROUGH_GLASS = "shadow/through-glass", "The light is behind glass, which stops shadow rays.";
    ROULETTE_WEIGHT = "roulette/wrong-weight", "The survivors of Russian roulette are not divided once by their chance.";
    ROULETTE_RATE = "roulette/wrong-rate", "Paths survive Russian roulette at another rate than it claims.";
    DEPTH_TOO_LOW = "depth/too-low", "The depth limit ends paths that still carry light.";
    NOT_SWITCHED = "medium/not-switched", "Crossing a boundary does not set the path's medium.";
    COLLISION_AT_BOUNDARY = "medium/collision-at-boundary", "After a collision at a medium's very boundary, the next ray skips that boundary.";
    TOO_DENSE = "medium/too-dense", "A medium is so dense or so deep that light does not get through.";
    MEDIUM_ALBEDO = "medium/albedo", "A medium scatters more light than it receives.";
    MEDIUM_IGNORED = "medium/ignored", "The scene's integrator leaves out its media.";
    HOLE = "geometry/hole", "A surface that should be closed has a hole or a crack.";
    OPEN_SHEET = "geometry/open-sheet", "A sheet has the material of a solid.";
    COINCIDENT = "geometry/coincident", "Two surfaces lie in the same place.";
    DEGENERATE = "geometry/degenerate", "Triangles have no area.";
    BURIED = "geometry/buried", "An object is inside another.";
    HIDDEN = "geometry/hidden", "An object is behind another.";
    TOO_SMALL = "geometry/too-small", "An object is smaller than a pixel.";
    ALBEDO = "material/albedo", "A material's colour is above 1.";
    BLACK = "material/black", "A material's colour is zero.";
    MISSING_ATTRIBUTE = "material/missing-attribute", "A material reads UVs or vertex colours that its mesh lacks.";
    MISSING_ALPHA = "material/missing-alpha", "A texture has no alpha, or its alpha is not read.";
    WRONG_PARAMETER = "material/wrong-parameter", "A parameter is outside the range that its author expects.";
    UNUSED_PARAMETER = "material/unused-parameter", "Something in the scene's file has no effect.";
    UNSET_PARAMETER = "material/unset-parameter", "Something that matters was left to its default.";
    CUSTOM = "custom/unspecified", "A detector of your own gave its cause in words alone.";
}
