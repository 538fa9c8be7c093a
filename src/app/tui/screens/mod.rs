//! A folder for each screen, with its state, update and view.
//!
//! A new screen implements [`Screen`], gives its keys a layer in `keys` and a section in the help (`sheet`), and is
//! named by the `opens` of a screen that leads to it.

mod episodes;
mod field;
pub mod keys;
mod library;
mod outbox;
mod picker;
mod rating;
mod report;
mod screen;
mod selection;
pub mod session;
pub mod sheet;

pub use episodes::EpisodesScreen;
pub use library::LibraryScreen;
pub use outbox::Outbox;
pub use picker::PickerScreen;
pub use rating::RatingScreen;
pub use report::ReportScreen;
pub use screen::Screen;
