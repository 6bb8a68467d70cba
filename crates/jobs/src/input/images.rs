//! Images from files: reading them, putting them in order, and choosing a part of them.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use image::ColorType;
use pathscope_import::{Picture, load_picture};
use pathscope_metrics::{Frame, Rect};
use pathscope_observe::detectors::SavedPicture;
use pathscope_render::{Film, Region, Settings};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::run::Run;
use crate::text::has_extension;

/// The most exact first.
pub const EXTENSIONS: [&str; 14] = [
    "exr", "pfm", "hdr", "tif", "tiff", "png", "ppm", "pgm", "pnm", "tga", "bmp", "webp", "jpg",
    "jpeg",
];

/// A part of a frame: its left, top, right and bottom as fractions. `None` is all of it.
#[derive(Clone, Copy)]
pub struct Window(pub Option<[f64; 4]>);

impl Window {
    /// Its pixels in a frame of this size.
    pub fn rect(self, size: [usize; 2]) -> Result<Rect> {
        Rect::from_fractions(self.0.unwrap_or([0.0, 0.0, 1.0, 1.0]), size).context("--region")
    }

    /// Narrows a render to it, and gives its pixels in the whole frame.
    pub fn crop(self, settings: &mut Settings) -> Result<Rect> {
        let Region { x0, y0, x1, y1 } = settings.region();
        let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|side| side as usize);
        let rect = self.rect([x1 - x0, y1 - y0])?.within(Rect { x0, y0, x1, y1 });
        let [x0, y0, x1, y1] = corners(rect);
        settings.crop = Some(Region::new(x0, y0, x1, y1));
        Ok(rect)
    }
}

/// One layer of an image file, without its alpha.
pub struct ImageFile {
    pub frame: Frame,
    /// The file's named layers.
    pub layers: Vec<String>,
    pub is_named_layer: bool,
}

