//! Byte maps as one SVG picture. It brings its own background, so it reads on any page.

use std::collections::BTreeSet;
use std::io::{self, Write};

use html_escape::encode_text;
use nirlayout::Budget;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::byte_map::{ByteMap, Cell, Line, MARKS, ROW_BYTES, shown_cells};
use crate::report::Section;

const BYTE_WIDTH: usize = 26;
const LINE_HEIGHT: usize = 26;
const MARGIN: usize = 16;
const MAP_LEFT: usize = MARGIN + 52;
const MAP_WIDTH: usize = ROW_BYTES * BYTE_WIDTH;
const WIDTH: usize = MAP_LEFT + MAP_WIDTH + MARGIN;
/// A little more than a character of the 13-pixel monospace font.
const CHARACTER_WIDTH: usize = 8;
/// How many characters of a label a tooltip repeats.
const TOOLTIP_CHARACTERS: usize = 48;
/// Neighbours differ in colour. Keys tell all the members apart.
const PALETTE: [&str; 11] = [
    "#a6cee3", "#b2df8a", "#fdd49e", "#cab2d6", "#f6f1a3", "#9fdfd3", "#f9c0d9", "#c5d0f5",
    "#d9c7a3", "#dcefc0", "#f7b99f",
];
const FAINT: &str = r##" fill="#555""##;
const BOLD: &str = r#" font-weight="bold""#;

#[derive(Default)]
pub struct Picture {
    body: String,
    top: usize,
}

/// The first of `characters` that fit in `room` columns.
fn leading(characters: impl Iterator<Item = char>, mut room: usize) -> Vec<char> {
    let fits = |character: &char| {
        room.checked_sub(character.width().unwrap_or(0).max(1)).map(|left| room = left).is_some()
    };
    characters.take_while(fits).collect()
}

/// Cuts the middle out of `text` to fit `room` columns: a path says the most at its end.
fn fitted(text: &str, room: usize) -> String {
    if leading(text.chars(), room).iter().map(|kept| kept.len_utf8()).sum::<usize>() == text.len() {
        return text.into();
    }
    let (head, tail) = (room / 3, room.saturating_sub(room / 3 + 1));
    let tail = leading(text.chars().rev(), tail).into_iter().rev();
    leading(text.chars(), head).into_iter().chain(['…']).chain(tail).collect()
}

