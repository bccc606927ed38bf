//! `nirlayout xfb`.

use nirlayout::Budget;
use nirlayout::nir::{Shader, varying_slot};
use nirlayout::reflect::capture_list::ListError;
use nirlayout::xfb::{self, GatherError, MAX_BUFFERS};
use serde::Serialize;

use crate::byte_map::{ByteMap, Span};
use crate::capture_list::{ListReport, ListRequest};
use crate::report::{Failure, NO_XFB_MODE, Report, Section, Status, row, variable_name};

#[derive(Serialize)]
pub struct Buffers {
    xfb_mode: bool,
    violations: usize,
    buffers: Vec<Buffer>,
    #[serde(flatten)]
    list: Option<ListReport>,
}

#[derive(Serialize)]
struct Buffer {
    buffer: usize,
    stride: u16,
    stream: u8,
    captures: Vec<Capture>,
}

#[derive(Serialize)]
struct Capture {
    path: String,
    r#type: String,
    location: Option<u32>,
    builtin: Option<&'static str>,
    slot: u32,
    component: u32,
    components: u32,
    offset: u32,
    size: u32,
}

impl Capture {
    fn new(shader: &Shader, from: &xfb::Capture) -> Self {
        let location = from.location.checked_sub(varying_slot::VAR0 as u32);
        Self {
            path: variable_name(shader, from.variable) + &from.path,
            r#type: from.ty.to_string(),
            location,
            builtin: varying_slot::name(from.location as i32).filter(|_| location.is_none()),
            slot: from.location,
            component: from.component,
            components: from.components,
            offset: from.offset,
            size: from.bytes().size(),
        }
    }

    fn span(&self) -> Span {
        Span {
            label: self.path.clone(),
            start: self.offset.into(),
            size: self.size,
            repeats: Vec::new(),
        }
    }

    fn row(&self) -> Vec<String> {
        let location = self.location.unwrap_or(self.slot);
        let location = self.builtin.map_or(location.to_string(), String::from);
        let components = match self.components {
            1 => self.component.to_string(),
            count => format!("{}-{}", self.component, self.component + count - 1),
        };
        row(&[&self.path, &self.r#type, &location, &components, &self.offset, &self.size])
    }
}

pub fn report(shader: &Shader, budget: &Budget, request: &ListRequest) -> Result<Buffers, Failure> {
    let invalid = |error: GatherError| Failure { status: Status::Invalid, ..error.into() };
    let (list, info, mut captures) = match request.resolve(shader) {
        None => {
            let info = xfb::gather(shader).map_err(invalid)?.unwrap_or_default();
            (None, info, xfb::captures_within(shader, budget).map_err(invalid)?)
        }
        Some(Ok(list)) => (Some(ListReport::accepted(&list)), list.info, list.captures),
        Some(Err(ListError::Invalid(errors))) => {
            errors.iter().try_for_each(|error| budget.charge_rows(1, error.message.len()))?;
            (Some(ListReport::refused(errors)), xfb::Info::default(), Vec::new())
        }
        Some(Err(error)) => return Err(error.into()),
    };
    captures.iter().try_for_each(|capture| budget.charge_rows(1, capture.path.len()))?;
    captures.sort_by_key(|capture| capture.offset);
    let buffers = (0..MAX_BUFFERS).filter_map(|buffer| {
        let (xfb::Buffer { stride, .. }, stream) = info.buffer(buffer)?;
        let captures = captures.iter().filter(|capture| capture.buffer as usize == buffer);
        let captures = captures.map(|capture| Capture::new(shader, capture)).collect();
        Some(Buffer { buffer, stride, stream, captures })
    });
    Ok(Buffers {
        xfb_mode: shader.info.has_transform_feedback_varyings,
        violations: xfb::diagnose(shader, &xfb::Limits::default(), budget)?.len(),
        buffers: buffers.collect(),
        list,
    })
}

impl Buffer {
    fn section(&self) -> Section {
        let Self { buffer, stride, stream, captures } = self;
        let ends = captures.iter().map(|capture| u64::from(capture.offset + capture.size));
        let size = ends.fold((*stride).into(), u64::max);
        let spans = (0..).zip(captures.iter().map(Capture::span)).collect();
        let map = ByteMap { spans, size, stride: (*stride).into() };
        let title = format!("buffer {buffer}: stride {stride}, stream {stream}");
        let columns = &["capture", "type", "location", "components", "offset", "size"];
        Section {
            map: Some(map),
            ..Section::table(title, columns, captures.iter().map(Capture::row))
        }
    }
}

impl Report for Buffers {
    fn sections(&self) -> impl Iterator<Item = Section> {
        let remarks = [
            (self.buffers.is_empty() && self.is_valid()).then(|| "nothing is captured".into()),
            (!self.buffers.is_empty() && !self.xfb_mode && self.list.is_none())
                .then(|| NO_XFB_MODE.into()),
            (self.violations != 0)
                .then(|| format!("violations: {}, which `nirlayout check` lists", self.violations)),
        ];
        let remarks =
            self.list.iter().flat_map(ListReport::remarks).chain(remarks.into_iter().flatten());
        self.buffers.iter().map(Buffer::section).chain(remarks.map(Section::remark))
    }

    fn is_valid(&self) -> bool {
        self.list.as_ref().is_none_or(ListReport::is_valid)
    }
}
