//! The ways in which Tiled and LDtk store a run of tiles. Each is decoded as a stream.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::error::{Error, Result};
use crate::names::quoted;

/// Tiled keeps flips and turns in the four highest bits.
pub(super) fn without_flips(stored: u32) -> u32 {
    stored & 0x0fff_ffff
}

pub(super) enum TileData<'t> {
    /// Separated by commas.
    Numbers(Cow<'t, str>),
    List(&'t [u32]),
    Base64 {
        text: Cow<'t, str>,
        compression: Cow<'t, str>,
    },
}

impl TileData<'_> {
    /// Calls `take(place, tile)` for each tile. It stops at one more than `count`, however much would follow.
    pub fn for_each(&self, count: usize, mut take: impl FnMut(usize, u32) -> Result<()>) -> Result<()> {
        let mut taken = 0;
        let mut take = |stored: u32| {
            if taken == count {
                return Err(Error::invalid(format!("it holds more than the {count} tiles of its size")));
            }
            taken += 1;
            take(taken - 1, without_flips(stored))
        };
        match self {
            Self::Numbers(text) => {
                for word in text.trim_end().split_terminator(',').map(str::trim) {
                    take(
                        word.parse().map_err(|_| {
                            Error::invalid(format!("{} is not a tile's number", quoted(word)))
                        })?,
                    )?;
                }
            }
            Self::List(tiles) => tiles.iter().try_for_each(|&tile| take(tile))?,
            Self::Base64 { text, compression } => {
                let packed =
                    STANDARD.decode(text.split_ascii_whitespace().collect::<String>()).map_err(damaged)?;
                let (mut bytes, mut tile) =
                    (BufReader::with_capacity(1 << 16, unpack(&packed, compression)?), [0; 4]);
                while !bytes.fill_buf().map_err(damaged)?.is_empty() {
                    bytes.read_exact(&mut tile).map_err(damaged)?;
                    take(u32::from_le_bytes(tile))?;
                }
            }
        }
        if taken < count {
            return Err(Error::invalid(format!("it holds {taken} tiles, but its size takes {count}")));
        }
        Ok(())
    }
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("its tiles are damaged: {error}"))
}

fn unpack<'p>(packed: &'p [u8], compression: &str) -> Result<Box<dyn io::Read + 'p>> {
    Ok(match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
        other => {
            return Err(Error::invalid(format!(
                "the compression {} is not zlib, gzip or zstd",
                quoted(other)
            )));
        }
    })
}
