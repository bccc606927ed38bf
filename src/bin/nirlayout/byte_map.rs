//! Which table row has each byte of a buffer or block.

use std::collections::BTreeMap;

pub const ROW_BYTES: usize = 32;
/// Any capture ends before this. Of a larger block only the start is mapped.
const MAPPED_BYTES: u64 = (1 << 16) + ROW_BYTES as u64;
const MAX_LINES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Gap,
    Owned(usize),
    Overlap,
    PastStride,
}

pub enum Line<'m> {
    Bytes {
        offset: usize,
        cells: &'m [Cell],
    },
    /// Stands for lines that are left out.
    Remark(String),
}

#[derive(Clone)]
pub struct ByteMap {
    cells: Vec<Cell>,
    /// Of the rows that were painted. A struct's row is not: its members are.
    labels: BTreeMap<usize, String>,
    size: u64,
    stride: u64,
    /// Members that overlap could otherwise be painted almost without end.
    steps_left: u32,
}

impl ByteMap {
    /// Bytes from `stride` on belong to the next vertex.
    pub fn new(size: u64, stride: u64) -> Self {
        Self {
            cells: vec![Cell::Gap; size.min(MAPPED_BYTES) as usize],
            labels: BTreeMap::new(),
            size,
            stride,
            steps_left: 1 << 22,
        }
    }

    /// `repeats` are the count and the stride of each array around the bytes, outermost first.
    pub fn paint(
        &mut self,
        owner: usize,
        label: String,
        start: u64,
        size: u32,
        repeats: &[(u32, u32)],
    ) {
        self.labels.insert(owner, label);
        self.fill(owner, start, size, repeats);
    }

    fn fill(&mut self, owner: usize, start: u64, size: u32, repeats: &[(u32, u32)]) {
        self.steps_left = self.steps_left.saturating_sub(1);
        let mapped = self.cells.len() as u64;
        if let Some((&(count, stride), inner)) = repeats.split_first() {
            for start in (0..u64::from(count)).map(|index| start + index * u64::from(stride)) {
                if start >= mapped || self.steps_left == 0 {
                    break;
                }
                self.fill(owner, start, size, inner);
            }
            return;
        }
        for byte in start..mapped.min(start + u64::from(size)) {
            let cell = &mut self.cells[byte as usize];
            *cell = match *cell {
                Cell::Gap if byte >= self.stride => Cell::PastStride,
                Cell::Gap => Cell::Owned(owner),
                _ => Cell::Overlap,
            };
        }
    }

    pub fn label(&self, owner: usize) -> Option<&str> {
        self.labels.get(&owner).map(String::as_str)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// Lines that only repeat those before them are folded.
    pub fn lines(&self) -> Vec<Line<'_>> {
        let rows: Vec<_> = self.cells.chunks(ROW_BYTES).collect();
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
                lines.push(Line::Bytes { offset: next * ROW_BYTES, cells: rows[next] });
                next += 1;
            }
        }
        let offset = self.cells.len().min(next * ROW_BYTES);
        if let left @ 1.. = self.size - offset as u64 {
            lines.push(Line::Remark(format!("{left} more bytes are not shown")));
        }
        lines
    }
}

/// What stands for a table row in the map. Keys repeat after 52 rows.
pub fn key(owner: usize) -> char {
    ('a'..='z').chain('A'..='Z').nth(owner % 52).unwrap_or_default()
}

/// The cells that have no owner: their symbols and meanings.
pub const MARKS: [(Cell, char, &str); 3] = [
    (Cell::Gap, '.', "gap"),
    (Cell::Overlap, '#', "overlap"),
    (Cell::PastStride, '!', "past the stride"),
];

impl Cell {
    pub fn symbol(self) -> char {
        match self {
            Self::Owned(owner) => key(owner),
            _ => MARKS.iter().find(|mark| mark.0 == self).map_or(' ', |mark| mark.1),
        }
    }
}
