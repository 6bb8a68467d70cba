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
    FILM_GAMMA = "film/gamma", "Gamma is left out, applied twice, inverted, or applied before averaging.";
    FILM_MEAN = "film/wrong-mean", "A pixel is not the sum of its samples over their number.";
    FILM_CLAMP = "film/clamp", "Values are clamped too early, or not at all.";
    FILM_LAYOUT = "film/layout", "Rows, columns or channels are saved in the wrong order.";
    CAMERA_NOT_UNIT = "camera/not-unit", "The camera's rays are not normalised.";
    NO_JITTER = "camera/no-jitter", "All samples of a pixel go through one point of it.";
    NOT_SQUARE = "camera/aspect", "The camera's aspect ratio is not the frame's.";
    CAMERA_AXES = "camera/axes", "The camera's axes are swapped, reversed or not at right angles.";
    CAMERA_FOV = "camera/field-of-view", "The view is wider or narrower than its angle says.";
    OFF_CENTRE = "camera/off-centre", "A pixel's samples do not lie around its centre.";
    OUT_OF_VIEW = "camera/out-of-view", "The camera does not look at the object.";
    INSIDE_SOLID = "camera/inside-solid", "The camera is inside an object.";
    CLIPPED = "camera/clipped", "The near or the far plane cuts away what the camera should see.";
    IN_MEDIUM = "camera/in-medium", "The camera's rays do not start in the medium that it stands in.";
    CONSTANT_RANDOM = "random/constant", "One of the random numbers is the same in every sample.";
    SHARED_SEED = "random/shared-seed", "Different samples start from the same seed.";
    REUSED_RANDOM = "random/reused", "One random number serves two dimensions or two bounces.";
    BIASED_RANDOM = "random/not-uniform", "Random numbers are not uniform where they are used.";
    ACNE = "intersection/acne", "Rays hit the surface that they start on.";
    MISSED_HIT = "intersection/missed-hit", "A ray passes through a surface that it should hit.";
    FALSE_HIT = "intersection/false-hit", "A ray ends where there is no surface.";
    BEHIND_ORIGIN = "intersection/behind-origin", "A hit behind the start of a ray is accepted.";
    OFF_RAY = "intersection/off-ray", "A hit's position is not on its ray.";
    FLIPPED = "normal/flipped", "Triangles, or the normals at their vertices, face the wrong way.";
    SMOOTHED = "normal/smoothed", "Shading normals lean too far from the geometric ones.";
    MAP_ENCODING = "normal/map-encoding", "A normal map is read as sRGB colours.";
    BELOW_SURFACE = "normal/below-surface", "A reflection about a shading normal goes below the real surface.";
    NORMAL_NOT_UNIT = "normal/not-unit", "A normal is not normalised.";
    NOT_TURNED = "normal/not-turned", "The normal is not turned to the ray on the back of a surface.";
    NOT_PERPENDICULAR = "normal/wrong-direction", "A normal is not at right angles to its surface.";
    SCATTER_NOT_UNIT = "scatter/not-unit", "A scattered direction is not normalised.";
    SCATTER_PDF = "scatter/wrong-pdf", "A material's pdf is not the density of the directions that it samples.";
    SCATTER_WEIGHT = "scatter/wrong-weight", "A scatter's weight is not BSDF x cos / pdf, or is not applied once.";
    MISSING_PI = "scatter/missing-pi", "A diffuse BRDF lacks its division by pi.";
    SCATTER_VALUE = "scatter/wrong-value", "Shadow rays evaluate another BSDF than scatters sample.";
    SCATTER_BELOW = "scatter/below-surface", "A reflection that was sampled below the surface carries light.";
    NOT_MIRROR = "scatter/not-mirror", "A specular reflection does not have the mirror direction.";
    GAINS_ENERGY = "scatter/gains-energy", "A material's model gives back more light than its albedo allows.";
    REFRACTION_NOT_UNIT = "refraction/not-unit", "A refracted direction is not normalised.";
    INDEX_INVERTED = "refraction/inverted", "The ratio of the indices is upside down.";
    INDEX_NOT_SWAPPED = "refraction/not-swapped", "Rays leave with another index than they enter with.";
    NOT_SNELL = "refraction/not-snell", "No index explains the refracted directions.";
    ETA_SQUARED = "refraction/eta-squared", "Radiance is scaled by the squared ratio of the indices on one way only.";
    REFRACTION_WEIGHT = "refraction/wrong-weight", "The weight of a specular refraction holds a cosine.";
    FRESNEL_RATE = "refraction/fresnel", "Glass does not reflect the share that Fresnel's equations give.";
    NESTED_INDEX = "refraction/nested-index", "Glass in glass or in a liquid refracts as if something else were around it.";
    LIGHT_NOT_UNIT = "light/not-unit", "The direction to a sampled light is not normalised.";
    LIGHT_PDF = "light/wrong-pdf", "A light's pdf is not the density of the points that it samples.";
    LIGHT_FACTOR = "light/wrong-factor", "Direct light is not radiance x BSDF x cos / pdf.";
    EMISSION = "light/wrong-emission", "A lamp's radiance depends on how a ray came to hit it.";
    NEVER_SAMPLED = "light/never-sampled", "No shadow ray goes to a lamp that relies on them.";
    FROM_BEHIND = "light/from-behind", "A lamp lights the far side of an opaque surface.";
    FACING_AWAY = "light/facing-away", "A one-sided lamp shines away from what it should light.";
    UNLIT = "light/unlit", "No light shines on that side of a surface.";
    NEEDS_ROUGHNESS = "light/needs-roughness", "A smooth surface has only point lights or suns, which it cannot show.";
    NOTHING_TO_REFLECT = "light/nothing-to-reflect", "A shiny surface has nothing around it to reflect.";
    TOO_DIM = "light/too-dim", "The lights are too weak for the size of the scene.";
    TOO_BRIGHT = "light/too-bright", "A light is too strong, or in plain view.";
    RARE_PATH = "light/rare-path", "Much light takes a path that is valid but seldom sampled, such as a caustic.";
    MIS_WEIGHTS = "mis/wrong-weights", "The weights of light sampling and of scattering do not add up to 1.";
    MIS_DELTA = "mis/delta-weighted", "Light that only one strategy can find is weighted as if both could.";
    COUNTED_TWICE = "mis/counted-twice", "Light counts in full both when it is sampled and when it is hit.";
    LIGHT_LOST = "mis/lost", "Light that no shadow ray can find does not count when it is hit.";
    MIS_MIXTURE = "mis/wrong-mixture", "Strategies are chosen at other rates than their pdfs are mixed.";
    BLOCKED = "shadow/blocked", "An object stands between a light and what it should light.";
    FALSE_BLOCKER = "shadow/false-blocker", "Shadow rays are blocked by the lamp itself, or by what lies behind it.";
    SHADOW_ACNE = "shadow/acne", "Shadow rays hit the surface that they start on.";
    MISSED_BLOCKER = "shadow/missed-blocker", "Shadow rays pass through an opaque object.";
    BLOCKER_IGNORED = "shadow/ignored", "A blocked shadow ray adds its light.";
    THROUGH_GLASS = "shadow/through-glass", "The light is behind glass, which stops shadow rays.";
    ROULETTE_WEIGHT = "roulette/wrong-weight", "The survivors of Russian roulette are not divided once by their chance.";
    ROULETTE_RATE = "roulette/wrong-rate", "Paths survive Russian roulette at another rate than it claims.";
    DEPTH_TOO_LOW = "depth/too-low", "The depth limit ends paths that still carry light.";
    STEP_LIMIT = "depth/step-limit", "A path takes more steps through media or invisible surfaces than the renderer allows.";
    NOT_SWITCHED = "medium/not-switched", "Crossing a boundary does not set the path's medium.";
    COLLISION_AT_BOUNDARY = "medium/collision-at-boundary", "After a collision at a medium's very boundary, the next ray skips that boundary.";
    TOO_DENSE = "medium/too-dense", "A medium is so dense or so deep that light does not get through.";
    MEDIUM_ALBEDO = "medium/albedo", "A medium scatters more light than it receives.";
    PHASE_PDF = "medium/phase-function", "A phase function is not the density of its directions.";
    TRANSMITTANCE = "medium/transmittance", "The weight of a segment does not fit how its distance was sampled.";
    MEDIUM_OFF_RAY = "medium/off-ray", "A collision is not on its ray.";
    MISSED_IN_MEDIUM = "medium/past-surface", "A collision lies beyond the surface that ends the medium.";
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
    TRANSPARENT = "material/transparent", "A material's opacity is zero.";
    THIN_WALLED = "material/thin-walled", "A solid has the material of a thin sheet.";
    MISSING_ATTRIBUTE = "material/missing-attribute", "A material reads UVs or vertex colours that its mesh lacks.";
    MISSING_ALPHA = "material/missing-alpha", "A texture has no alpha, or its alpha is not read.";
    WRONG_PARAMETER = "material/wrong-parameter", "A parameter is outside the range that its author expects.";
    UNUSED_PARAMETER = "material/unused-parameter", "Something in the scene's file has no effect.";
    UNSET_PARAMETER = "material/unset-parameter", "Something that matters was left to its default.";
    FILM_UNKNOWN = "film/unknown", "A test shows a mistake in how samples become a saved picture, but not which.";
    CAMERA_UNKNOWN = "camera/unknown", "A test shows a mistake in the camera's rays, but not which.";
    RANDOM_UNKNOWN = "random/unknown", "A test shows a mistake in the random numbers, but not which.";
    INTERSECTION_UNKNOWN = "intersection/unknown", "A test shows a mistake in finding the nearest hit, but not which.";
    NORMAL_UNKNOWN = "normal/unknown", "A test shows a mistake in the normals, but not which.";
    SCATTER_UNKNOWN = "scatter/unknown", "A test shows a mistake in a material's weight, pdf or directions, but not which.";
    REFRACTION_UNKNOWN = "refraction/unknown", "A test shows a mistake in refraction, but not which.";
    LIGHT_UNKNOWN = "light/unknown", "A test shows a mistake in emission or light sampling, but not which.";
    MIS_UNKNOWN = "mis/unknown", "A test shows a mistake in how sampled and found light are combined, but not which.";
    SHADOW_UNKNOWN = "shadow/unknown", "A test shows a mistake in the shadow test, but not which.";
    ROULETTE_UNKNOWN = "roulette/unknown", "A test shows a mistake in Russian roulette, but not which.";
    DEPTH_UNKNOWN = "depth/unknown", "A test shows a mistake in the depth limit, but not which.";
    MEDIUM_UNKNOWN = "medium/unknown", "A test shows a mistake in a medium, but not which.";
    CUSTOM = "custom/unspecified", "A detector of your own gave its cause in words alone.";
}
