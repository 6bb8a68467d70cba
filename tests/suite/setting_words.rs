//! Settings are stored in JSON with the words of their flags.

use pathscope::{Fault, Filter, Region, SamplerKind, SimdLevel, Strategy};

macro_rules! assert_stored_as {
    ($value:expr, $json:expr) => {{
        assert_eq!(serde_json::to_string(&$value).unwrap(), $json);
        assert_eq!(Some($value), serde_json::from_str(&$json).ok());
    }};
}

#[test]
fn settings_are_spelt_as_their_flags() {
    assert_stored_as!(SamplerKind::Independent, r#""independent""#);
    assert_stored_as!(Strategy::Bsdf, r#""bsdf""#);
    assert_stored_as!(SimdLevel::Baseline, r#""baseline""#);
    assert_stored_as!(Filter::Point, r#""point""#);
    assert_stored_as!(Filter::BOX, r#"{"box":0.5}"#);
    assert_stored_as!(Filter::GAUSSIAN, r#"{"gaussian":{"sigma":0.5,"radius":2.0}}"#);
    assert_stored_as!(Region::new(1, 2, 3, 4), r#"{"x0":1,"y0":2,"x1":3,"y1":4}"#);
    for &fault in Fault::ALL {
        assert_stored_as!(fault, format!("{:?}", fault.name()));
    }
}
