//! A reel as an ordinary MP4: a header that lists every sample, and then the media file as it is.
//! The boxes between the samples are bytes of the `mdat` that no table points at.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use mp4_atom::{
    Co64, Codec, Ctts, CttsEntry, Encode, FixedPoint, Ftyp, Moof, Moov, Mvhd, ReadFrom, Stsc,
    StscEntry, Stss, Stsz, StszSamples, Stts, SttsEntry, Traf, Trak,
};

use super::{Reel, TABLES, damaged, formats_of, read_range};
use crate::codec::Kind;
use crate::fmp4;
use crate::frame::{SECOND, Ticks};

const HEADER: &str = "header";
const MDAT_HEAD_BYTES: u64 = 16;
const MOVIE_TIMESCALE: u32 = 1000;
const NOT_SYNC: u32 = 0x1_0000;
/// Players refuse many more. Further formats rely on the parameter sets in their key frames.
const SAMPLE_ENTRIES: usize = 256;

/// What goes before a reel's media file to make it an MP4.
pub enum Mp4Header {
    Cached { file: File, bytes: u64 },
    Built(Vec<u8>),
}

impl Reel {
    /// The header that `keep_header` left, if it is for the reel as it is now.
    pub fn kept_header(&self) -> Option<Mp4Header> {
        let file = File::open(self.folder.join(HEADER)).ok()?;
        let bytes = file.metadata().ok()?.len();
        let tail = read_range(&file, &(bytes.checked_sub(MDAT_HEAD_BYTES)?..bytes)).ok()?;
        (tail == mdat_head(self.extent().bytes)).then_some(Mp4Header::Cached { file, bytes })
    }

    /// For a reel that is finished.
    pub fn keep_header(&self, header: &[u8]) -> io::Result<()> {
        let draft = self.folder.join("header.new");
        let write = |draft: &Path| {
            let mut file = File::create(draft)?;
            io::Write::write_all(&mut file, header)?;
            file.sync_data()?;
            fs::rename(draft, self.folder.join(HEADER))
        };
        write(&draft).inspect_err(|_| _ = fs::remove_file(&draft))
    }

    /// Reads the index and the tables, which are about a hundredth of the reel.
    pub fn build_header(&mut self) -> io::Result<Vec<u8>> {
        let (media, media_bytes) = (self.media()?, self.extent().bytes);
        let mut tables = BufReader::with_capacity(1 << 16, File::open(self.folder.join(TABLES))?);
        let (mut video, mut audio) = (Track::default(), Track::default());
        let (mut init, mut sample_rate) = (None, 0);
        let mut shown: Vec<((u16, u16), Ticks)> = Vec::new();
        for line in self.index.all()? {
            let line = line?;
            if init.replace(line.init.start) != Some(line.init.start) {
                let formats = formats_of(&media.read(&line.init)?)?;
                video.describe(fmp4::video_entry(&formats.video));
                audio.describe(fmp4::audio_entry(&formats.audio));
                sample_rate = formats.audio.sample_rate();
                if shown.len() < video.entries.len() {
                    shown.push(((formats.video.width, formats.video.height), 0));
                }
            }
            shown[video.entry].1 += line.duration;
            for traf in Moof::read_from(&mut tables).map_err(|_| damaged("a table"))?.traf {
                let track = if traf.tfhd.track_id == 1 { &mut video } else { &mut audio };
                track.add(&traf, line.media.start).ok_or_else(|| damaged("a table"))?;
            }
        }

        let longest_shown = shown.iter().max_by_key(|(_, duration)| duration);
        let (size, _) = longest_shown.ok_or(io::ErrorKind::NotFound)?;
        let trak =
            [(video, Kind::Video, SECOND as u32, *size), (audio, Kind::Audio, sample_rate, (0, 0))]
                .into_iter()
                .filter(|(track, ..)| !track.sizes.is_empty())
                .map(|(track, kind, timescale, size)| track.finish(kind, timescale, size))
                .collect();
        header(trak, media_bytes).map_err(io::Error::other)
    }
}

fn header(trak: Vec<Trak>, media_bytes: u64) -> mp4_atom::Result<Vec<u8>> {
    let mvhd = Mvhd {
        timescale: MOVIE_TIMESCALE,
        duration: trak.iter().map(|trak| trak.tkhd.duration).max().unwrap_or(0),
        rate: FixedPoint::new(1, 0),
        volume: FixedPoint::new(1, 0),
        next_track_id: 3,
        ..Mvhd::default()
    };
    let mut moov = Moov { mvhd, trak, ..Moov::default() };
    let mut header = Vec::new();
    let compatible_brands = [b"isom", b"iso2", b"avc1", b"mp41"].map(Into::into).to_vec();
    Ftyp { major_brand: b"isom".into(), minor_version: 512, compatible_brands }
        .encode(&mut header)?;
    let moov_at = header.len();

    // The offsets count the header, whose size they do not change.
    moov.encode(&mut header)?;
    let before_media = header.len() as u64 + MDAT_HEAD_BYTES;
    let chunks = moov.trak.iter_mut().flat_map(|trak| &mut trak.mdia.minf.stbl.co64);
    chunks.flat_map(|co64| &mut co64.entries).for_each(|offset| *offset += before_media);
    header.truncate(moov_at);
    moov.encode(&mut header)?;
    header.extend(mdat_head(media_bytes));
    Ok(header)
}

