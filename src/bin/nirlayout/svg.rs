//! Byte maps as one SVG picture.

use html_escape::encode_text;

use crate::byte_map::{ByteMap, Cell, Line, MARKS, ROW_BYTES};
use crate::report::Section;

const BYTE_WIDTH: usize = 24;
const LINE_HEIGHT: usize = 26;
const MARGIN: usize = 16;
const MAP_LEFT: usize = MARGIN + 52;
const WIDTH: usize = MAP_LEFT + ROW_BYTES * BYTE_WIDTH + MARGIN;
/// A little more than a character of the 13-pixel monospace font.
const CHARACTER_WIDTH: usize = 8;
const PALETTE: [&str; 6] = ["#a6cee3", "#b2df8a", "#fdd49e", "#cab2d6", "#f6f1a3", "#9fdfd3"];
const FAINT: &str = r##"fill="#666""##;
const BOLD: &str = r#"font-weight="bold""#;

#[derive(Default)]
struct Canvas {
    body: String,
    top: usize,
}

/// Cuts the middle out of `text` to fit `width` pixels: a path says the most at its end.
fn fitted(text: &str, width: usize) -> String {
    let room = (width / CHARACTER_WIDTH).max(1);
    let Some(excess @ 1..) = text.chars().count().checked_sub(room) else { return text.into() };
    let (head, tail) = (text.chars().take(room / 3), text.chars().skip(room / 3 + excess + 1));
    head.chain(['…']).chain(tail).collect()
}

impl Canvas {
    fn text(&mut self, x: usize, attributes: &str, text: &str) {
        let (y, text) = (self.top + 17, fitted(text, WIDTH - x));
        self.body +=
            &format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>\n", encode_text(&text));
    }

    fn line(&mut self, x: usize, attributes: &str, text: &str) {
        self.text(x, attributes, text);
        self.top += LINE_HEIGHT;
    }

    fn run(&mut self, map: &ByteMap, offset: usize, cells: &[Cell]) {
        let (x, width) = (MAP_LEFT + offset % ROW_BYTES * BYTE_WIDTH, cells.len() * BYTE_WIDTH);
        let mark = MARKS.iter().find(|mark| mark.0 == cells[0]).map_or("", |mark| mark.2);
        let (fill, ink, name) = match cells[0] {
            Cell::Owned(owner) => {
                (PALETTE[owner % PALETTE.len()], "#000", map.label(owner).unwrap_or_default())
            }
            Cell::Gap => ("#f3f3f3", "#888", mark),
            Cell::Overlap | Cell::PastStride => ("#c62828", "#fff", mark),
        };
        let hint = format!("{name}: bytes {offset} to {}", offset + cells.len() - 1);
        self.body += &format!(
            "<rect x=\"{x}\" y=\"{}\" width=\"{width}\" height=\"{}\" fill=\"{fill}\" stroke=\"#777\">\
             <title>{}</title></rect>\n",
            self.top,
            LINE_HEIGHT - 2,
            encode_text(&hint)
        );
        self.text(x + 4, &format!("fill=\"{ink}\""), &fitted(name, width - 6));
    }

    fn map(&mut self, map: &ByteMap) {
        for byte in (0..ROW_BYTES).step_by(4) {
            self.text(MAP_LEFT + byte * BYTE_WIDTH, FAINT, &format!("+{byte}"));
        }
        self.top += LINE_HEIGHT - 4;
        for line in map.lines() {
            match line {
                Line::Remark(remark) => self.text(MAP_LEFT, FAINT, &remark),
                Line::Bytes { mut offset, cells } => {
                    self.text(
                        MAP_LEFT - 8,
                        &format!("{FAINT} text-anchor=\"end\""),
                        &offset.to_string(),
                    );
                    for run in cells.chunk_by(|a, b| a == b) {
                        self.run(map, offset, run);
                        offset += run.len();
                    }
                }
            }
            self.top += LINE_HEIGHT;
        }
        self.top += MARGIN / 2;
    }
}

/// Each file has a heading and its sections.
pub fn draw(files: &[(String, Vec<Section>)]) -> String {
    let mut canvas = Canvas { top: MARGIN / 2, ..Canvas::default() };
    for (heading, sections) in files {
        canvas.line(MARGIN, FAINT, heading);
        for section in sections {
            section.title.split("; ").for_each(|part| canvas.line(MARGIN, BOLD, part));
            section.map.iter().for_each(|map| canvas.map(map));
        }
    }
    let Canvas { body, top: height } = canvas;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"monospace\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}
