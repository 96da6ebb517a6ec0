//! One client cannot hurt the rest, and a school is never refused.
