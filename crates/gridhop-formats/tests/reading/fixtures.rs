//! Small files in the formats that are not typed by hand.

use std::io::{Cursor, Write};

use base64::Engine;
use flate2::Compression;

pub type Parts = Vec<(String, String)>;

pub fn zipped(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        writer.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Each sheet has a title, rows with `|` between their cells, and XML to follow them. A cell that begins
/// with `<` is XML too, and one that begins with `'` is text.
pub fn xlsx_parts(sheets: &[(&str, &str, &str)]) -> Parts {
    let (mut parts, mut listed, mut related, mut strings) =
        (Parts::new(), String::new(), String::new(), Vec::new());
    for (number, (title, rows, after)) in (1..).zip(sheets) {
        let mut xml = String::new();
        for (row, cells) in (1..).zip(rows.lines()) {
            xml += &format!(r#"<row r="{row}">"#);
            for (column, cell) in ('A'..).zip(cells.split('|')).filter(|(_, cell)| !cell.is_empty()) {
                let rest = match cell.strip_prefix('<') {
                    Some(raw) => raw.into(),
                    None if cell.parse::<f64>().is_ok() => format!("><v>{cell}</v>"),
                    None => {
                        strings.push(format!("<si><t>{}</t></si>", cell.trim_start_matches('\'')));
                        format!(r#"t="s"><v>{}</v>"#, strings.len() - 1)
                    }
                };
                xml += &format!(r#"<c r="{column}{row}" {rest}</c>"#);
            }
            xml += "</row>";
        }
        let sheet = format!("<worksheet><sheetData>{xml}</sheetData>{after}</worksheet>");
        parts.push((format!("xl/worksheets/sheet{number}.xml"), sheet));
        listed += &format!(r#"<sheet name="{title}" sheetId="{number}" r:id="r{number}"/>"#);
        related += &format!(
            r#"<Relationship Id="r{number}" Type="{KINDS}/worksheet" Target="worksheets/sheet{number}.xml"/>"#
        );
    }
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let root = format!(r#"<Relationship Id="r" Type="{KINDS}/officeDocument" Target="xl/workbook.xml"/>"#);
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="21"/></cellXfs></styleSheet>"#;
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")),
        ("xl/sharedStrings.xml".into(), format!("<sst>{}</sst>", strings.concat())),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    parts
}

/// Each sheet has a title, and rows as for [`xlsx_parts`]. After a `~`, a cell or a row has more attributes.
pub fn ods_parts(sheets: &[(&str, &str)]) -> Parts {
    let cell = |cell: &str| {
        let (value, more) = cell.split_once('~').unwrap_or((cell, ""));
        let (attributes, text) = match value.parse::<f64>() {
            _ if value.is_empty() => (String::new(), String::new()),
            Ok(_) => (format!(r#"office:value-type="float" office:value="{value}""#), String::new()),
            Err(_) => (
                r#"office:value-type="string""#.into(),
                format!("<text:p>{}</text:p>", value.trim_start_matches('\'')),
            ),
        };
        format!("<table:table-cell {attributes} {more}>{text}</table:table-cell>")
    };
    let row = |row: &str| {
        let (cells, more) = row.split_once("|~~").unwrap_or((row, ""));
        format!(
            "<table:table-row {more}>{}</table:table-row>",
            cells.split('|').map(cell).collect::<String>()
        )
    };
    let sheet = |(title, rows): &(&str, &str)| {
        format!(
            r#"<table:table table:name="{title}">{}</table:table>"#,
            rows.lines().map(row).collect::<String>()
        )
    };
    let sheets: String = sheets.iter().map(sheet).collect();
    vec![
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest></manifest:manifest>".into()),
        ("content.xml".into(), format!("<office:spreadsheet>{sheets}</office:spreadsheet>")),
    ]
}

pub fn png(width: u32, pixels: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, pixels.len() as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    let samples: Vec<_> = pixels.iter().flat_map(|pixel| pixel.to_be_bytes()).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

pub fn compressed(bytes: &[u8], compression: &str) -> Vec<u8> {
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed.extend(bytes),
    }
    packed
}

pub fn in_base64(tiles: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    base64::engine::general_purpose::STANDARD.encode(compressed(&bytes, compression))
}

pub fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" tilewidth="8" tileheight="8" {attributes}>
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2"><tile id="0"/></tileset>
 {layers}
</map>"#
    )
}

/// A level of 3 x 2 cells, with a layer of each kind.
pub fn ldtk_level(name: &str) -> serde_json::Value {
    let layer = |name: &str, kind: &str, cells: &[u32], tiles: serde_json::Value| {
        serde_json::json!({
            "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 16,
            "intGridCsv": cells, "gridTiles": tiles, "autoLayerTiles": [],
        })
    };
    let layers = [
        layer("Things", "Entities", &[], serde_json::json!([])),
        layer("Walls", "IntGrid", &[0, 1, 0, 0, 2, 0], serde_json::json!([])),
        layer("Rocks", "Tiles", &[], serde_json::json!([{"px": [0, 0], "t": 0}, {"px": [32, 16], "t": 5}])),
    ];
    serde_json::json!({"identifier": name, "layerInstances": layers, "externalRelPath": null})
}
