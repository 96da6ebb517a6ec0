//! A server that stands still, or whose time of day jumps, charges nobody for it.
