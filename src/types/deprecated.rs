//! Names that did not say that their answers are Mesa's.

use super::{Layout, Type, TypeError};

impl Type<'_> {
    /// The former name of [`Self::mesa_std140`].
    #[deprecated = "use `layout(LayoutRule::Std140)` for the specification's answer, or `mesa_std140`"]
    pub fn std140(self, row_major: bool) -> Result<Layout, TypeError> {
        self.mesa_std140(row_major)
    }

    /// The former name of [`Self::mesa_std430`].
    #[deprecated = "use `layout(LayoutRule::Std430)` for the specification's answer, or `mesa_std430`"]
    pub fn std430(self, row_major: bool) -> Result<Layout, TypeError> {
        self.mesa_std430(row_major)
    }

    /// The former name of [`Self::mesa_opencl`].
    #[deprecated = "use `layout(LayoutRule::OpenCl)` for the specification's answer, or `mesa_opencl`"]
    pub fn opencl(self) -> Result<Layout, TypeError> {
        self.mesa_opencl()
    }

    /// The former name of [`Self::mesa_explicit_std140`].
    #[deprecated = "use `lay_out` for the specification's answer, or `mesa_explicit_std140`"]
    pub fn explicit_std140(self, row_major: bool) -> Result<Self, TypeError> {
        self.mesa_explicit_std140(row_major)
    }

    /// The former name of [`Self::mesa_explicit_std430`].
    #[deprecated = "use `lay_out` for the specification's answer, or `mesa_explicit_std430`"]
    pub fn explicit_std430(self, row_major: bool) -> Result<Self, TypeError> {
        self.mesa_explicit_std430(row_major)
    }
}
