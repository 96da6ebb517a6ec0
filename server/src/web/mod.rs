//! The ways in: the HTTP API, the pages and the socket. They read requests and call the features.

pub mod api;
pub mod gateway;
pub mod http;
pub mod pages;
pub mod socket;
