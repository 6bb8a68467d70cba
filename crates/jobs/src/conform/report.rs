//! The result as a page, with each test's pictures side by side.

use std::fmt::Write;

use anyhow::Result;
use base64::Engine;
use glam::{DVec3, dvec3};
use html_escape::encode_text;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use pathscope_conform::{HEIGHT, Outcome, Picture, Status, WIDTH};
use pathscope_metrics::srgb_byte;

use super::result::{ConformResult, ConformTest};

const HEAD: &str = include_str!("report.html");

pub(super) fn page(result: &ConformResult, outcomes: &[Outcome]) -> Result<String> {
    let verdict = match (result.count(Status::Failed), result.passed()) {
        (0, true) => "Your renderer passes",
        (0, false) => "No test ran",
        _ => "Start with the first failure",
    };
    let mut page = HEAD.replace("{verdict}", verdict).replace("{summary}", &result.summary());
    let groups = [
        (Status::Failed, "Failed"),
        (Status::Passed, "Passed"),
        (Status::Blocked, "Blocked by a failure"),
        (Status::Skipped, "Skipped"),
    ];
    for (status, title) in groups.into_iter().filter(|it| result.count(it.0) > 0) {
        writeln!(page, "<h2>{title}</h2>")?;
        for (test, outcome) in result.tests.iter().zip(outcomes).filter(|it| it.0.status == status)
        {
            write_test(&mut page, test, outcome)?;
        }
    }
    Ok(page + "</html>\n")
}

fn write_test(page: &mut String, test: &ConformTest, outcome: &Outcome) -> Result<()> {
    let (name, status, about) = (&test.name, test.status.name(), encode_text(test.about));
    write!(page, r#"<section id="{name}" class="{status}"><div><h3>{name}</h3><p>{about}</p>"#)?;
    write!(page, r#"<p class="fact">{}</p>"#, encode_text(&test.message))?;
    if let Some(cause) = &test.cause {
        write!(
            page,
            "<p>Likely cause: {} <code>{}</code></p>",
            encode_text(&cause.text),
            cause.code
        )?;
    }
    page.push_str("</div>");
    if let Some([expected, got]) = &outcome.pictures {
        let shown =
            |it: &Picture| Vec::from_iter(it.0.iter().map(|it| it.to_array().map(srgb_byte)));
        let ratios =
            got.0.iter().zip(&expected.0).map(|(got, expected)| ratio_color(*got, *expected));
        for (caption, pixels) in
            [("expected", shown(expected)), ("got", shown(got)), ("ratio", ratios.collect())]
        {
            let png = png(pixels.as_flattened())?;
            write!(
                page,
                r#"<figure><img alt="{name}: {caption}" src="data:image/png;base64,{png}"><figcaption>{caption}</figcaption></figure>"#
            )?;
        }
    }
    Ok(writeln!(page, "</section>")?)
}

/// White where they agree, fully red at twice the light and blue at half, in the channel that is
/// furthest off.
fn ratio_color(got: DVec3, expected: DVec3) -> [u8; 3] {
    const DARK: f64 = 0.02;
    let stops = ((got.max(DVec3::ZERO) + DARK) / (expected + DARK)).map(f64::log2);
    let stops = stops[stops.abs().max_position()];
    let end = if stops > 0.0 { dvec3(200.0, 30.0, 30.0) } else { dvec3(30.0, 80.0, 200.0) };
    let color = DVec3::splat(255.0).lerp(end, stops.abs().min(1.0));
    if got.is_finite() { color.to_array().map(|it| it as u8) } else { [0; 3] }
}

fn png(pixels: &[u8]) -> Result<String> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(
        pixels,
        WIDTH as u32,
        HEIGHT as u32,
        ExtendedColorType::Rgb8,
    )?;
    Ok(base64::engine::general_purpose::STANDARD.encode(bytes))
}
