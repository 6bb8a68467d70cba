//! Metals and clear materials by name.

use pathscope_events::Rgb;

use crate::diagnostic::{Location, Result, suggestion};
use crate::node::{Param, Positive, Value};

/// The real and imaginary parts of the index of refraction in linear sRGB, as Mitsuba 3 derives them
/// from the measured spectra of the Luxpop database and Palik's Handbook of Optical Constants.
#[expect(clippy::type_complexity, reason = "a table")]
const METALS: &[(&str, ([f64; 3], [f64; 3]))] = &[
    ("a-C", ([2.9440, 2.2271, 1.9682], [0.8875, 0.7993, 0.8153])),
    ("Ag", ([0.1553, 0.1167, 0.1384], [4.8284, 3.1222, 2.1469])),
    ("Al", ([1.6575, 0.8804, 0.5212], [9.2238, 6.2695, 4.8370])),
    ("AlAs", ([3.6053, 3.2329, 2.2163], [0.0007, 0.0000, 0.0075])),
    ("AlSb", ([0.0000, 4.1394, 4.6693], [0.0000, 0.0940, 1.3006])),
    ("Au", ([0.1430, 0.3753, 1.4420], [3.9830, 2.3856, 1.6034])),
    ("Be", ([4.1850, 3.1850, 2.7841], [3.8355, 3.0101, 2.8690])),
    ("Cr", ([4.3697, 2.9165, 1.6549], [5.2065, 4.2313, 3.7547])),
    ("CsI", ([2.1449, 1.7023, 1.6624], [0.0000, 0.0000, 0.0000])),
    ("Cu", ([0.2010, 0.9237, 1.1022], [3.9133, 2.4530, 2.1421])),
    ("Cu2O", ([3.5518, 2.9499, 2.7519], [0.1142, 0.1939, 0.6061])),
    ("Cu_palik", ([0.2132, 0.9197, 1.1024], [3.9219, 2.4573, 2.1366])),
    ("CuO", ([3.2475, 2.4478, 2.2102], [0.5211, 0.5700, 0.7222])),
    ("d-C", ([2.7087, 2.3188, 2.2289], [0.0000, 0.0000, 0.0000])),
    ("Hg", ([2.3989, 1.4400, 0.9096], [6.3276, 4.3719, 3.4218])),
    ("HgTe", ([4.7790, 3.2312, 2.6599], [1.6316, 1.5808, 1.7293])),
    ("Ir", ([3.0863, 2.0822, 1.6179], [5.5922, 4.0671, 3.2673])),
    ("K", ([0.0640, 0.0464, 0.0382], [2.1042, 1.3489, 0.9131])),
    ("Li", ([0.2658, 0.1956, 0.2209], [3.5402, 2.3111, 1.6686])),
    ("MgO", ([2.0896, 1.6507, 1.5949], [0.0000, 0.0000, 0.0000])),
    ("Mo", ([4.4840, 3.5251, 2.7763], [4.1114, 3.4208, 3.1506])),
    ("Na", ([0.0603, 0.0561, 0.0620], [3.1793, 2.1125, 1.5790])),
    ("Nb", ([3.4201, 2.7901, 2.3956], [3.4414, 2.7377, 2.5797])),
    ("Ni", ([2.3673, 1.6634, 1.4671], [4.4988, 3.0502, 2.3454])),
    ("Rh", ([2.5858, 1.8602, 1.5543], [6.7823, 4.7030, 3.9761])),
    ("Se", ([4.0583, 2.8429, 2.8209], [0.7540, 0.6384, 0.5218])),
    ("Se-e", ([5.7228, 4.1657, 4.0813], [0.8711, 1.1052, 1.5653])),
    ("SiC", ([3.1723, 2.5260, 2.4794], [0.0000, 0.0000, 0.0000])),
    ("SnTe", ([4.5242, 1.9816, 1.2816], [0.0000, 0.0000, 0.0000])),
    ("Ta", ([2.0627, 2.3929, 2.6279], [2.4084, 1.7415, 1.9470])),
    ("Te", ([7.3902, 4.4821, 2.6371], [3.2560, 3.5271, 3.2921])),
    ("Te-e", ([7.5089, 4.2964, 2.3700], [5.5839, 4.9472, 3.9976])),
    ("ThF4", ([1.8307, 1.4422, 1.3876], [0.0000, 0.0000, 0.0000])),
    ("TiC", ([3.7005, 2.8374, 2.5823], [3.2656, 2.3516, 2.1728])),
    ("TiN", ([1.6484, 1.1505, 1.3798], [3.3683, 1.9435, 1.1021])),
    ("TiO2", ([3.4566, 2.8017, 2.9052], [0.0001, 0.0000, 0.0007])),
    ("TiO2-e", ([3.1066, 2.5132, 2.5824], [0.0000, 0.0000, 0.0002])),
    ("V", ([4.2776, 3.5129, 2.7611], [3.4913, 2.8895, 3.1115])),
    ("VC", ([3.6576, 2.7527, 2.5327], [3.0683, 2.1987, 1.9632])),
    ("VN", ([2.8656, 2.1192, 1.9401], [3.0322, 2.0561, 1.6163])),
    ("W", ([4.3708, 3.3002, 2.9984], [3.5006, 2.6049, 2.2732])),
];

