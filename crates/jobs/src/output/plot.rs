//! Draws a motion curve as SVG.

use std::io::{self, Write};

use pathscope_metrics::Motion;

/// The picture, and the edges of the curve's area in it.
const SIZE: [f64; 2] = [800.0, 300.0];
const LEFT: f64 = 60.0;
const RIGHT: f64 = 776.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 256.0;

/// The round step of which about five reach this far.
fn tick(extent: f64) -> f64 {
    let power = 10_f64.powf((extent / 5.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|k| k * power)
        .into_iter()
        .find(|step| extent / step <= 6.0)
        .unwrap_or(10.0 * power)
}

/// A step is drawn between its two frames, which are counted from 0.
pub fn write_svg(out: &mut impl Write, curve: &[f64], motion: &Motion) -> io::Result<()> {
    let (frames, peak) = (curve.len() as f64, curve.iter().copied().fold(0.01, f64::max));
    let (x_tick, y_tick) = (tick(frames).max(1.0), tick(peak));
    let rows = (peak / y_tick).ceil();
    let x = |frame: f64| LEFT + (RIGHT - LEFT) * frame / frames;
    let y = |value: f64| BOTTOM - (BOTTOM - TOP) * value / (rows * y_tick);
    let point = |step: usize| (x(step as f64 + 0.5), y(curve[step]));

    let [width, height] = SIZE;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" "#)?;
    writeln!(out, r#"role="img" font-family="sans-serif" font-size="12" text-anchor="middle">"#)?;
    writeln!(out, r#"<title>Motion curve</title><rect width="100%" height="100%" fill="white"/>"#)?;
    let title = format!(
        "Difference of neighbouring frames, of 255 (mean {:.2}, {})",
        motion.mean,
        motion.trend.name()
    );
    writeln!(out, r#"<text x="{}" y="20" font-size="14">{title}</text>"#, width / 2.0)?;
    writeln!(out, r#"<text x="{}" y="{}">frame</text>"#, width / 2.0, BOTTOM + 36.0)?;
    let digits = (-y_tick.log10().floor()) as usize;
    for value in (0..=rows as u32).map(|row| f64::from(row) * y_tick) {
        let (left, y) = (LEFT - 8.0, y(value));
        writeln!(out, r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="gainsboro"/>"#)?;
        writeln!(
            out,
            r#"<text x="{left}" y="{y:.1}" dy="4" text-anchor="end">{value:.digits$}</text>"#
        )?;
    }
    for frame in (0..=curve.len()).step_by(x_tick as usize) {
        writeln!(out, r#"<text x="{:.1}" y="{}">{frame}</text>"#, x(frame as f64), BOTTOM + 18.0)?;
    }

    write!(out, r#"<polyline fill="none" stroke="steelblue" stroke-width="2" "#)?;
    write!(out, r#"stroke-linejoin="round" stroke-linecap="round" points=""#)?;
    // The first point is there twice, so that a curve of one step shows as a dot.
    [0].into_iter()
        .chain(0..curve.len())
        .map(point)
        .try_for_each(|(x, y)| write!(out, "{x:.1},{y:.1} "))?;
    writeln!(out, r#""/>"#)?;
    for (x, y) in motion.frozen.iter().map(|&step| point(step)) {
        writeln!(
            out,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="gray"><title>frozen</title></circle>"#
        )?;
    }
    for peak in &motion.peaks {
        let ((x, y), kind) = (point(peak.step), if peak.pop { "pop" } else { "peak" });
        writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="crimson"/>"#)?;
        writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" dy="-8">{kind} {:.2}</text>"#, peak.value)?;
    }
    writeln!(out, "</svg>")
}
