//! Sections as text.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use nirlayout::Budget;
use unicode_width::UnicodeWidthStr;

use crate::byte_map::{ByteMap, Cell, Line, MARKS, shown_cells};
use crate::report::Section;

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
/// A wider cell pushes the rest of its own row aside, and leaves the other rows alone.
const WIDEST_COLUMN: usize = 64;

fn style(cell: Cell) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    match cell {
        Cell::Gap => FAINT,
        Cell::Owned(owner) => [Cyan, Green, Yellow, Blue, Magenta][owner as usize % 5].on_default(),
        Cell::Overlap | Cell::PastStride => Red.on_default().bold(),
    }
}

fn aligned(cells: &[impl AsRef<str>], widths: &[usize]) -> String {
    let mut line = String::new();
    for (cell, width) in cells.iter().map(AsRef::as_ref).zip(widths) {
        line += cell;
        line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width()) + 2));
    }
    line.truncate(line.trim_end().len());
    line
}

pub struct Printer<W> {
    pub out: W,
    pub is_coloured: bool,
}

impl<W: Write> Printer<W> {
    fn styled(&mut self, style: Style, text: impl Display) -> io::Result<()> {
        let style = if self.is_coloured { style } else { Style::new() };
        write!(self.out, "{style}{text}{style:#}")
    }

    fn line(&mut self, indent: usize, style: Style, text: impl Display) -> io::Result<()> {
        write!(self.out, "{:indent$}", "")?;
        self.styled(style, text)?;
        writeln!(self.out)
    }

    fn table(&mut self, Section { columns, rows, map, .. }: &Section) -> io::Result<()> {
        let width = |(index, column): (usize, &&str)| {
            let cells = rows.iter().filter_map(|row| row.get(index)).map(|cell| cell.width());
            cells.filter(|&width| width <= WIDEST_COLUMN).fold(column.len(), usize::max)
        };
        let widths: Vec<_> = columns.iter().enumerate().map(width).collect();
        let indent = 4 + map.as_ref().map_or(0, |map| map.key_width() + 2);
        self.line(indent, FAINT, aligned(columns, &widths))?;
        for (row, owner) in rows.iter().zip(0..) {
            match map.as_ref().filter(|map| map.label(owner).is_some()) {
                Some(map) => {
                    write!(self.out, "    ")?;
                    self.styled(style(Cell::Owned(owner)), map.key(Cell::Owned(owner)))?;
                    write!(self.out, "  ")?;
                }
                None => write!(self.out, "{:indent$}", "")?,
            }
            writeln!(self.out, "{}", aligned(row, &widths))?;
        }
        Ok(())
    }

    fn map(&mut self, map: &ByteMap, budget: &Budget) -> io::Result<()> {
        let lines = map.lines(budget);
        for line in &lines {
            match line {
                Line::Remark(remark) => self.line(11, FAINT, remark)?,
                Line::Bytes { offset, cells } => {
                    write!(self.out, "{offset:9} ")?;
                    for word in cells.chunks(4) {
                        write!(self.out, " ")?;
                        for run in word.chunk_by(|a, b| a == b) {
                            self.styled(style(run[0]), map.key(run[0]).repeat(run.len()))?;
                        }
                    }
                    writeln!(self.out)?;
                }
            }
        }
        let marks = MARKS.iter().filter(|mark| shown_cells(&lines).any(|cell| cell == mark.0));
        let legend: Vec<_> =
            marks.map(|(_, symbol, meaning)| format!("{symbol} {meaning}")).collect();
        if !legend.is_empty() {
            self.line(11, FAINT, format_args!("({})", legend.join(", ")))?;
        }
        writeln!(self.out)
    }

    pub fn print(
        &mut self,
        heading: &str,
        sections: impl Iterator<Item = Section>,
        budget: &Budget,
    ) -> io::Result<()> {
        self.line(0, BOLD, heading)?;
        for section in sections {
            if section.columns.is_empty() {
                writeln!(self.out, "  {}", section.title)?;
                continue;
            }
            self.line(2, BOLD, &section.title)?;
            self.table(&section)?;
            section.notes.iter().try_for_each(|note| writeln!(self.out, "    {note}"))?;
            writeln!(self.out)?;
            section.map.iter().try_for_each(|map| self.map(map, budget))?;
        }
        Ok(())
    }
}
