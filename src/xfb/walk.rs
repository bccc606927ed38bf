//! Flattens an output into the vectors that are captured (GLSL 4.60, section 4.4.2.1).

use alloc::vec::Vec;

use super::source::Source;
use super::{MAX_BUFFERS, Refusal};
use crate::layout::{Contents, Slots};
use crate::types::{BaseType, Type};
use crate::util::fallible::TryPush;

/// Every other part uses up a location, so only these could keep a walk going.
pub(super) const MAX_EMPTY_PARTS: u32 = 1 << 20;

/// Where the next component goes, in numbers too wide to overflow.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) buffer: u32,
    pub(super) offset: u64,
    pub(super) location: u64,
}

/// The vectors of a number, a matrix or an array of those, or one compact array.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) start: Place,
    /// Not 0.
    pub(super) length: u64,
    /// A bit for each component of one vector, over two slots.
    pub(super) mask: u8,
    /// The bytes of one vector.
    pub(super) size: u64,
}

impl Run {
    /// The slots of one vector.
    pub(super) fn slots(&self) -> u64 {
        u64::from(self.mask != 0) + u64::from(self.mask > 0xf)
    }

    /// Where vector `index` starts.
    pub(super) fn place(&self, index: u64) -> Place {
        let Place { buffer, offset, location } = self.start;
        Place {
            buffer,
            offset: offset + index * self.size,
            location: location + index * self.slots(),
        }
    }
}

pub(super) type Walked = Result<(), Refusal>;

pub(super) trait Visitor<'a> {
    /// An error ends the walk, and it must come by location 256.
    fn run(&mut self, source: &Source, run: Run) -> Walked;

    /// What a program's interface lists as one varying.
    fn varying(&mut self, _ty: Type<'a>, _place: Place) -> Walked {
        Ok(())
    }
}

/// An array or record that the walk is inside.
struct Aggregate<'a> {
    ty: Type<'a>,
    /// How many of its elements or members have been entered.
    entered: u32,
    /// It is a varying, or lies in one.
    is_listed: bool,
}

impl<'a> Aggregate<'a> {
    fn next_part(&mut self) -> Option<Type<'a>> {
        let index = Some(self.entered).filter(|&index| index < self.ty.length())?;
        self.entered += 1;
        self.ty.array_element().or_else(|| Some(self.ty.fields().get(index as usize)?.ty()))
    }
}

pub(super) struct Walk<'a, V> {
    pub(super) visitor: V,
    /// From the outermost in. They are on the heap, since a driver's threads may have small stacks.
    aggregates: Vec<Aggregate<'a>>,
    place: Place,
    empty_parts: u32,
}

impl<'a, V: Visitor<'a>> Walk<'a, V> {
    pub(super) fn new(visitor: V) -> Self {
        let place = Place { buffer: 0, offset: 0, location: 0 };
        Self { visitor, aggregates: Vec::new(), place, empty_parts: 0 }
    }

    /// Visits the parts of the variable that have an offset.
    pub(super) fn captured(&mut self, source: &Source<'_, 'a>) -> Walked {
        match source.arrayed_block() {
            Some(block) => self.blocks(source, block),
            None if source.has_offset => self.whole(source),
            None => Ok(()),
        }
    }

    pub(super) fn whole(&mut self, source: &Source<'_, 'a>) -> Walked {
        self.start(source)?;
        self.flatten(source, source.ty.ok_or(Refusal::NoType)?)
    }

    fn start(&mut self, source: &Source) -> Walked {
        let location =
            u32::try_from(source.location).or(Err(Refusal::Unassigned(source.location)))?;
        let (buffer, offset) = (source.buffer, source.offset.into());
        self.place = Place { buffer, offset, location: location.into() };
        Ok(())
    }

    fn blocks(&mut self, source: &Source<'_, 'a>, block: Type<'a>) -> Walked {
        let buffers = source.buffers();
        if buffers.is_empty() || block.fields().iter().all(|field| field.offset < 0) {
            return Ok(());
        }
        Refusal::below::<u8>(MAX_BUFFERS, Refusal::shown(buffers.end - 1), Refusal::Buffer)?;
        self.start(source)?;
        for index in 0..buffers.count() as u32 {
            self.place.buffer = source.buffer + index;
            for field in block.fields() {
                match u32::try_from(field.offset) {
                    Ok(offset) => {
                        self.place.offset = offset.into();
                        self.flatten(source, field.ty())?;
                    }
                    Err(_) => {
                        self.place.location += u64::from(field.ty().measure(Slots::ATTRIBUTES).0)
                    }
                }
            }
        }
        Ok(())
    }

    fn flatten(&mut self, source: &Source, ty: Type<'a>) -> Walked {
        self.aggregates.clear();
        self.part(source, ty, false)?;
        while let Some(aggregate) = self.aggregates.last_mut() {
            if let Some(part) = aggregate.next_part() {
                let listed = aggregate.is_listed;
                self.part(source, part, listed)?;
            } else {
                self.aggregates.pop();
            }
        }
        Ok(())
    }

    /// `listed` says that something around it is already a varying.
    fn part(&mut self, source: &Source, ty: Type<'a>, listed: bool) -> Walked {
        let element = ty.array_element().unwrap_or(ty);
        if element.base().has_vectors() && !source.compact && !ty.is_runtime_array() {
            self.numbers(source, ty, element, listed)
        } else if let Some(is_listed) = self.open(source, ty, listed)? {
            Ok(self.aggregates.try_push(Aggregate { ty, entered: 0, is_listed })?)
        } else {
            Ok(())
        }
    }

    /// A scalar, vector or matrix, or an array of that `element`.
    fn numbers(
        &mut self,
        source: &Source,
        ty: Type<'a>,
        element: Type<'a>,
        listed: bool,
    ) -> Walked {
        let wide = element.base().is_64bit();
        self.align(wide);
        if !listed || ty.is_array() {
            self.visitor.varying(ty, self.place)?;
        }
        let vectors = u64::from(ty.raw().length.max(1)) * u64::from(element.columns());
        self.run(source, element.rows() << u32::from(wide), vectors)
    }

    /// Says whether the children are listed already, unless there is nothing more to visit.
    fn open(
        &mut self,
        source: &Source,
        ty: Type<'a>,
        listed: bool,
    ) -> Result<Option<bool>, Refusal> {
        if ty.contains(Contents::ERROR_OR_FUNCTION) {
            return Err(Refusal::NoType);
        }
        self.align(ty.contains_64bit());
        let components = ty.measure(Slots::Components).0;
        if ty.is_record() && components != 0 {
            return Ok(Some(listed));
        }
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
            self.run(source, if source.compact { ty.length() } else { components }, 1)?;
        }
        if components == 0 || is_leaf && source.compact && ty.length() == 0 {
            self.empty_parts += 1;
            if self.empty_parts > MAX_EMPTY_PARTS {
                return Err(Refusal::TooManyEmptyParts);
            }
        }
        Ok((!is_leaf && components != 0).then_some(listed || is_varying))
    }

    fn align(&mut self, wide: bool) {
        if wide {
            self.place.offset = self.place.offset.next_multiple_of(8);
        }
    }

    fn run(&mut self, source: &Source, components: u32, length: u64) -> Walked {
        let mask = Refusal::component_mask(source.component, components)?;
        let run = Run { start: self.place, length, mask, size: 4 * u64::from(components) };
        self.visitor.run(source, run)?;
        self.place = run.place(length);
        Ok(())
    }
}
