use base64::Engine;
use gridhop::Map;

/// A map's walls as a PNG `data:` address: slate where there is wall, and clear elsewhere.
/// A huge map is scaled down, and a pixel then shows how much of it is wall.
pub(super) fn wall_image(map: &Map, y_up: bool) -> String {
    const LONGEST_SIDE: usize = 4096;
    const SLATE: [u8; 3] = [0x94, 0xa0, 0xb2];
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
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(SLATE.repeat(256));
    encoder.set_trns((0..=255).collect::<Vec<u8>>());
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&opacities))
        .expect("the sizes agree");
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(file))
}
