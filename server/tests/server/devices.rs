//! One browser that several people use in turn.
