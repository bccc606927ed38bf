//! Matching one stage's outputs with the next one's inputs.
