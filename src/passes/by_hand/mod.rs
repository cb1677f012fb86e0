//! Edits that the user makes.
