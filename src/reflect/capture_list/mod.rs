//! Captures that are asked for by name, as in OpenGL and Direct3D.
