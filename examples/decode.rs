//! Decodes images on all cores and does nothing else: the yardstick of `tools/bench/image_metrics.py`.

use rayon::prelude::*;

fn main() -> image::ImageResult<()> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let pixels = |path| image::open(path).map(|image| u64::from(image.width() * image.height()));
    println!("{} pixels", paths.par_iter().map(pixels).sum::<Result<u64, _>>()?);
    Ok(())
}
