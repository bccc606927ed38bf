//! Flattens an output into the vectors that are captured (GLSL 4.60, section 4.4.2.1).

use super::source::Source;
use super::{MAX_BUFFERS, Refusal};
use crate::layout::{Alignment, Count, Slots, count};
use crate::types::{BaseType, Field, Type};

/// Every other part uses up a location, so only these could keep a walk going.
pub(super) const MAX_EMPTY_PARTS: u32 = 1 << 20;

/// Where the next component goes.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) buffer: u32,
    pub(super) offset: Count,
    pub(super) location: Count,
}

/// One step from a variable towards a leaf.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    /// An element of an array, or a column of a matrix.
    Index(u32),
    Member(&'a Field<'a>),
    /// An element of an array of blocks, counted through all its dimensions.
    Block(u32),
}

pub(super) type Walked = Result<(), Refusal>;

pub(super) trait Visitor<'a> {
    /// A vector or a compact array, with a bit for each component. An error ends the walk, and it
    /// must come by location 256.
    fn leaf(&mut self, source: &Source, ty: Type<'a>, place: Place, mask: u8) -> Walked;

    /// What a program's interface lists as one varying.
    fn varying(&mut self, _ty: Type<'a>, _place: Place) -> Walked {
        Ok(())
    }

    fn enter(&mut self, _step: Step<'a>) {}

    fn leave(&mut self) {}
}

pub(super) struct Walk<V> {
    pub(super) visitor: V,
    place: Place,
    empty_parts: u32,
}

impl<'a, V: Visitor<'a>> Walk<V> {
    #[inline]
    pub(super) fn new(visitor: V) -> Self {
        let place = Place { buffer: 0, offset: count(0u32), location: count(0u32) };
        Self { visitor, place, empty_parts: 0 }
    }

    /// Visits the parts of the variable that have an offset.
    #[inline(always)]
    pub(super) fn captured(&mut self, source: &Source<'_, 'a>) -> Walked {
        match source.arrayed_block() {
            Some(block) => self.blocks(source, block),
            None if source.has_offset => self.whole(source),
            None => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn whole(&mut self, source: &Source<'_, 'a>) -> Walked {
        self.start(source)?;
        self.part(source, source.ty.ok_or(Refusal::NoType)?, false)
    }

    #[inline(always)]
    fn start(&mut self, source: &Source) -> Walked {
        let location =
            u32::try_from(source.location).or(Err(Refusal::Unassigned(source.location)))?;
        let (buffer, offset) = (source.buffer, count(source.offset));
        self.place = Place { buffer, offset, location: count(location) };
        Ok(())
    }

    #[inline(never)]
    fn blocks(&mut self, source: &Source<'_, 'a>, block: Type<'a>) -> Walked {
        let blocks = Type::or_error(source.ty).array_elements().0;
        if blocks == 0 || block.fields().iter().all(|field| field.offset < 0) {
            return Ok(());
        }
        Refusal::below::<u8>(
            MAX_BUFFERS,
            source.buffer.saturating_add(blocks - 1),
            Refusal::Buffer,
        )?;
        self.start(source)?;
        for index in 0..blocks {
            self.place.buffer = source.buffer + index;
            self.visitor.enter(Step::Block(index));
            for field in block.fields() {
                match u32::try_from(field.offset) {
                    Ok(offset) => {
                        self.place.offset = count(offset);
                        self.step(source, Step::Member(field), field.ty(), false)?;
                    }
                    Err(_) => self.place.location += field.ty().measure(Slots::ATTRIBUTES),
                }
            }
            self.visitor.leave();
        }
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self, source: &Source, step: Step<'a>, ty: Type<'a>, listed: bool) -> Walked {
        self.visitor.enter(step);
        self.part(source, ty, listed)?;
        self.visitor.leave();
        Ok(())
    }

    /// `listed` says that something around it is already a varying.
    #[inline(always)]
    fn part(&mut self, source: &Source, ty: Type<'a>, listed: bool) -> Walked {
        if ty.base().has_vectors() && !source.compact {
            self.numbers(source, ty, listed)
        } else {
            self.other(source, ty, listed)
        }
    }

    /// A scalar, a vector, or a matrix column by column.
    #[inline(never)]
    fn numbers(&mut self, source: &Source, ty: Type<'a>, listed: bool) -> Walked {
        let wide = ty.base().is_64bit();
        self.align(wide);
        if !listed {
            self.visitor.varying(ty, self.place)?;
        }
        let components = ty.rows() << u32::from(wide);
        if !ty.is_matrix() {
            return self.leaf(source, ty, components);
        }
        let column = ty.cache().vector(ty.base(), ty.rows()).unwrap_or(ty);
        (0..ty.columns()).try_for_each(|index| {
            self.visitor.enter(Step::Index(index));
            self.leaf(source, column, components)?;
            self.visitor.leave();
            Ok(())
        })
    }

    /// The one function that recurses, so it keeps its frame small.
    #[inline(never)]
    fn other(&mut self, source: &Source, ty: Type<'a>, listed: bool) -> Walked {
        let Some(listed) = self.open(source, ty, listed)? else { return Ok(()) };
        if let Some(element) = ty.array_element() {
            (0..ty.length())
                .try_for_each(|index| self.step(source, Step::Index(index), element, listed))
        } else {
            let mut fields = ty.fields().iter();
            fields.try_for_each(|field| self.step(source, Step::Member(field), field.ty(), listed))
        }
    }

    /// Says whether the children are listed already, unless there is nothing more to visit.
    #[inline(never)]
    fn open(
        &mut self,
        source: &Source,
        ty: Type<'a>,
        listed: bool,
    ) -> Result<Option<bool>, Refusal> {
        self.align(ty.contains_64bit());
        let components = ty.measure(Slots::Components).0;
        let is_leaf = !ty.is_record() && (source.compact || !ty.is_array());
        let is_varying = match ty.array_element() {
            _ if is_leaf => !listed,
            Some(element) => !element.is_array() && element.base() != BaseType::Struct,
            None => false,
        };
        if is_varying {
            self.visitor.varying(ty, self.place)?;
        }
        if is_leaf {
            self.leaf(source, ty, if source.compact { ty.length() } else { components })?;
        }
        if components == 0 || is_leaf && source.compact && ty.length() == 0 {
            self.empty_parts += 1;
            if self.empty_parts > MAX_EMPTY_PARTS {
                return Err(Refusal::TooManyEmptyParts);
            }
        }
        Ok((!is_leaf && components != 0).then_some(listed || is_varying))
    }

    #[inline(always)]
    fn align(&mut self, wide: bool) {
        if wide {
            self.place.offset = Alignment::of(8).round_up(self.place.offset);
        }
    }

    #[inline(always)]
    fn leaf(&mut self, source: &Source, ty: Type<'a>, components: u32) -> Walked {
        let mask = Refusal::component_mask(source.component, components)?;
        self.visitor.leaf(source, ty, self.place, mask)?;
        self.place.offset += 4 * components;
        self.place.location += u32::from(mask != 0) + u32::from(mask > 0xf);
        Ok(())
    }
}
