//! What the transforms that rewrite values ask of a machine.
