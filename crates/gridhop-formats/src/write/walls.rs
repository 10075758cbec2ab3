use base64::Engine;
use gridhop::Map;

const LONGEST_SIDE: usize = 4096;

/// A map's walls as a PNG `data:` address: slate where there is wall, and clear elsewhere.
/// A huge map is scaled down, and a pixel then shows how much of it is wall.
pub(super) fn wall_image(map: &Map, y_up: bool) -> String {
    let (width, height) = (map.width().min(LONGEST_SIDE), map.height().min(LONGEST_SIDE));
    let cells = |pixel: usize, pixels: usize, side: usize| pixel * side / pixels..(pixel + 1) * side / pixels;
    let mut opacities = Vec::with_capacity(width * height);
    for line in 0..height {
        let rows = cells(if y_up { height - 1 - line } else { line }, height, map.height());
        opacities.extend((0..width).map(|pixel| {
            let columns = cells(pixel, width, map.width());
            let walls: usize = rows
                .clone()
                .map(|row| columns.clone().filter(|&column| map.is_wall(column, row)).count())
                .sum();
            (255 * walls / (rows.len() * columns.len())) as u8
        }));
    }
    png_address([width, height], png::BitDepth::Eight, (0..=255).collect(), &opacities)
}

/// The origin, the size and the image of a map, or of a part of it.
pub(super) type Walls = ((i64, i64), [usize; 2], String);

/// The parts of a map that [`wall_image`] scales down, cell for cell. Those without a wall are left out.
/// A browser then decodes only what is in sight.
pub(super) fn wall_tiles(map: &Map, y_up: bool) -> Vec<Walls> {
    const SIDE: usize = 1024;
    if map.width().max(map.height()) <= LONGEST_SIDE {
        return Vec::new();
    }
    let tile = |(left, top): (usize, usize)| {
        let (width, height) = (SIDE.min(map.width() - left), SIDE.min(map.height() - top));
        let mut bits = vec![0; width.div_ceil(8) * height];
        for (line, bytes) in bits.chunks_mut(width.div_ceil(8)).enumerate() {
            let row = top + if y_up { height - 1 - line } else { line };
            for column in 0..width {
                bytes[column / 8] |= u8::from(map.is_wall(left + column, row)) << (7 - column % 8);
            }
        }
        let (origin, size) = ((map.origin().0 + left as i64, map.origin().1 + top as i64), [width, height]);
        let has_wall = bits.iter().any(|&byte| byte != 0);
        has_wall.then(|| (origin, size, png_address(size, png::BitDepth::One, vec![0, 255], &bits)))
    };
    let starts = |side: usize| (0..side).step_by(SIDE);
    starts(map.height())
        .flat_map(|top| starts(map.width()).map(move |left| (left, top)))
        .filter_map(tile)
        .collect()
}

/// Each pixel is a place in `opacities`.
fn png_address(
    [width, height]: [usize; 2],
    depth: png::BitDepth,
    opacities: Vec<u8>,
    pixels: &[u8],
) -> String {
    const SLATE: [u8; 3] = [0x94, 0xa0, 0xb2];
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(SLATE.repeat(opacities.len()));
    encoder.set_trns(opacities);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels)).expect("the sizes agree");
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(file))
}
