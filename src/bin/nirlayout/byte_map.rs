//! Which table row has each byte of a buffer or block.

use std::collections::BTreeMap;

use nirlayout::{Budget, OverBudget};

pub const ROW_BYTES: usize = 32;
/// Any capture ends before this. Of a larger block only the start is mapped.
const MAPPED_BYTES: u64 = (1 << 16) + ROW_BYTES as u64;
const MAX_LINES: usize = 128;
/// What starting on a span is charged, beside its bytes.
const SPAN_COST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Owned(u32),
    Gap,
    Overlap,
    PastStride,
}

/// The cells that have no owner: their symbols and meanings.
pub const MARKS: [(Cell, char, &str); 3] = [
    (Cell::Gap, '.', "gap"),
    (Cell::Overlap, '#', "overlap"),
    (Cell::PastStride, '!', "past the stride"),
];

pub enum Line {
    Bytes {
        offset: usize,
        cells: Vec<Cell>,
    },
    /// Stands for lines that are left out.
    Remark(String),
}

/// The bytes of one table row.
pub struct Span {
    pub label: String,
    pub start: u64,
    pub size: u32,
    /// The count and the stride of each array around the bytes, outermost first.
    pub repeats: Vec<(u32, u32)>,
}

/// Nothing is painted until its lines are asked for.
pub struct ByteMap {
    /// By row. A struct's row has none: its members have.
    pub spans: BTreeMap<u32, Span>,
    pub size: u64,
    /// Bytes from here on belong to the next vertex.
    pub stride: u64,
}

impl ByteMap {
    pub fn label(&self, owner: u32) -> Option<&str> {
        self.spans.get(&owner).map(|span| span.label.as_str())
    }

    /// How many letters each key has: one for up to 52 rows, and else as many as it takes.
    pub fn key_width(&self) -> usize {
        match self.spans.last_key_value() {
            Some((&last, _)) if last >= 52 => last.ilog(26) as usize + 1,
            _ => 1,
        }
    }

    /// What stands for a cell in the map. A key of several letters starts with its only capital.
    pub fn key(&self, cell: Cell) -> String {
        let width = self.key_width();
        let Cell::Owned(owner) = cell else {
            let marks = MARKS.iter().filter(|mark| mark.0 == cell);
            return marks.flat_map(|mark| std::iter::repeat_n(mark.1, width)).collect();
        };
        let letter = |place: usize| {
            let is_capital = if width == 1 { owner >= 26 } else { place == width - 1 };
            let first = if is_capital { b'A' } else { b'a' };
            char::from(first + (owner / 26u32.pow(place as u32) % 26) as u8)
        };
        (0..width).rev().map(letter).collect()
    }

    /// Gives `owner` the `size` bytes from `start`, in each repetition.
    fn fill(
        &self,
        cells: &mut [Cell],
        (owner, start, size): (u32, u64, u32),
        repeats: &[(u32, u32)],
        budget: &Budget,
    ) -> Result<(), OverBudget> {
        let mapped = cells.len() as u64;
        if let Some((&(count, stride), inner)) = repeats.split_first() {
            budget.charge(SPAN_COST)?;
            let starts = (0..u64::from(count)).map(|index| start + index * u64::from(stride));
            let mut starts = starts.take_while(|&start| start < mapped);
            return starts.try_for_each(|at| self.fill(cells, (owner, at, size), inner, budget));
        }
        for byte in start..mapped.min(start + u64::from(size)) {
            cells[byte as usize] = match cells[byte as usize] {
                Cell::Gap if byte >= self.stride => Cell::PastStride,
                Cell::Gap => Cell::Owned(owner),
                _ => Cell::Overlap,
            };
        }
        budget.charge(SPAN_COST + cells.len().min(size as usize))
    }

    /// The lines to show, or a remark in their place once the file's budget is spent.
    pub fn lines(&self, budget: &Budget) -> Vec<Line> {
        let remark = |cause| vec![Line::Remark(format!("no map: the file {cause}"))];
        self.folded_lines(budget).unwrap_or_else(remark)
    }

    /// Lines that only repeat those before them are folded.
    fn folded_lines(&self, budget: &Budget) -> Result<Vec<Line>, OverBudget> {
        let mapped = self.size.min(MAPPED_BYTES) as usize;
        budget.charge(mapped)?;
        let mut cells = vec![Cell::Gap; mapped];
        for (&owner, span) in &self.spans {
            self.fill(&mut cells, (owner, span.start, span.size), &span.repeats, budget)?;
        }
        let rows: Vec<_> = cells.chunks(ROW_BYTES).collect();
        let (mut lines, mut next) = (Vec::new(), 0);
        while next < rows.len() && lines.len() < MAX_LINES {
            let repeated = |period: usize| {
                (next..rows.len()).take_while(|&row| rows[row] == rows[row - period]).count()
            };
            let mut periods =
                (1..=next.min(MAX_LINES / 2)).map(|period| (period, repeated(period)));
            if let Some((period, count)) = periods.find(|&(period, count)| count >= period.max(4)) {
                next += count;
                lines.push(Line::Remark(format!(
                    "repeats every {} bytes up to byte {}",
                    period * ROW_BYTES,
                    next * ROW_BYTES - 1
                )));
            } else {
                lines.push(Line::Bytes { offset: next * ROW_BYTES, cells: rows[next].into() });
                next += 1;
            }
        }
        if let left @ 1.. = self.size - cells.len().min(next * ROW_BYTES) as u64 {
            lines.push(Line::Remark(format!("{left} more bytes are not shown")));
        }
        // A picture may draw and label each cell by itself.
        budget.charge_rows(lines.len() * ROW_BYTES, 0).map(|()| lines)
    }
}

/// Every cell that `lines` show.
pub fn shown_cells(lines: &[Line]) -> impl Iterator<Item = Cell> + Clone + use<'_> {
    let cells = lines.iter().flat_map(|line| match line {
        Line::Bytes { cells, .. } => &cells[..],
        Line::Remark(_) => &[],
    });
    cells.copied()
}
