//! The garage at work for a career: building a car that is paid for, or refitting one of the stable.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Ui, vec2};

use super::car_picker::{CarPicker, Purpose};
use super::draft::Draft;
use super::{Garage, bare_car};
use crate::app::forms::{note, priced};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::Screen;
use crate::app::widgets::{ask, main_button};
use crate::career::{Career, OwnedCar, Piece, RULES, Spare, Step, take_one};
use crate::garage::Design;
use crate::rules::Dollars;

pub(super) struct CareerBuild {
    career: Career,
    /// A place in its stable.
    replaces: Option<usize>,
    is_leaving: bool,
}

/// Where a part would come from, if it is not simply for sale.
pub(super) enum Supply {
    Shelf(Spare),
    Elsewhere(Piece),
}

impl CareerBuild {
    /// Of what a change to the design would add.
    pub(super) fn supply(&self, before: &Design, after: &Design) -> Option<Supply> {
        let [mut before, after] = [before, after].map(|it| self.career.refit(it, self.replaces));
        let is_new = |piece: &Piece| take_one(&mut before.bought, |it| it == piece).is_none();
        let unsold = after.bought.into_iter().filter(is_new).find(|&it| !self.career.can_buy(it));
        let spare =
            after.fitted.into_iter().find(|spare| take_one(&mut before.fitted, |it| it == spare).is_none());
        unsold.map(Supply::Elsewhere).or(spare.map(Supply::Shelf))
    }
}

/// Any other draft is on disk, and is there again at the next ordinary visit.
pub(crate) fn open_for_career(world: &mut World, career: Career, replaces: Option<usize>) {
    let home = world.resource::<Player>().home.clone();
    let mut draft =
        Draft::new(replaces.map_or_else(bare_car, |index| career.stable[index].design().clone()), None);
    draft.budget = Some(career.budget_for_a_car());
    let car_picker = replaces.is_none().then(|| CarPicker::new(Purpose::Open, home.as_ref(), RULES));
    let career_build = Some(CareerBuild { career, replaces, is_leaving: false });
    world.insert_resource(Garage { career_build, ..Garage::new(draft, car_picker) });
}

/// Once the screen has changed, so that nothing draws without it.
pub(super) fn close(garage: Option<Res<Garage>>, mut commands: Commands) {
    if garage.is_some_and(|garage| garage.career_build.is_some()) {
        commands.remove_resource::<Garage>();
    }
}

/// A car that is not yet bought is nowhere on disk, so the first attempt to leave it only brings up the question.
pub(crate) fn may_be_left(world: &mut World) -> bool {
    let is_on_show = *world.resource::<State<Screen>>() == Screen::Garage;
    let garage = world.get_resource_mut::<Garage>().filter(|it| is_on_show && it.draft.has_changes());
    let career_build = garage.and_then(|it| it.into_inner().career_build.as_mut());
    career_build.is_none_or(|it| std::mem::replace(&mut it.is_leaving, true))
}

impl Garage {
    /// That of the career, if there is one. It grows with each part that was won.
    pub(super) fn fixed_budget(&self) -> Option<Dollars> {
        self.career_build.as_ref().map(|it| it.career.budget_for(&self.draft.design, it.replaces))
    }

    pub(super) fn leave(&mut self, commands: &mut Commands) {
        match &mut self.career_build {
            None => commands.set_state(Screen::Menu),
            Some(career_build) if self.draft.has_changes() => career_build.is_leaving ^= true,
            Some(_) => commands.set_state(Screen::Career),
        }
    }

    pub(super) fn ask_before_leaving(&mut self, ctx: &Context, commands: &mut Commands) {
        let Some(career_build) = self.career_build.as_mut().filter(|it| it.is_leaving) else { return };
        let answer = ask(ctx, "Leave without buying?", "Leave", |ui| {
            note(ui, "Save it first to keep the design for later.")
        });
        career_build.is_leaving = answer.is_none();
        if answer == Some(true) {
            commands.set_state(Screen::Career);
        }
    }

    pub(super) fn show_buy_button(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let Some(CareerBuild { career, replaces, .. }) = &self.career_build else { return };
        let step = Step::Build(OwnedCar::new(self.draft.design.clone()), *replaces);
        let (label, quote) =
            (priced(career, if replaces.is_some() { "Refit" } else { "Buy" }, &step), career.quote(&step));
        let button = ui.add_enabled_ui(quote.is_ok(), |ui| main_button(ui, &label, vec2(150.0, 29.0))).inner;
        let why = quote.err().map(|refusal| refusal.to_string()).unwrap_or_default();
        if button.on_disabled_hover_text(why).on_hover_text(format!("You have {}", career.cash)).clicked() {
            commands.queue(Route::BuyForCareer(Box::new(step)));
        }
    }
}
