//! Resolution paths, the steps on offer and the relations of one puzzle, as data and as text.

mod backdoors;
mod eureka;
mod explainer;
mod reasons;
mod replacement;
mod saved;
mod ser;
mod short;
mod text;

pub use backdoors::{Backdoors, FreeRules};
pub use eureka::Notation;
pub use explainer::Explainer;
pub use replacement::Replaced;
pub use saved::{FoundRelations, OfferedSteps, PATH_FORMAT, SavedPath, Shortening, Start, replay};
pub use ser::{SerPath, SerStep};
pub use text::TextOptions;
