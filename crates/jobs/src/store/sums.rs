//! The file of a checkpoint or a shard.

use std::fs::File;
use std::hash::Hasher;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use pathscope_events::Rgb;
use pathscope_inspect::diagnose::Diagnosis;
use pathscope_observe::Statistics;
use pathscope_render::Film;
use twox_hash::XxHash64;

use super::header::SumsHeader;
use super::version_1;

const MAGIC: &[u8; 16] = b"pathscope sums\r\n";
const VERSION: u32 = 2;

/// The sums of some pixels, and what they are of.
pub struct Sums {
    pub(crate) header: SumsHeader,
    /// `header.width` numbers for each pixel of the shard. The first three are the picture's.
    pub(crate) rows: Vec<f64>,
    /// What the detectors of a check have counted, compressed.
    statistics: Vec<u8>,
    /// That of the file which it was read from.
    version: u32,
}

impl Sums {
    pub(crate) fn new(header: SumsHeader, rows: Vec<f64>) -> Self {
        Self { header, rows, statistics: Vec::new(), version: VERSION }
    }

    pub(crate) fn with_statistics(self, statistics: &Statistics) -> Result<Self> {
        let mut bytes = Vec::new();
        ciborium::into_writer(statistics, &mut bytes)?;
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(&bytes)?;
        Ok(Self { statistics: packed.finish()?, ..self })
    }

    /// Adds its statistics to those of a check.
    pub fn add_statistics_to(&self, diagnosis: &mut Diagnosis<'_>) -> Result<()> {
        const UNREADABLE: &str = "its statistics cannot be read";
        let mut bytes = Vec::new();
        ZlibDecoder::new(&*self.statistics).read_to_end(&mut bytes).context(UNREADABLE)?;
        let absorbed = match self.version {
            1 => diagnosis.absorb_version_1(&bytes),
            _ => diagnosis.absorb(ciborium::from_reader(&*bytes).context(UNREADABLE)?),
        };
        absorbed.map_err(Error::msg)
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> Result<()> {
        let (header, mut hasher) = (serde_json::to_vec(&self.header)?, XxHash64::default());
        let mut put = |bytes: &[u8]| {
            hasher.write(bytes);
            out.write_all(bytes)
        };
        put(MAGIC)?;
        put(&VERSION.to_le_bytes())?;
        put(&(header.len() as u64).to_le_bytes())?;
        put(&header)?;
        for numbers in self.rows.chunks(1 << 13) {
            put(numbers.iter().map(|it| it.to_le_bytes()).collect::<Vec<_>>().as_flattened())?;
        }
        put(&self.statistics)?;
        Ok(out.write_all(&hasher.finish().to_le_bytes())?)
    }

    /// Reads any version. Errors do not name the file.
    pub fn read(path: &Path) -> Result<Self> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        // Whatever else it is may be without end.
        (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        ensure!(!bytes.is_empty(), "it is empty");
        ensure!(MAGIC.starts_with(&bytes), "it is no checkpoint or shard, or its start is damaged");
        file.read_to_end(&mut bytes)?;
        let is_sound = |(content, sum): &(&[u8], &[u8; 8])| {
            XxHash64::oneshot(0, content) == u64::from_le_bytes(**sum)
        };
        let checked = bytes.split_last_chunk().filter(is_sound);
        let (content, _) = checked.context("it is damaged or cut off: its checksum is wrong")?;
        Self::parse(content.get(MAGIC.len()..).unwrap_or_default())
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let cut_off = || anyhow!("it holds less than its header says");
        let (version, bytes) = bytes.split_first_chunk().ok_or_else(cut_off)?;
        let version = u32::from_le_bytes(*version);
        let read_header = match version {
            1 => version_1::read_header,
            VERSION => |bytes: &[u8]| Ok(serde_json::from_slice(bytes)?),
            _ => bail!("its format is version {version}, which needs a later release of Pathscope"),
        };
        let (length, bytes) = bytes.split_first_chunk().ok_or_else(cut_off)?;
        let length = u64::from_le_bytes(*length) as usize;
        let (header, bytes) = bytes.split_at_checked(length).ok_or_else(cut_off)?;
        let header = read_header(header).context("its header cannot be read")?;
        let width = header.width as usize;
        ensure!(width == header.job.width()?, "its sums do not fit its layers");
        let pixels = header.shard.places(header.region.area()).len();
        let length = pixels.saturating_mul(width * size_of::<f64>());
        let (rows, statistics) = bytes.split_at_checked(length).ok_or_else(cut_off)?;
        let rows = rows.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
        Ok(Self { header, rows, statistics: statistics.into(), version })
    }

    /// The picture's part of the rows.
    pub(crate) fn film(&self) -> Film {
        let SumsHeader { region, shard, spp, rays, width, .. } = self.header;
        let sums = self.rows.chunks_exact(width as usize).map(Rgb::from_slice);
        Film::of_sums(region, shard, spp, sums.collect(), rays)
    }
}
