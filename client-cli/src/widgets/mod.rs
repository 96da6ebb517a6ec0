//! The parts that screens are built from. No widget knows any screen.

pub mod frame;
pub mod input;
pub mod menu;
pub mod move_list;
pub mod paged_list;
pub mod plan_view;
pub mod replay;
pub mod search_box;
pub mod tabs;
pub mod wall_picker;
