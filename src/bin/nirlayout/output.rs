//! Where reports go, as they are made, and the exit status that they add up to.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use nirlayout::{Budget, Escaped};
use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

use crate::report::{Failure, Section, Status};
use crate::svg::Picture;
use crate::text::Printer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    TextWithoutMaps,
    Json,
    Svg,
}

/// A failed write ends the writing but not the work, so the status is that of all the files.
pub struct Output {
    format: Format,
    stream: BufWriter<AutoStream<StdoutLock<'static>>>,
    is_coloured: bool,
    written: io::Result<()>,
    status: Status,
    array: PrettyFormatter<'static>,
    has_items: bool,
    picture: Picture,
    /// What is left of the current file's budget, for its byte maps.
    pub budget: Budget,
}

/// A path, as it is safe to print.
pub fn path_name(path: &Path) -> String {
    Escaped(path.as_os_str().as_encoded_bytes()).to_string()
}

/// The bytes of a path that is not UTF-8, for which JSON has no string.
pub fn path_bytes(path: &Path) -> Option<Vec<u8>> {
    path.to_str().is_none().then(|| path.as_os_str().as_encoded_bytes().into())
}

impl Output {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            stream: BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout().lock())),
            is_coloured: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            written: Ok(()),
            status: Status::Fine,
            array: PrettyFormatter::new(),
            has_items: false,
            picture: Picture::default(),
            budget: Budget::default(),
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = write(self).and_then(|()| self.stream.flush());
        }
    }

    /// The worst status counts.
    fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Makes the exit status at least 1, unless `is_valid`.
    pub fn record_verdict(&mut self, is_valid: bool) {
        self.raise(if is_valid { Status::Fine } else { Status::Invalid });
    }

    /// Says something on standard error. If that fails, there is nowhere left to say so.
    pub fn complain(&self, subject: impl Display, message: impl Display) {
        let _ = io::stderr().write_all(format!("nirlayout: {subject}: {message}\n").as_bytes());
    }

    /// Says what went wrong, and raises the status.
    pub fn fail(&mut self, subject: impl Display, failure: &Failure) {
        self.complain(subject, &failure.error);
        self.raise(failure.status);
    }

    /// Reports the parts of `subject` that could not be read.
    pub fn fail_each(&mut self, subject: &str, errors: &[String]) {
        errors.iter().for_each(|error| self.fail(subject, &Failure::unreadable(error)));
    }

    pub fn warn(&self, subject: &str, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.complain(subject, format!("warning: {warning}")));
    }

    /// Writes text that is already whole.
    pub fn verbatim(&mut self, text: &str) {
        self.write(|output| output.stream.write_all(text.as_bytes()));
    }

    /// Adds an item to the array that is the JSON output. Other formats ignore it.
    pub fn json_item(&mut self, item: &impl Serialize) {
        if self.format != Format::Json {
            return;
        }
        let is_first = !std::mem::replace(&mut self.has_items, true);
        self.write(|Self { stream, array, .. }| {
            if is_first {
                array.begin_array(stream)?;
            }
            array.begin_array_value(stream, is_first)?;
            item.serialize(&mut Serializer::with_formatter(&mut *stream, array.clone()))?;
            array.end_array_value(stream)
        });
    }

    /// Prints or draws sections under a heading, one at a time. JSON ignores them.
    pub fn sections(&mut self, heading: &str, sections: impl Iterator<Item = Section>) {
        let has_maps = self.format != Format::TextWithoutMaps;
        let sections =
            sections.map(|section| Section { map: section.map.filter(|_| has_maps), ..section });
        match self.format {
            Format::Json => {}
            Format::Text | Format::TextWithoutMaps => {
                self.write(|Self { stream, is_coloured, budget, .. }| {
                    Printer { out: stream, is_coloured: *is_coloured }
                        .print(heading, sections, budget)
                })
            }
            Format::Svg => self.picture.draw(heading, sections, &self.budget),
        }
    }

    /// Ends the output, and gives the exit status.
    pub fn finish(mut self) -> ExitCode {
        self.write(|Self { format, stream, array, has_items, picture, .. }| match format {
            Format::Text | Format::TextWithoutMaps => Ok(()),
            Format::Json if !*has_items => writeln!(stream, "[]"),
            Format::Json => array.end_array(stream).and_then(|()| writeln!(stream)),
            Format::Svg => picture.write(stream),
        });
        match &self.written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.complain("cannot write the output", error);
                self.raise(Status::Unreadable);
            }
            _ => {}
        }
        ExitCode::from(self.status as u8)
    }
}