fn mdat_head(media_bytes: u64) -> Vec<u8> {
    [b"\0\0\0\x01mdat", &(media_bytes + MDAT_HEAD_BYTES).to_be_bytes()[..]].concat()
}

/// One track's sample tables. Each fragment's run is a chunk.
#[derive(Default)]
struct Track {
    entries: Vec<Codec>,
    entry: usize,
    durations: Vec<u32>,
    end: u64,
    offsets: Vec<CttsEntry>,
    sizes: Vec<u32>,
    keys: Vec<u32>,
    chunks: Vec<u64>,
    chunk_shapes: Vec<StscEntry>,
}

impl Track {
    fn describe(&mut self, entry: Codec) {
        if let Some(known) = self.entries.iter().position(|known| *known == entry) {
            self.entry = known;
        } else if self.entries.len() < SAMPLE_ENTRIES {
            self.entry = self.entries.len();
            self.entries.push(entry);
        }
    }

    fn add(&mut self, traf: &Traf, fragment_at: u64) -> Option<()> {
        self.meet(traf.tfdt.as_ref()?.base_media_decode_time);
        for trun in &traf.trun {
            let before = self.sizes.len();
            for sample in trun.samples.iter() {
                let duration = sample.duration.or(traf.tfhd.default_sample_duration)?;
                self.durations.push(duration);
                self.end += u64::from(duration);
                self.sizes.push(sample.size.or(traf.tfhd.default_sample_size)?);
                if sample.flags.or(traf.tfhd.default_sample_flags).unwrap_or(0) & NOT_SYNC == 0 {
                    self.keys.push(self.sizes.len() as u32);
                }
                let sample_offset = sample.cts.unwrap_or(0);
                match self.offsets.last_mut() {
                    Some(run) if run.sample_offset == sample_offset => run.sample_count += 1,
                    _ => self.offsets.push(CttsEntry { sample_count: 1, sample_offset }),
                }
            }
            if self.sizes.len() > before {
                let at = fragment_at.checked_add_signed(trun.data_offset?.into())?;
                self.add_chunk(at, (self.sizes.len() - before) as u32);
            }
        }
        Some(())
    }

    /// An MP4 track has no gaps, so the sample before a joint takes up the difference. Otherwise
    /// sound and picture would drift apart with each publisher who returns.
    fn meet(&mut self, start: u64) {
        if let Some(last) = self.durations.last_mut() {
            let began = self.end - u64::from(*last);
            *last = start.saturating_sub(began).clamp(1, u32::MAX.into()) as u32;
            self.end = began + u64::from(*last);
        }
    }

    fn add_chunk(&mut self, at: u64, samples_per_chunk: u32) {
        self.chunks.push(at);
        let sample_description_index = self.entry as u32 + 1;
        let shape = |entry: &StscEntry| (entry.samples_per_chunk, entry.sample_description_index);
        let first_chunk = self.chunks.len() as u32;
        let entry = StscEntry { first_chunk, samples_per_chunk, sample_description_index };
        if self.chunk_shapes.last().map(shape) != Some(shape(&entry)) {
            self.chunk_shapes.push(entry);
        }
    }

    fn finish(self, kind: Kind, timescale: u32, size: (u16, u16)) -> Trak {
        let mut trak = fmp4::track(kind, self.entries, timescale, size);
        trak.mdia.mdhd.duration = self.end;
        trak.tkhd.duration = (self.end * u64::from(MOVIE_TIMESCALE)).div_ceil(timescale.into());
        let runs = self.durations.chunk_by(|one, next| one == next);
        let runs =
            runs.map(|run| SttsEntry { sample_count: run.len() as u32, sample_delta: run[0] });
        let reordered = self.offsets.iter().any(|run| run.sample_offset != 0);

        let table = &mut trak.mdia.minf.stbl;
        table.stts = Stts { entries: runs.collect() };
        table.ctts = reordered.then_some(Ctts { entries: self.offsets });
        table.stss = (self.keys.len() < self.sizes.len()).then_some(Stss { entries: self.keys });
        table.stsc = Stsc { entries: self.chunk_shapes };
        table.stsz = Stsz { samples: StszSamples::Different { sizes: self.sizes } };
        (table.stco, table.co64) = (None, Some(Co64 { entries: self.chunks }));
        trak
    }
}
