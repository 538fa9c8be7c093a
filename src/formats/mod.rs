//! Other programs' file formats, one to a file.

pub mod policy;
pub mod tools;
pub mod world_model;
