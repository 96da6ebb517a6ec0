//! One folder for each feature.
//!
//! In a feature's folder, `mod.rs` says what it offers, `sql` has its queries, `routes` has its routes
//! and pages, and the other files have its rules. Features may use each other, but never in a circle.

pub mod accounts;
pub mod analysis_board;
pub mod class_members;
pub mod classes;
pub mod embeds;
pub mod engine;
pub mod export;
pub mod game_setup;
pub mod games;
pub mod history;
pub mod homework;
pub mod houses;
pub mod inbox;
pub mod insights;
pub mod journey;
pub mod lobby;
pub mod local_game;
pub mod matches;
pub mod members;
pub mod moderation;
pub mod moderation_log;
pub mod orders;
pub mod people;
pub mod player_data;
pub mod players;
pub mod previews;
pub mod profiles;
pub mod push;
pub mod puzzles;
pub mod reviews;
pub mod site;
pub mod studies;
pub mod tournaments;
