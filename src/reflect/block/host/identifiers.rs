//! Turns a shader's names into identifiers. Nothing else from a shader reaches the source.

use alloc::string::String;
use core::fmt::{self, Display, Write};

use super::reserved::ReservedWords;
use crate::OutOfMemory;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_to_string};

/// The most bytes of a name that an identifier keeps, since each assertion repeats two.
pub(super) const LONGEST: usize = 255;

/// Prints a name with one underscore for each run of bytes that an identifier cannot hold.
pub(super) struct Spelled<'n>(pub(super) &'n [u8]);

impl Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_kept = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let mut runs =
            self.0[..self.0.len().min(LONGEST)].chunk_by(|a, b| !is_kept(a) && !is_kept(b));
        runs.try_for_each(|run| f.write_char(if is_kept(&run[0]) { run[0].into() } else { '_' }))
    }
}

/// The identifiers in one namespace.
pub(super) struct Scope {
    reserved: ReservedWords,
    /// Each with the last number that was tried after it.
    taken: Table<String, u32>,
}

impl Scope {
    pub(super) fn new(reserved: ReservedWords) -> Self {
        Self { reserved, taken: Table::default() }
    }

    /// The nearest thing to `name` that the language allows.
    pub(super) fn identifier(
        &self,
        mut name: &[u8],
        if_empty: &str,
    ) -> Result<String, OutOfMemory> {
        // C keeps `__x` and `_X` for the compiler's own words.
        if !matches!(name, [b'_', b'a'..=b'z' | b'0'..=b'9', ..]) {
            name = &name[name.iter().position(u8::is_ascii_alphanumeric).unwrap_or(name.len())..];
        }
        let start =
            name.first().map_or(if_empty, |first| if first.is_ascii_digit() { "_" } else { "" });
        self.reserved.avoid(try_to_string(format_args!("{start}{}", Spelled(name)))?)
    }

    fn is_taken(&self, name: &String) -> bool {
        self.taken.contains_key(name)
    }

    /// Takes `name` only as it is spelled. These go first, so that no made-up name displaces one.
    pub(super) fn take_exactly(&mut self, name: &[u8]) -> Result<Option<String>, OutOfMemory> {
        let identifier = self.identifier(name, "unnamed")?;
        let is_free = identifier.as_bytes() == name && !self.is_taken(&identifier);
        is_free.then(|| self.take_numbered(&identifier)).transpose()
    }

    /// Takes `name`, or else the first of `name_2`, `name_3` and so on that is free.
    pub(super) fn take_numbered(&mut self, name: &str) -> Result<String, OutOfMemory> {
        let mut candidate = try_to_string(name)?;
        while self.is_taken(&candidate) {
            let number = self.taken.get_or_insert(try_to_string(name)?, 1)?;
            *number += 1;
            candidate = try_to_string(format_args!("{}_{number}", name.trim_end_matches('_')))?;
        }
        self.taken.try_push((try_to_string(&candidate)?, 1))?;
        Ok(candidate)
    }
}
