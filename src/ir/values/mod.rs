//! Constants read in full: initialisers and constant expressions.
