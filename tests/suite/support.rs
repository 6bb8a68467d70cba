use std::ops::Range;
use std::path::{Path, PathBuf};

use pathscope::events::{Event, Flow, on_path};
use pathscope::import::Imported;
use pathscope::{Film, Filter, Render, Rgb, Scene, Settings};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A scene that is ready, with settings that a test can change.
pub struct Setup {
    pub scene: Scene,
    pub settings: Settings,
}

impl Setup {
    pub fn new(file: Imported) -> Self {
        Self { scene: Scene::new(file.description).unwrap(), settings: file.settings }
    }

    /// Its relative paths start among the parts of the test scenes.
    pub fn toml(text: &str) -> Self {
        let file =
            pathscope::import::load_toml(repository("tests/scenes/parts/inline.toml"), text, &[]);
        Self::new(file.unwrap_or_else(|error| panic!("{error}"))).sized(8, 8, 256)
    }

    /// A built-in scene, or a file of the repository.
    pub fn load(name: &str) -> Self {
        let path = if name.contains('/') { repository(name) } else { name.into() };
        Self::new(pathscope::load(path, &[]).unwrap_or_else(|error| panic!("{error}")))
    }

    pub fn sized(self, width: u32, height: u32, spp: u32) -> Self {
        self.with(|s| (s.width, s.height, s.spp, s.filter) = (width, height, spp, Filter::BOX))
    }

    pub fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    pub fn render(&self) -> Render<'_> {
        Render::new(&self.scene, &self.settings)
    }

    pub fn film(&self) -> Film {
        self.render().run().unwrap()
    }

    pub fn pixels(&self) -> Vec<Rgb> {
        self.film().pixels().collect()
    }

    pub fn paths(&self) -> Vec<Vec<Event>> {
        let mut paths = Vec::new();
        let keep = &mut on_path(|path| {
            paths.push(path.events().to_vec());
            Flow::Continue(())
        });
        self.render().observe(keep).run().unwrap();
        paths
    }

    /// The means of the frame and then of each 8 x 8 block, channel by channel, over independent runs.
    pub fn estimates(&self, runs: u64) -> Vec<Estimate> {
        self.estimates_of(runs, 0..self.settings.spp)
    }

    pub fn estimates_of(&self, runs: u64, samples: Range<u32>) -> Vec<Estimate> {
        let means = |seed| {
            let mut settings = self.settings.clone();
            settings.seed = 1000 + seed;
            let film = Render::new(&self.scene, &settings).samples(samples.clone()).run().unwrap();
            let (width, count) = (settings.width as usize, film.pixels().len());
            let mut means = vec![Rgb::ZERO; 1 + count / 64];
            for (index, pixel) in film.pixels().enumerate() {
                means[0] += pixel / count as f64;
                means[1 + index / width / 8 * (width / 8) + index % width / 8] += pixel / 64.0;
            }
            means.iter().flat_map(Rgb::to_array).collect::<Vec<_>>()
        };
        let all: Vec<_> = (0..runs).map(means).collect();
        (0..all[0].len())
            .map(|index| Estimate::of(all.iter().map(|run| run[index]).collect()))
            .collect()
    }

    /// Asserts that the frame's mean is this, within noise that is itself under 0.3%.
    #[track_caller]
    pub fn assert_mean(&self, expected: impl Into<Rgb>) {
        let expected = expected.into();
        for (found, expected) in self.estimates(16).iter().zip(expected.to_array()) {
            assert!(
                found.error <= 0.003 * expected,
                "{found:?} is too noisy to be compared with {expected}"
            );
            assert!(
                (found.mean - expected).abs() <= 5.0 * found.error + 1e-4 * expected,
                "{found:?} is not {expected}"
            );
        }
    }
}

/// A mean and its standard error.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub error: f64,
}

impl Estimate {
    fn of(values: Vec<f64>) -> Self {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, error: (variance / count).sqrt() }
    }
}

/// The rule of `tools/validate/against_mitsuba.py`: the frame within 0.5% and blocks within 2%, or within noise.
pub fn compare(ours: &[Estimate], theirs: &[Estimate]) -> Result<(), String> {
    assert_eq!(ours.len(), theirs.len());
    for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        let (tolerance, errors) = if index < 3 { (0.005, 4.0) } else { (0.02, 5.0) };
        let allowed =
            f64::max(tolerance * theirs.mean, errors * ours.error.hypot(theirs.error)) + 1e-12;
        if !(0.0..=allowed).contains(&(ours.mean - theirs.mean).abs()) {
            return Err(format!("region {} has {ours:?}, not {theirs:?}", index / 3));
        }
    }
    Ok(())
}

/// A temporary folder with these files in it.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// The text as other editors and systems save it.
pub fn resaved(text: &str) -> Vec<Vec<u8>> {
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace('\n', " \t\n\t"),
        text.trim_end().into(),
        format!("\n\n{text}"),
    ];
    texts.into_iter().map(String::into_bytes).chain([latin1, utf16]).collect()
}

/// Seeded damage to a text: words swapped for awkward ones, dropped lines, and cuts.
pub fn damaged(text: &str, count: u64) -> impl Iterator<Item = String> {
    const AWKWARD: [&str; 12] = [
        "0",
        "-1",
        "1e308",
        "1e-308",
        "nan",
        "inf",
        "4294967296",
        "",
        "é",
        "1, 2",
        "0.5",
        "subject",
    ];
    let words: Vec<&str> = text.split_inclusive([' ', '"', ',', '[', ']', '\n']).collect();
    (0..count).map(move |seed| {
        let random = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20;
        let (place, choice) = (random as usize % words.len(), (random >> 24) as usize % 14);
        let (before, after) = (words[..place].concat(), words[place + 1..].concat());
        let separator = words[place].trim_start_matches(|letter| !" \",[]\n".contains(letter));
        match AWKWARD.get(choice) {
            Some(word) => format!("{before}{word}{separator}{after}"),
            None if choice == 12 => before,
            None => before + after.split_once('\n').map_or("", |(_, rest)| rest),
        }
    })
}

/// Renders a few samples of whatever loads. The point is that nothing panics.
pub fn survives(file: Result<Imported, pathscope::import::Error>) -> bool {
    let Ok(mut file) = file else { return false };
    (file.settings.width, file.settings.height, file.settings.spp, file.settings.max_depth) =
        (4, 4, 1, Some(6));
    let result =
        Scene::new(file.description).and_then(|scene| Render::new(&scene, &file.settings).run());
    assert!(!matches!(result, Err(pathscope::Error::Panicked { .. })), "{result:?}");
    result.is_ok()
}
