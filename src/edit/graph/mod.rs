//! Edits of the graph, which mend phis and keep the analyses current.
