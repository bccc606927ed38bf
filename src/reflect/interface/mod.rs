//! A shader's descriptors, push constants and specialisation constants.
