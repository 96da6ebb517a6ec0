//! Ways to name a public item, which stop compiling when it changes.

/// A struct's fields and their types: all of them, unless the list ends in `; ..`.
macro_rules! fields {
    ($name:ty { $($field:tt: $type:ty),*; .. }) => {
        const _: fn($name) = |value| {
            $(let _: *const $type = &raw const value.$field;)*
        };
    };
    ($name:ty { $($field:tt: $type:ty),* $(,)? }) => {
        fields!($name { $($field: $type),*; .. });
        const _: fn($name) = |value| {
            type Whole = $name;
            let Whole { $($field: _),* } = value;
        };
    };
}

/// An enum's variants and their fields: all of them, unless the list ends in `; ..`.
macro_rules! variants {
    ($name:ty { $($variant:ident $({ $($field:tt: $type:ty),* })?),*; .. }) => {
        const _: fn($name) = |value| {
            type Whole = $name;
            $(if let Whole::$variant { $($($field: _),*)? } = value {})*
            $($($(if let Whole::$variant { $field: field, .. } = &value {
                let _: *const $type = &raw const *field;
            })*)?)*
        };
    };
    ($name:ty { $($variant:ident $({ $($field:tt: $type:ty),* })?),* $(,)? }) => {
        variants!($name { $($variant $({ $($field: $type),* })?),*; .. });
        const _: fn($name) = |value| {
            type Whole = $name;
            match value {
                $(Whole::$variant { .. } => {})*
            }
        };
    };
}

/// Traits that each of the types implements.
macro_rules! implement {
    ($($name:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$name>();)+
        };
    };
}
