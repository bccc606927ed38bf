//! The rows that have capture qualifiers, and reporting the rules that they break.

use core::fmt::{self, Display};

use super::{Bytes, Checked, Report, XfbRule};
use crate::nir::Diagnostic;
use crate::nir::Subject;
use crate::nir::io::{Block, IndexedVariable, Row, Rows, XfbQualifiers};
use crate::types::Type;
use crate::util::fallible::TryPush;
use crate::util::{Brief, Name};

/// An output, or one member in one element of an array of blocks, with its capture qualifiers.
#[derive(Clone, Copy)]
pub(super) struct XfbDeclaration<'a> {
    output: IndexedVariable<'a, 'a>,
    member: Option<Name<'a>>,
    pub(super) ty: Type<'a>,
    pub(super) xfb: XfbQualifiers,
}

impl<'a> XfbDeclaration<'a> {
    pub(super) fn of_variable(output: IndexedVariable<'a, 'a>) -> Self {
        Self {
            output,
            member: None,
            ty: output.variable.ty,
            xfb: XfbQualifiers::of_variable(output),
        }
    }

    pub(super) fn of_row(rows: &Rows<'a, 'a>, row: &Row<'a, 'a>) -> Option<Self> {
        let (xfb, whole) = (row.xfb?, Self::of_variable(row.owner));
        let Some((block, index)) = row.parent else { return Some(whole) };
        let member = rows.all[block].ty.fields().get(index as usize)?.thin_name();
        Some(Self { member: Some(member), ty: row.ty, xfb, ..whole })
    }

    /// Which element of an array of blocks it is in. All but the first repeat one declaration.
    pub(super) fn element(&self) -> u32 {
        if let Some(Block::Element { index, .. }) = self.xfb.block { index } else { 0 }
    }

    /// Whether it, or a member of its struct, was decorated with an offset. The members of a type
    /// that was made by hand may have offsets for a buffer's sake, which say nothing here.
    pub(super) fn declares_offset(&self) -> bool {
        let members = self.output.variable.members;
        match self.member {
            Some(_) => self.xfb.own.offset.is_some(),
            None => self.xfb.offset.is_some() || members.iter().any(|own| own.offset.is_some()),
        }
    }

    pub(super) fn bytes(&self) -> Option<Bytes> {
        Some(Bytes::of(self.ty, self.xfb.buffer?, self.xfb.offset?))
    }

    pub(super) fn subject(&self) -> Subject {
        self.output.subject(0)
    }

    /// Reports that it breaks `rule`, in a message that goes on from its name. `bytes` are at
    /// fault, or else all of its own.
    pub(super) fn report(
        &self,
        report: &mut Report,
        rule: XfbRule,
        (other, bytes): (Option<&Self>, Option<Bytes>),
        problem: fmt::Arguments,
    ) -> Checked {
        let bytes = bytes.or_else(|| self.bytes()).map(Subject::Bytes);
        let subjects =
            [Some(self.subject()), other.map(Self::subject), bytes].into_iter().flatten();
        report.try_push(Diagnostic::new(rule, subjects, format_args!("{self} {problem}"))?)
    }
}

/// Reports that one declaration breaks a rule, in a message that goes on from its name.
macro_rules! violation {
    ($report:expr, $rule:expr, $declaration:expr, $($problem:tt)*) => {
        $declaration.report($report, $rule, (None, None), format_args!($($problem)*))
    };
}

pub(super) use violation;

impl Display for XfbDeclaration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(member) = self.member else { return self.output.fmt(f) };
        write!(f, "`{}[{}].{}`", self.output.bare_name(), self.element(), Brief::of(member))
    }
}

/// The first item, and the first whose value differs from its value.
pub(super) fn first_disagreement<T>(
    mut all: impl Iterator<Item = (T, u32)>,
) -> Option<[(T, u32); 2]> {
    let first = all.next()?;
    let other = all.find(|other| other.1 != first.1)?;
    Some([first, other])
}
