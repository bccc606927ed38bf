//! Sections as text. The stream drops the colours unless it is a terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use tabwriter::TabWriter;

use crate::byte_map::{ByteMap, Cell, Line, MARKS, key};
use crate::report::Section;

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

fn style(cell: Cell) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    match cell {
        Cell::Gap => FAINT,
        Cell::Owned(owner) => [Cyan, Green, Yellow, Blue, Magenta][owner % 5].on_default(),
        Cell::Overlap | Cell::PastStride => Red.on_default().bold(),
    }
}

fn table(out: &mut impl Write, section: &Section, map: &ByteMap) -> io::Result<()> {
    let mut table = TabWriter::new(out).ansi(true);
    writeln!(table, "       {FAINT}{}{FAINT:#}", section.columns.join("\t"))?;
    for (owner, row) in section.rows.iter().enumerate() {
        let style = style(Cell::Owned(owner));
        let key = map.label(owner).map_or(' ', |_| key(owner));
        writeln!(table, "    {style}{key}{style:#}  {}", row.join("\t"))?;
    }
    table.flush()
}

fn byte_map(out: &mut impl Write, map: &ByteMap) -> io::Result<()> {
    for line in map.lines() {
        match line {
            Line::Remark(remark) => write!(out, "{:11}{FAINT}{remark}{FAINT:#}", "")?,
            Line::Bytes { offset, cells } => {
                write!(out, "{offset:9} ")?;
                for word in cells.chunks(4) {
                    write!(out, " ")?;
                    word.iter().try_for_each(|&cell| {
                        write!(out, "{0}{1}{0:#}", style(cell), cell.symbol())
                    })?;
                }
            }
        }
        writeln!(out)?;
    }
    let marks = MARKS.iter().filter(|mark| map.has(mark.0));
    let legend: Vec<_> = marks.map(|(_, symbol, meaning)| format!("{symbol} {meaning}")).collect();
    if !legend.is_empty() {
        writeln!(out, "{:11}{FAINT}({}){FAINT:#}", "", legend.join(", "))?;
    }
    writeln!(out)
}

pub fn write(out: &mut impl Write, heading: &str, sections: &[Section]) -> io::Result<()> {
    writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
    for section in sections {
        let Some(map) = &section.map else {
            writeln!(out, "  {}", section.title)?;
            continue;
        };
        writeln!(out, "  {BOLD}{}{BOLD:#}", section.title)?;
        table(out, section, map)?;
        writeln!(out)?;
        byte_map(out, map)?;
    }
    Ok(())
}
