//! Changes that can be taken back inside a step.
