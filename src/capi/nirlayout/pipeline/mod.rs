//! Capture lists, and linking stages.

mod capture_list;
mod link;
