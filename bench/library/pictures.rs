//! Reading a large PNG and answering a short route on it, beside decoding it alone.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use png::{BitDepth, ColorType};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::timing::{best_of, shown};

const SIDE: usize = 8192;

/// A tenth of it is black: single pixels, or squares with sides of `grain`. The first rows are white.
fn write(file: &Path, grain: usize, (colour, depth): (ColorType, BitDepth)) {
    let (random, across) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), SIDE / grain);
    let is_white: Vec<_> =
        (0..across * across).map(|square| square < across || random.random_bool(0.9)).collect();
    let white = |pixel: usize| u8::from(is_white[pixel / SIDE / grain * across + pixel % SIDE / grain]);
    let data: Vec<_> = match depth {
        BitDepth::One => (0..SIDE * SIDE / 8)
            .map(|byte| (0..8).fold(0, |bits, bit| 2 * bits + white(8 * byte + bit)))
            .collect(),
        _ => (0..SIDE * SIDE * colour.samples()).map(|byte| 255 * white(byte / colour.samples())).collect(),
    };
    let mut encoder =
        png::Encoder::new(BufWriter::new(File::create(file).unwrap()), SIDE as u32, SIDE as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
}

fn decode(file: &Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(file).unwrap())).read_info().unwrap();
    let mut frame = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut frame).unwrap();
    frame
}

/// `short_route` reads a file with some `--cell` flags, and gives the cost from 0,0 to 9,0.
pub fn compare(short_route: impl Fn(&Path, &[&str]) -> Option<f64>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.png");
    let forms = [
        ("1-bit", (ColorType::Grayscale, BitDepth::One)),
        ("grey", (ColorType::Grayscale, BitDepth::Eight)),
        ("RGB", (ColorType::Rgb, BitDepth::Eight)),
    ];
    for (picture, grain) in [("noise", 1), ("blocks", 64)] {
        for (name, form) in forms {
            write(&file, grain, form);
            let (decoding, _) = best_of(3, || decode(&file));
            let [walls, costs] = [&[][..], &["#000000=3"]].map(|cells| {
                let (seconds, cost) = best_of(3, || short_route(&file, cells));
                assert_eq!(cost, Some(9.0));
                format!("{}, {:.2} times that", shown(seconds), seconds / decoding)
            });
            println!("{picture}, {name}: decoded in {}; as walls {walls}; as costs {costs}", shown(decoding));
        }
    }
}