const METAL_ALIASES: &[(&str, &str)] = &[
    ("aluminium", "Al"),
    ("aluminum", "Al"),
    ("chrome", "Cr"),
    ("copper", "Cu"),
    ("gold", "Au"),
    ("mercury", "Hg"),
    ("nickel", "Ni"),
    ("silver", "Ag"),
    ("tungsten", "W"),
];

/// Indices of refraction at about 589 nm.
const CLEAR: &[(&str, f64)] = &[
    ("vacuum", 1.0),
    ("helium", 1.000036),
    ("hydrogen", 1.000132),
    ("air", 1.000277),
    ("carbon dioxide", 1.00045),
    ("water", 1.333),
    ("acetone", 1.36),
    ("ethanol", 1.361),
    ("carbon tetrachloride", 1.461),
    ("glycerol", 1.4729),
    ("benzene", 1.501),
    ("silicone oil", 1.52045),
    ("bromine", 1.661),
    ("water ice", 1.31),
    ("fused quartz", 1.458),
    ("pyrex", 1.47),
    ("acrylic glass", 1.49),
    ("polypropylene", 1.49),
    ("bk7", 1.5046),
    ("sodium chloride", 1.544),
    ("amber", 1.55),
    ("pet", 1.575),
    ("diamond", 2.419),
];

/// The index of refraction of a metal, by its formula or its English name.
pub(crate) fn metal(name: &str, at: &Location) -> Result<(Rgb, Rgb)> {
    let alias = METAL_ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name));
    let formula = alias.map_or(name, |(_, formula)| formula);
    // A name that ends in `_palik` has a row of its own only where the two sources differ.
    let row = |name: &str| METALS.iter().find(|(known, _)| *known == name);
    let found = row(formula).or_else(|| row(formula.strip_suffix("_palik")?));
    found.map(|(_, (eta, k))| (Rgb::from(*eta), Rgb::from(*k))).ok_or_else(|| {
        let known =
            METALS.iter().map(|(name, _)| *name).chain(METAL_ALIASES.iter().map(|(name, _)| *name));
        at.error(format!("unknown metal {name:?}{}", suggestion(name, known)))
    })
}

/// An index of refraction that is given as a number or as the name of a material.
pub(crate) fn ior(param: Option<&Param>, default: f64) -> Result<f64> {
    let Some(param) = param else { return Ok(default) };
    match &param.value {
        Value::Text(_) => param.choice(CLEAR),
        _ => param.get().map(|Positive(ior)| ior),
    }
}
