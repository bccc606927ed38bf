//! Capture lists and linking.