pub fn read(path: &Path, layer: Option<&str>) -> Result<ImageFile> {
    let Picture { pixels: image, layers, is_named_layer, .. } = load_picture(path, layer)?;
    let width = image.width() as usize;
    let frame = match image.color() {
        ColorType::Rgb32F => {
            Frame::from_floats(width, bytemuck::cast_vec(image.into_rgb32f().into_raw()))
        }
        ColorType::Rgba32F => {
            let texels: Vec<[f32; 4]> = bytemuck::cast_vec(image.into_rgba32f().into_raw());
            Frame::from_floats(width, texels.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
        }
        ColorType::L16 | ColorType::La16 | ColorType::Rgb16 | ColorType::Rgba16 => {
            Frame::from_words(width, image.into_rgb16().as_chunks().0.to_vec())
        }
        _ => Frame::from_bytes(width, bytemuck::cast_vec(image.into_rgb8().into_raw())),
    };
    Ok(ImageFile {
        frame: frame.with_context(|| path.display().to_string())?,
        layers,
        is_named_layer,
    })
}

/// A file without layers stands for any layer, but a name that no file has is a mistake.
pub fn check_layer(layer: Option<&str>, was_found: bool) -> Result<()> {
    match layer.filter(|_| !was_found) {
        Some(name) => bail!("--layer {name}: no image has layers to choose from"),
        None => Ok(()),
    }
}

/// Reads an image with its values as they are stored.
pub fn saved_picture(path: &Path, layer: Option<&str>, run: &mut Run<'_>) -> Result<SavedPicture> {
    run.will_read(path)?;
    read_saved(path, layer)
}

/// The same, of a file that has been declared.
pub fn read_saved(path: &Path, layer: Option<&str>) -> Result<SavedPicture> {
    let image = load_picture(path, layer)?.pixels;
    let step = match image.color().bytes_per_pixel() / image.color().channel_count() {
        1 => 1.0 / 255.0,
        // A PPM of 10 or 12 bits is read as one of 16.
        2 => 1.0 / 1023.0,
        _ => 0.0,
    };
    let (width, pixels) =
        (image.width(), image.into_rgb32f().pixels().map(|it| it.0.into()).collect::<Vec<_>>());
    anyhow::ensure!(!pixels.is_empty(), "{} has no pixels", path.display());
    Ok(SavedPicture { width, pixels, step })
}

pub fn of_film(film: &Film) -> Result<Frame> {
    let pixels = film.pixels().map(|pixel| pixel.as_vec3().to_array());
    Ok(Frame::from_floats(film.region().width() as usize, pixels.collect())?)
}

/// Reads frames of one size, a few at a time on all cores, and gives their size. `measure` gets the
/// window of each, and `take` gets the results in order.
pub fn stream<T: Send>(
    paths: &[PathBuf],
    (layer, window): (Option<&str>, Window),
    run: &mut Run<'_>,
    measure: impl Fn(Frame) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<[usize; 2]> {
    const MOST_AT_ONCE: usize = 16;
    paths.iter().try_for_each(|path| run.will_read(path))?;
    let load = |path: &PathBuf| {
        let ImageFile { frame, is_named_layer, .. } = read(path, layer)?;
        let size = frame.size();
        Ok((size, is_named_layer, measure(frame.cropped(window.rect(size)?)?)))
    };
    let (mut first_size, mut has_layer) = (None, false);
    for batch in paths.chunks((2 * rayon::current_num_threads()).min(MOST_AT_ONCE)) {
        let results: Vec<Result<_>> = batch.par_iter().map(load).collect();
        for (path, result) in batch.iter().zip(results) {
            let (size, is_named_layer, measured) = result?;
            has_layer |= is_named_layer;
            check_sizes((&paths[0], *first_size.get_or_insert(size)), (path, size))?;
            take(measured)?;
        }
    }
    check_layer(layer, has_layer)?;
    first_size.context("there are no frames")
}

pub fn check_sizes(first: (&Path, [usize; 2]), second: (&Path, [usize; 2])) -> Result<()> {
    let describe = |(path, [width, height]): (&Path, [usize; 2])| {
        format!("{} is {width}x{height}", path.display())
    };
    if first.1 != second.1 {
        bail!("the frames differ in size: {}, but {}", describe(first), describe(second));
    }
    Ok(())
}

/// The images in a folder, in natural order.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = list(folder)?;
    paths.retain(|path| is_image(path));
    if paths.is_empty() {
        bail!("{} holds no images (.{})", folder.display(), EXTENSIONS.join(", ."));
    }
    paths.sort_by(|a, b| natural_order(a, b));
    Ok(paths)
}

/// The images in a folder and in those within it, but for one of them. Links are followed, except
/// in a circle.
pub fn in_tree(folder: &Path, except: &Path) -> Result<Vec<PathBuf>> {
    let is_other = |path: &Path| !same_file::is_same_file(path, except).unwrap_or(false);
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    let mut paths = Vec::new();
    for entry in
        walk.filter_entry(|it| it.depth() == 0 || is_shown(it.path()) && is_other(it.path()))
    {
        match entry {
            Ok(entry) => paths.push(entry.into_path()),
            Err(error) => match error.path().filter(|it| error.depth() > 0 && it.is_symlink()) {
                Some(link) => paths.push(link.into()),
                None => bail!("cannot list the folder {}: {error}", folder.display()),
            },
        }
    }
    paths.retain(|path| is_image(path));
    Ok(paths)
}

/// macOS leaves a hidden twin of each file on foreign disks.
fn is_shown(path: &Path) -> bool {
    !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
}

fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let entries =
        entries.with_context(|| format!("cannot list the folder {}", folder.display()))?;
    Ok(entries.iter().map(|entry| entry.path()).filter(|path| is_shown(path)).collect())
}

fn is_image(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) && !path.is_dir()
}

/// Sorts each run of numbered files, since a shell lists `frame10` before `frame9`. Files with
/// other names stay in the order given.
pub fn sort_numbered(paths: &mut [PathBuf]) {
    let series = |path: &Path| {
        let folder = path.parent().unwrap_or(path).to_string_lossy().replace(is_digit, "");
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (folder, name.split(is_digit).next().map(String::from))
    };
    for run in paths.chunk_by_mut(|a, b| series(a) == series(b)) {
        run.sort_by(|a, b| natural_order(a, b));
    }
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// Runs of digits compare as numbers, however long they are.
fn natural_order(first: &Path, second: &Path) -> Ordering {
    fn words(path: &Path) -> impl Iterator<Item = (usize, &[u8])> {
        let bytes = path.as_os_str().as_encoded_bytes();
        bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|word| {
            let number = &word[word.iter().take_while(|&&byte| byte == b'0').count()..];
            if word[0].is_ascii_digit() { (number.len(), number) } else { (usize::MAX, word) }
        })
    }
    words(first).cmp(words(second)).then_with(|| first.cmp(second))
}

pub fn corners(rect: Rect) -> [u32; 4] {
    [rect.x0, rect.y0, rect.x1, rect.y1].map(|side| side as u32)
}
