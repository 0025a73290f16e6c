//! The kind of PNG that browsers and design tools write: 8-bit RGB or RGBA, not interlaced. In WebAssembly the
//! library undoes row filters a byte at a time, which is most of its work on such a file.

use super::unfilter::{GROUP_BYTES, Rows};
use fdeflate::Decompressor;
use png::{BitDepth, ColorType, Info};

const SIGNATURE_BYTES: usize = 8;
/// How far back deflate may refer.
const HISTORY: usize = 32 << 10;
/// Inflated at a time: little enough to be still in cache when it is unfiltered.
const BATCH: usize = 128 << 10;

/// RGBA. `None` for any other kind of PNG, and for a damaged one, which are left to the library.
pub fn decode(file: &[u8], info: &Info) -> Option<Vec<u8>> {
    if info.bit_depth != BitDepth::Eight || info.interlaced || info.trns.is_some() {
        return None;
    }
    let (width, height) = (info.width as usize, info.height as usize);
    match info.color_type {
        ColorType::Rgb => inflate::<3>(&image_data(file)?, width, height),
        ColorType::Rgba => inflate::<4>(&image_data(file)?, width, height),
        _ => None,
    }
}

/// The contents of the IDAT chunks, if their checksums hold.
fn image_data(file: &[u8]) -> Option<Vec<u8>> {
    let mut data = Vec::with_capacity(file.len());
    let mut rest = file.get(SIGNATURE_BYTES..)?;
    loop {
        let (&length, chunk) = rest.split_first_chunk()?;
        let (checked, tail) =
            chunk.split_at_checked((u32::from_be_bytes(length) as usize).checked_add(4)?)?;
        let (&checksum, next) = tail.split_first_chunk()?;
        match checked.strip_prefix(b"IDAT") {
            Some(content) if crc32fast::hash(checked) == u32::from_be_bytes(checksum) => data.extend(content),
            Some(_) => return None,
            None if !data.is_empty() => return Some(data),
            None => {}
        }
        rest = next;
    }
}

fn inflate<const CHANNELS: usize>(mut data: &[u8], width: usize, height: usize) -> Option<Vec<u8>> {
    // A line is a row's filter, then its bytes.
    let line = 1 + width * CHANNELS;
    let room = HISTORY + line + BATCH;
    let mut window = vec![0; room + GROUP_BYTES];
    let (mut read, mut written) = (0, 0);
    let mut inflater = Decompressor::new();
    // The chunks' own checksums cover the same bytes.
    inflater.ignore_adler32();
    let mut rows = Rows::<CHANNELS>::new(width);
    let mut rgba = Vec::with_capacity(width * height * 4 + GROUP_BYTES);

    for row in 1..=height {
        while written - read < line {
            let spent = read.min(written.saturating_sub(HISTORY));
            window.copy_within(spent..written, 0);
            (read, written) = (read - spent, written - spent);
            let (taken, given) = inflater.read(data, &mut window[..room], written, true).ok()?;
            if given == 0 {
                return None;
            }
            (data, written) = (&data[taken..], written + given);
        }
        rows.next(window[read], &window[read + 1..], &mut rgba)?;
        rgba.truncate(row * width * 4);
        read += line;
    }
    Some(rgba)
}
