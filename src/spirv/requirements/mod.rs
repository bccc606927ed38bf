//! The capabilities and extensions that a module declares, and what allows each in Vulkan.

#[rustfmt::skip]
mod generated;

use alloc::ffi::CString;
use core::ffi::CStr;
use core::fmt::{self, Display};

use crate::Shortened;
use crate::util::Name;

struct Row {
    /// A capability's number. An extension has none, and 0 stands in.
    number: u32,
    name: &'static CStr,
    allowed_by: &'static [Name<'static>],
}

macro_rules! rows {
    ($($number:literal $name:literal $($allowed_by:literal)*;)*) => {
        &[$(Row { number: $number, name: $name, allowed_by: &[$(crate::util::Name::new($allowed_by)),*] }),*]
    };
}
use rows;

/// Something that a device must support in order to take a module. It prints as its name.
///
/// ```
/// let geometry = nirlayout::spirv::Requirement::Capability(2);
/// assert_eq!(geometry.to_string(), "Geometry");
/// assert!(geometry.allowed_by().eq(["VkPhysicalDeviceFeatures::geometryShader"]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Requirement {
    /// An `OpCapability`, by its number.
    Capability(u32),
    /// An `OpExtension`, by its name.
    Extension(CString),
}

impl Requirement {
    fn row(&self) -> Option<&'static Row> {
        use generated::{CAPABILITIES, EXTENSIONS};
        match *self {
            // The first capabilities, which every module has, lie at their own numbers.
            Self::Capability(number) => {
                CAPABILITIES.get(number as usize).filter(|row| row.number == number).or_else(|| {
                    CAPABILITIES
                        .get(CAPABILITIES.binary_search_by_key(&number, |row| row.number).ok()?)
                })
            }
            Self::Extension(ref name) => EXTENSIONS
                .get(EXTENSIONS.binary_search_by_key(&name.as_c_str(), |row| row.name).ok()?),
        }
    }

    /// Its name in SPIR-V. A capability that is newer than this library has none.
    pub fn name(&self) -> Option<&CStr> {
        self.c_name_and_allowed_by().0
    }

    /// The Vulkan versions, extensions, features and properties of which any one allows it, such as
    /// `VK_VERSION_1_1` or `VkPhysicalDeviceFeatures::shaderInt64`. There are none if Vulkan does
    /// not allow it, or if it is newer than this library.
    pub fn allowed_by(&self) -> impl ExactSizeIterator<Item = &'static str> + Clone + use<> {
        self.c_name_and_allowed_by()
            .1
            .iter()
            .map(|name| name.to_c_str().to_str().unwrap_or_default())
    }

    pub(crate) fn c_name_and_allowed_by(&self) -> (Option<&CStr>, &'static [Name<'static>]) {
        let row = self.row();
        let name =
            if let Self::Extension(name) = self { Some(&**name) } else { row.map(|row| row.name) };
        (name, row.map_or(&[], |row| row.allowed_by))
    }
}

impl Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.name()) {
            (Self::Capability(number), None) => write!(f, "capability {number}"),
            (_, name) => Shortened(name.unwrap_or_default().to_bytes()).fmt(f),
        }
    }
}
