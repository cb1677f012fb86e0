//! Rewriting uses so that a value with several definitions stays in SSA form.
