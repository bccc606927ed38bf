//! A block's members at every depth, with their offsets from its start.

use nirlayout::types::{Field, Type};
use serde::Serialize;

use crate::limits::Listing;
use crate::report::{Failure, name};

#[derive(Serialize)]
pub struct Member {
    pub path: String,
    pub r#type: String,
    pub offset: u64,
    /// Up to its last used byte. A runtime array has none.
    pub size: Option<u64>,
    pub array_strides: Vec<u32>,
    pub matrix_stride: Option<u32>,
    pub row_major: bool,
    /// The bytes between its end and the next member of the same struct.
    pub padding: u64,
    /// The size of a scalar or vector, and the count and stride of each repetition of it.
    #[serde(skip)]
    pub pattern: Option<(u32, Vec<(u32, u32)>)>,
}

/// `ty` and each array inside it, down to what is not an array.
pub fn arrays(ty: Type<'_>) -> impl Iterator<Item = Type<'_>> {
    std::iter::successors(Some(ty), |ty| ty.array_element()).filter(|ty| ty.is_array())
}

struct Lister<'b> {
    members: Vec<Member>,
    listing: &'b Listing,
}

impl Lister<'_> {
    /// An array of structs is listed by its first element.
    fn record(
        &mut self,
        record: Type,
        prefix: &str,
        start: u64,
        repeats: &[(u32, u32)],
    ) -> Result<(), Failure> {
        let mut offsets: Vec<_> =
            record.fields().iter().map(|field| i64::from(field.offset)).collect();
        offsets.sort_unstable();
        for field in record.fields() {
            let path = format!("{prefix}{}", name(field.name().to_bytes()));
            let offset = u64::try_from(field.offset)
                .map_err(|_| Failure::unreadable(format!("`{path}` has no offset: use --rule")))?;
            let next = offsets.get(offsets.partition_point(|&other| other <= field.offset.into()));
            self.member(
                field,
                path,
                start + offset,
                next.map(|next| next.unsigned_abs() - offset),
                repeats,
            )?;
        }
        Ok(())
    }

    fn member(
        &mut self,
        field: &Field,
        path: String,
        offset: u64,
        room: Option<u64>,
        outer: &[(u32, u32)],
    ) -> Result<(), Failure> {
        let (ty, inner) = (field.ty(), field.ty().without_arrays());
        let own = arrays(ty).map(|array| (array.length().max(1), array.explicit_stride()));
        let mut repeats: Vec<_> = outer.iter().copied().chain(own).collect();
        self.listing.add_row(path.len() + ty.name().count_bytes() + 8 * repeats.len())?;
        let size =
            (!ty.is_runtime_array()).then(|| ty.explicit_size().map(u64::from)).transpose()?;
        let mut member = Member {
            path: path.clone(),
            r#type: written_name(ty)?,
            offset,
            size,
            array_strides: arrays(ty).map(Type::explicit_stride).collect(),
            matrix_stride: inner.is_matrix().then(|| inner.explicit_stride()),
            row_major: inner.is_matrix() && inner.is_row_major(),
            padding: room.zip(size).map_or(0, |(room, size)| room.saturating_sub(size)),
            pattern: None,
        };
        if inner.is_record() {
            self.members.push(member);
            return self.record(
                inner,
                &format!("{path}{}.", "[0]".repeat(arrays(ty).count())),
                offset,
                &repeats,
            );
        }
        let (rows, columns) = (inner.rows(), inner.columns());
        let (components, vectors) =
            if member.row_major { (columns, rows) } else { (rows, columns) };
        repeats.push((vectors, inner.explicit_stride()));
        member.pattern = Some((components * inner.base().byte_size(), repeats));
        self.members.push(member);
        Ok(())
    }
}

/// A matrix with a stride has a name that no shader writes.
fn written_name(ty: Type) -> Result<String, Failure> {
    Ok(if ty.without_arrays().is_matrix() { ty.bare()? } else { ty }.to_string())
}

/// In order of declaration, each struct before its members.
pub fn list(block: Type, listing: &Listing) -> Result<Vec<Member>, Failure> {
    let mut lister = Lister { members: Vec::new(), listing };
    lister.record(block, "", 0, &[])?;
    Ok(lister.members)
}
