//! The words that float down from a car or a person: the damage just taken, and what else has befallen them.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::moment::landing_time;
use super::{Lens, Moment};
use crate::app::theme::{self, Fade};
use crate::rules::crash::Mishap;
use crate::rules::rubber::Grade;
use crate::rules::{Points, Seconds};
use crate::sim::{Body, Deed, Event, Frame, Play, Trouble, Who};

/// In points. Older words that would go beyond it are left to the log.
const LONGEST_COLUMN: f32 = 48.0;

/// Returns the room that they take.
pub(crate) fn draw(lens: &Lens, moment: Moment) -> Vec<Rect> {
    let cars = moment.setup.car_ids().map(Body::Car);
    let bodies = cars.chain(moment.setup.people().map(Body::Person));
    bodies.map(|body| draw_words(lens, moment, body)).filter(Rect::is_positive).collect()
}

/// The car that an event happened to, or its driver on foot.
fn subject(frame: &Frame, event: &Event) -> Body {
    match event.who() {
        Who::Car(car) => Body::Car(car),
        Who::Person(id) => frame.person(id).body(),
        Who::Player(player) => frame.person(player.driver()).body(),
    }
}

fn draw_words(lens: &Lens, moment: Moment, body: Body) -> Rect {
    const LASTS: f32 = 0.8;
    let (mut lowest, mut taken) = (0.0f32, Rect::NOTHING);
    for frame in moment.recent(Seconds(LASTS)).rev() {
        let part = (moment.playhead.time - landing_time(frame)).0 / LASTS;
        if !(0.0..1.0).contains(&part) {
            continue;
        }
        let own = || frame.events.iter().filter(|event| subject(frame, event) == body);
        let lost: Points = own().map(Event::lost).sum();
        let missed = frame.events.iter().any(|event| event.shot() == Some((body, None)));
        let damage = match lost {
            Points::ZERO => missed.then(|| ("miss".to_owned(), theme::QUIET, 13.0)),
            _ => Some((format!("−{lost}"), theme::TEXT, 19.0)),
        };
        let mishap = own().rev().find_map(|event| match event {
            Event::Crashed { result, .. } => Some(format!("{}!", Mishap::from(*result))),
            Event::Played {
                play: Play::Graded { grade: grade @ (Grade::Skid | Grade::WipeOut) }, ..
            } => Some(format!("{grade}!")),
            Event::Played { play: Play::Drafted, .. } => Some("drafting".to_owned()),
            Event::TooSlowForGate { .. } => Some("too slow!".to_owned()),
            Event::Fishtailed { .. } => Some(format!("{}!", Mishap::Fishtails)),
            Event::Befell { trouble: Trouble::CaughtFire, .. } => Some("on fire!".to_owned()),
            Event::Attempted { total, highest, .. } if total > highest => Some("fizzles".to_owned()),
            Event::Befell { trouble: Trouble::Shorted, .. } => Some("shorted!".to_owned()),
            Event::Befell { trouble: Trouble::Painted, .. } => Some("painted!".to_owned()),
            Event::Concussion { roll, .. } if !roll.passed() => Some("stunned!".to_owned()),
            Event::Did { deed: Deed::Stunned, .. } => Some("stunned!".to_owned()),
            Event::Did { deed: Deed::Slips | Deed::Falls, .. } => Some("falls!".to_owned()),
            Event::Did { deed: Deed::BotchesCharge | Deed::DropsGrenade, .. } => Some("fumbles!".to_owned()),
            Event::Did { deed: Deed::CarriedOff, .. } => Some("carried off!".to_owned()),
            _ => None,
        });
        let others = own().filter_map(|event| match event {
            Event::TookGate { points, .. } => Some((format!("+{points}"), theme::good(), 32.0)),
            Event::Reacted { name, .. } => Some((name.to_lowercase(), theme::POWER, 14.0)),
            Event::Overcharged { score, .. } => {
                Some((score.map_or("fizzles", |_| "overcharged!").to_owned(), theme::POWER, 14.0))
            }
            Event::Irradiated { die, needs, .. } if die < needs => {
                Some(("dosed!".to_owned(), theme::FALLOUT, 14.0))
            }
            _ => None,
        });
        for (text, color, size) in
            damage.into_iter().chain(mishap.map(|text| (text, theme::caution(), 14.0))).chain(others)
        {
            lowest = (lowest + size).max(size + 26.0 * part);
            if lowest > LONGEST_COLUMN {
                return taken;
            }
            let at = lens.screen(moment.place_of(body)) + vec2(0.0, lens.scale * 0.85 + 24.0 + lowest);
            let fade = ((1.0 - part) * 3.0).min(1.0);
            for (offset, ink) in [(vec2(1.0, 1.5), Color32::BLACK), (vec2(0.0, 0.0), color)] {
                taken |= lens.painter.text(
                    at + offset,
                    Align2::CENTER_BOTTOM,
                    &text,
                    theme::loud(size),
                    ink.faded(fade),
                );
            }
        }
    }
    taken
}
