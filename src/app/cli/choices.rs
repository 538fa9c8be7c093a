//! Lets the command line take the choices that lower layers define. A variant's doc comment is its help.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use strum::{EnumMessage, VariantArray};

use crate::data::formats::export::Format;
use crate::data::formats::ratings::Rows;
use crate::data::store::EpisodeOrder;
use crate::lab::eval::{Axis, Suite};
use crate::lab::sweep::summary::Measure;
use crate::lab::train::corpus::Mix;
use crate::model::Backend;
use crate::model::adapter::Objective;
use crate::model::family::Family;
use crate::prompt::layout::ChatStyle;
use crate::sim::canvas::{FaultedTurns, LaterAnchors, Order};
use crate::sim::text::name_of;
use crate::sim::world::Grounding;

macro_rules! value_enum {
    ($choice:ty $(, without $hidden:pat)?) => {
        impl ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                Self::VARIANTS
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                $(if let $hidden = self {
                    return None;
                })?
                Some(PossibleValue::new(name_of(self)).help(self.get_documentation()))
            }
        }
    };
}

value_enum!(Axis);
value_enum!(Backend);
value_enum!(ChatStyle);
value_enum!(EpisodeOrder);
value_enum!(Family);
value_enum!(FaultedTurns);
value_enum!(Format);
value_enum!(Grounding);
value_enum!(LaterAnchors);
value_enum!(Measure);
value_enum!(Mix);
value_enum!(Objective);
value_enum!(Order);
value_enum!(Rows);
value_enum!(Suite, without Suite::Logs | Suite::Checks);
