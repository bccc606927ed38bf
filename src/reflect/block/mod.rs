//! A block's members, and the host's side of them.
