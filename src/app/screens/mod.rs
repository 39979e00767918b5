//! The screens outside a match, one to a file.

mod backdrop;
mod character_sheet;
mod dice_sheet;
mod game_night;
mod library;
mod logo;
mod main_menu;
mod missions;
mod mutation_sheet;
mod new_drivers;
mod roster;
mod set_up;

use bevy::prelude::*;

use crate::character::Character;
use crate::garage::DiceCar;

pub(super) use missions::MissionList;
pub(crate) use new_drivers::NewDrivers;
pub(super) use set_up::{Draft, Kind};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        backdrop::plugin,
        roster::plugin::<Character>,
        roster::plugin::<DiceCar>,
        main_menu::plugin,
        game_night::plugin,
        library::plugin,
        missions::plugin,
        new_drivers::plugin,
        set_up::plugin,
    ));
}
