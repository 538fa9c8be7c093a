//! Other programs' file formats, one to a file.

pub mod world_model;
