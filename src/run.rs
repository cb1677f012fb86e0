//! Running a program: the public face of the interpreter.
