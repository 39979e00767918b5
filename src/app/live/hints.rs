//! A hint for each kind of mistake, given once in a player's life, at the moment when they first make it.

use bevy_egui::egui::{self, Align2, Context, Rect, RichText, Vec2, vec2};

use super::Live;
use crate::app::hud;
use crate::app::keys::spell;
use crate::app::overlap;
use crate::app::player::Player;
use crate::app::theme::{self, bold};
use crate::rules::Face;

use crate::sim::{Body, Cause, Event, Item, Trouble};

/// In real seconds.
const TOAST_LASTS: f32 = 9.0;
/// Where a toast can be: an anchor on the screen, and how far from it.
const PLACES: [(Align2, Vec2); 3] = [
    (Align2::RIGHT_BOTTOM, vec2(-theme::MARGIN, -hud::DASH_HEIGHT - 70.0)),
    (Align2::LEFT_CENTER, vec2(theme::MARGIN, 0.0)),
    (Align2::LEFT_TOP, vec2(theme::MARGIN, 150.0)),
];

/// A few words that stay on screen for a while, and stop nothing.
pub(super) struct Toast {
    heading: &'static str,
    text: String,
    left: f32,
    /// Which of the `PLACES` it is in.
    place: usize,
}

impl Toast {
    pub(super) fn new(heading: &'static str, text: String) -> Self {
        Self { heading, text, left: TOAST_LASTS, place: 0 }
    }

    /// Moves to the first place that covers the fewest `sights`, if that is better than where it is.
    pub(super) fn keep_clear_of(&mut self, sights: &[Rect], size: Vec2, screen: Rect) {
        let covered = |place: usize| {
            let (corner, offset) = PLACES[place];
            let rect = corner.align_size_within_rect(size, screen).translate(offset);
            sights.iter().filter(|it| it.intersects(rect)).count()
        };
        let best = [self.place].into_iter().chain(0..PLACES.len()).min_by_key(|&it| covered(it));
        self.place = best.unwrap_or(self.place);
    }
}

/// The name and the words of the hint that something done by the player's own car calls for.
fn hint_for(event: &Event) -> Option<(&'static str, &'static str)> {
    Some(match event {
        Event::TookGate { .. } => (
            "triple",
            "Hit a rival before your next gate, and it scores triple. The roster shows ×3 for whoever has.",
        ),
        Event::TooSlowForGate { .. } => (
            "slow-gate",
            "A gate counts only at 40 mph or more. Speed changes once a second, so ask for it early with [W].",
        ),
        Event::Collided { with: Body::Wall(_), .. } => (
            "wall",
            "A red cross on your path shows a crash to come. [B] swerves away from a wall, or backs out of \
             one.",
        ),
        Event::Strained { roll: Some(roll), cause: Cause::Maneuver, .. } if !roll.passed() => (
            "skid",
            "Each bend spends grip, and some comes back every second. Slow down, or hold [A] or [D] for a \
             turn that grip can sustain.",
        ),
        Event::Strained { roll: Some(roll), .. } if !roll.passed() => (
            "shaken",
            "Hits, bumps and hard braking drain grip too. Keep some in hand when you are under fire.",
        ),
        Event::Strained { cause: Cause::Curb | Cause::SmallTree | Cause::Water, .. } => {
            ("terrain", "Rough ground costs grip. Pause, and point at anything to see what it does.")
        }
        Event::Fired { odds, damage: None, .. } if odds.chance().0 < 0.2 => (
            "long-shot",
            "Guns fire by themselves, even at long odds like those. Get closer, drive straight, and take a \
             rival from ahead or behind.",
        ),
        Event::Damaged { item: Item::Armor(face), left, .. } if !left.any() && Face::SIDES.contains(face) => {
            (
                "breach",
                "That side has no armor left, so the next hit there goes inside. Turn another side to your \
                 rival.",
            )
        }
        Event::Attempted { total, highest, .. } if total > highest => (
            "tired",
            "A power needs a roll no higher than your endurance, so each use makes the next less sure.",
        ),
        Event::Befell { trouble: Trouble::Jackknifed, .. } => (
            "jackknife",
            "A rig jackknifes when it folds past a right angle at speed. Let the trailer straighten between \
             bends.",
        ),
        Event::Befell { trouble: Trouble::Flooded, .. } => {
            ("flooded", "Dark water is too deep. Cross where it is pale, or jump it.")
        }
        Event::Tripped { highest, die, .. } if die <= highest => (
            "trap",
            "Mines and spikes have a border that can catch you too. Give them a wide berth, your own \
             included.",
        ),
        _ => return None,
    })
}

impl Live {
    /// Once a frame. One hint waits until another has been read.
    pub(super) fn give_hints(&mut self, player: &mut Player, real_seconds: f32) {
        let is_read = |toast: &mut Toast| {
            toast.left -= real_seconds;
            toast.left <= 0.0
        };
        self.toast.take_if(is_read);
        let (setup, shown) = (&self.visible.replay.setup, self.visible.at(&self.playhead).shown());
        let is_taught = setup.mission.as_ref().is_some_and(|mission| mission.is_lesson);
        let Some(cockpit) =
            self.driver().filter(|_| self.toast.is_none() && setup.lone_human().is_some() && !is_taught)
        else {
            return;
        };
        let mut hints = shown.events_of(cockpit.player()).filter_map(hint_for);
        let new =
            hints.find(|(name, _)| player.advance(|progress| progress.hints.insert((*name).to_owned())));
        self.toast = new.map(|(_, text)| Toast::new("Hint", text.to_owned()));
    }

    pub(super) fn toast_place(&self, ctx: &Context) -> Option<egui::Rect> {
        self.toast.as_ref().and_then(|_| ctx.memory(|it| it.area_rect("toast")))
    }

    pub(super) fn show_toast(&self, ctx: &Context) {
        let Some(toast) = &self.toast else { return };
        let (corner, offset) = PLACES[toast.place];
        let area = egui::Area::new("toast".into()).interactable(false).anchor(corner, offset);
        let shown = area.show(ctx, |ui| {
            ui.set_opacity(toast.left.min(1.0));
            theme::panel().inner_margin(12).stroke((1.5, theme::caution())).show(ui, |ui| {
                ui.set_width(300.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.label(RichText::new(toast.heading).font(bold(14.0)).color(theme::caution()));
                ui.label(spell(ctx, &toast.text));
            });
        });
        overlap::add_panel(ctx, shown.response.rect);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Rect, pos2, vec2};

    use super::Toast;
    use crate::app::theme::SCREEN;

    #[test]
    fn a_toast_leaves_a_car_for_a_clear_place_and_stays_there() {
        let (screen, size) = (Rect::from_min_size(pos2(0.0, 0.0), SCREEN), vec2(326.0, 80.0));
        let [right, left] =
            [pos2(1100.0, 520.0), pos2(300.0, 370.0)].map(|it| Rect::from_center_size(it, vec2(60.0, 60.0)));
        let mut toast = Toast::new("Hint", String::new());
        let places = [&[left][..], &[right], &[], &[right, left]].map(|cars| {
            toast.keep_clear_of(cars, size, screen);
            toast.place
        });
        assert_eq!(places, [0, 1, 1, 2]);
    }
}