/// A cell's name, its colour, and the attribute for text on that colour.
fn look(map: &ByteMap, cell: Cell) -> (&str, &'static str, &'static str) {
    let mark = MARKS.iter().find(|mark| mark.0 == cell).map_or("", |mark| mark.2);
    match cell {
        Cell::Owned(owner) => {
            (map.label(owner).unwrap_or_default(), PALETTE[owner as usize % PALETTE.len()], "")
        }
        Cell::Gap => (mark, "#f3f3f3", FAINT),
        Cell::Overlap | Cell::PastStride => (mark, "#c62828", r##" fill="#fff""##),
    }
}

impl Picture {
    fn text(&mut self, x: usize, attributes: &str, text: &str) {
        let (y, text) = (self.top + MARGIN + 9, fitted(text, (WIDTH - x) / CHARACTER_WIDTH));
        self.body +=
            &format!("<text x=\"{x}\" y=\"{y}\"{attributes}>{}</text>\n", encode_text(&text));
    }

    fn line(&mut self, x: usize, attributes: &str, text: &str) {
        self.text(x, attributes, text);
        self.top += LINE_HEIGHT;
    }

    fn rectangle(&mut self, x: usize, width: usize, fill: &str, tooltip: &str) {
        self.body += &format!(
            "<rect x=\"{x}\" y=\"{}\" width=\"{width}\" height=\"{}\" fill=\"{fill}\" \
             stroke=\"#777\"><title>{}</title></rect>\n",
            self.top + MARGIN / 2,
            LINE_HEIGHT - 2,
            encode_text(tooltip)
        );
    }

    /// A run has its key, and its name too if enough of that fits. The legend has the rest.
    fn run(&mut self, map: &ByteMap, offset: usize, cells: &[Cell]) {
        let (x, width) = (MAP_LEFT + offset % ROW_BYTES * BYTE_WIDTH, cells.len() * BYTE_WIDTH);
        let (name, fill, ink) = look(map, cells[0]);
        let last = offset + cells.len() - 1;
        let tooltip = format!("{}: bytes {offset} to {last}", fitted(name, TOOLTIP_CHARACTERS));
        self.rectangle(x, width, fill, &tooltip);

        let (key, room) = (map.key(cells[0]), (width - 4) / CHARACTER_WIDTH);
        if !matches!(cells[0], Cell::Owned(_)) {
            return self.text(x + 3, ink, if name.len() <= room { name } else { &key[..1] });
        }
        self.text(x + 3, BOLD, &key);
        let room = room.saturating_sub(key.len() + 1);
        let label = fitted(name, room);
        if label == name || room >= 10 {
            self.text(x + 3 + (key.len() + 1) * CHARACTER_WIDTH, ink, &label);
        }
    }

    fn legend(&mut self, map: &ByteMap, lines: &[Line]) {
        let shown: BTreeSet<_> = shown_cells(lines).collect();
        let swatch = (map.key_width() + 2) * CHARACTER_WIDTH;
        let widest = shown.iter().map(|&cell| look(map, cell).0.width()).max().unwrap_or(0);
        let columns = (MAP_WIDTH / (swatch + (widest + 3) * CHARACTER_WIDTH)).clamp(1, 6);
        for row in Vec::from_iter(shown).chunks(columns) {
            for (column, &cell) in row.iter().enumerate() {
                let (x, (name, fill, ink)) =
                    (MAP_LEFT + column * (MAP_WIDTH / columns), look(map, cell));
                self.rectangle(x, swatch, fill, &fitted(name, TOOLTIP_CHARACTERS));
                if cell != Cell::Gap {
                    self.text(x + CHARACTER_WIDTH, &format!("{BOLD}{ink}"), &map.key(cell));
                }
                self.text(x + swatch + CHARACTER_WIDTH, "", name);
            }
            self.top += LINE_HEIGHT;
        }
    }

    fn map(&mut self, map: &ByteMap, budget: &Budget) {
        let lines = map.lines(budget);
        if let [Line::Bytes { .. }, ..] = lines[..] {
            for byte in (0..ROW_BYTES).step_by(4) {
                self.text(MAP_LEFT + byte * BYTE_WIDTH, FAINT, &format!("+{byte}"));
            }
            self.top += LINE_HEIGHT - 4;
        }
        for line in &lines {
            match *line {
                Line::Remark(ref remark) => self.text(MAP_LEFT, FAINT, remark),
                Line::Bytes { mut offset, ref cells } => {
                    let at_end = format!("{FAINT} text-anchor=\"end\"");
                    self.text(MAP_LEFT - 8, &at_end, &offset.to_string());
                    for run in cells.chunk_by(|a, b| a == b) {
                        self.run(map, offset, run);
                        offset += run.len();
                    }
                }
            }
            self.top += LINE_HEIGHT;
        }
        self.top += MARGIN / 2;
        self.legend(map, &lines);
        self.top += MARGIN;
    }

    pub fn draw(
        &mut self,
        heading: &str,
        sections: impl Iterator<Item = Section>,
        budget: &Budget,
    ) {
        self.line(MARGIN, FAINT, heading);
        for section in sections {
            section.title.split("; ").for_each(|part| self.line(MARGIN, BOLD, part));
            section.notes.iter().for_each(|note| self.line(MARGIN, "", note));
            section.map.iter().for_each(|map| self.map(map, budget));
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (body, height) = (&self.body, self.top + MARGIN);
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"monospace\" font-size=\"13\" \
             fill=\"#111\">\n\
             <rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#fff\"/>\n{body}</svg>"
        )
    }
}
