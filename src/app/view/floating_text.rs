//! The words that float beside a car or a person: the damage just taken, and what else has befallen them.

use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};

use super::moment::landing_time;
use super::{Lens, Moment, Room};
use crate::app::theme::{self, Fade};
use crate::rules::crash::Mishap;
use crate::rules::rubber::Grade;
use crate::rules::{Points, Seconds};
use crate::sim::{Body, Deed, Event, Frame, Play, Trouble, Who};

const MISS: &str = "miss";
const LASTS: Seconds = Seconds(0.8);
/// In points. Older words that would go beyond it are left to the log.
const LONGEST_COLUMN: f32 = 52.0;
/// In points: how far the letters and their outline reach past the width of a word.
const OVERHANG: f32 = 3.5;
/// In inches, around a car: its ring of armor.
const RING: f32 = 0.85;

struct Word {
    text: String,
    color: Color32,
    size: f32,
    /// How much of its time has gone.
    age: f32,
}

pub(crate) fn draw(lens: &Lens, moment: Moment, room: &mut Room) {
    let cars = moment.setup.car_ids().map(Body::Car);
    for body in cars.chain(moment.setup.people().map(Body::Person)) {
        if lens.sees(moment.place_of(body), 0.0) {
            draw_column(lens, lens.screen(moment.place_of(body)), &words(moment, body), room);
        }
    }
}

/// Beside the car, wherever there is room.
fn draw_column(lens: &Lens, car: Pos2, words: &[Word], room: &mut Room) {
    let (painter, mut height) = (&lens.painter, 0.0);
    let lay_out =
        |it: &Word| painter.layout_no_wrap(it.text.clone(), theme::loud(it.size), Color32::PLACEHOLDER);
    let mut lines = Vec::new();
    for (word, galley) in words.iter().map(|it| (it, lay_out(it))) {
        let top = height;
        height += galley.size().y;
        if height <= LONGEST_COLUMN {
            lines.push((word, galley, top));
        }
    }
    let Some(size) = lines.iter().map(|it| it.1.size() + vec2(2.0 * OVERHANG, it.2)).reduce(Vec2::max) else {
        return;
    };
    let near = RING * lens.scale + 14.0;
    let Some(column) = room.take_beside(car, size, [near, near + 45.0]) else { return };
    for (word, galley, top) in lines {
        let (at, fade) = (column.center_top() + vec2(-galley.size().x / 2.0, top), 3.0 * (1.0 - word.age));
        let outline =
            [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.5), (1.0, 1.5)].map(|it| (it.into(), Color32::BLACK));
        for (offset, ink) in outline.into_iter().chain([(Vec2::ZERO, word.color)]) {
            painter.galley(at + offset, galley.clone(), ink.faded(fade.min(1.0)));
        }
    }
}

/// The car that an event happened to, or its driver on foot.
fn subject(frame: &Frame, event: &Event) -> Body {
    match event.who() {
        Who::Car(car) => Body::Car(car),
        Who::Person(id) => frame.person(id).body(),
        Who::Player(player) => frame.person(player.driver()).body(),
    }
}

/// Hits make one figure for as long as each comes while the last is on show. With it comes the latest one's age.
fn run_of_hits(moment: Moment, body: Body) -> Option<(Points, f32)> {
    let (now, mut run) = (moment.playhead.time, None);
    let mut next = now;
    for frame in moment.frames[..=moment.index_of(moment.shown())].iter().rev() {
        let landed = landing_time(frame);
        if next - landed >= LASTS {
            break;
        }
        let lost: Points = frame.events.iter().filter(|it| subject(frame, it) == body).map(Event::lost).sum();
        if lost.any() {
            run.get_or_insert((Points::ZERO, (now - landed).0 / LASTS.0)).0 += lost;
            next = landed;
        }
    }
    run
}

/// The latest first.
fn words(moment: Moment, body: Body) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for frame in moment.recent(LASTS).rev() {
        let age = (moment.playhead.time - landing_time(frame)).0 / LASTS.0;
        if !(0.0..1.0).contains(&age) {
            continue;
        }
        let own = || frame.events.iter().filter(|event| subject(frame, event) == body);
        let missed = frame.events.iter().any(|event| event.shot() == Some((body, None)));
        let miss = missed.then(|| (MISS.to_owned(), theme::QUIET, 13.0));
        let mishap = own().rev().find_map(|event| match event {
            Event::Crashed { result, .. } => Some(format!("{}!", Mishap::from(*result))),
            Event::Played {
                play: Play::Graded { grade: grade @ (Grade::Skid | Grade::WipeOut) }, ..
            } => Some(format!("{grade}!")),
            Event::Played { play: Play::Drafted, .. } => Some("drafting".to_owned()),
            Event::TooSlowForGate { .. } => Some("too slow!".to_owned()),
            Event::Fishtailed { .. } => Some(format!("{}!", Mishap::Fishtails)),
            Event::Veered { .. } => Some(format!("{}!", Mishap::Veers)),
            Event::Befell { trouble: Trouble::Stalled, .. } => Some("stalls!".to_owned()),
            Event::Befell { trouble: Trouble::Falls, .. } => Some("going down!".to_owned()),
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
        let all = miss.into_iter().chain(mishap.map(|text| (text, theme::caution(), 14.0))).chain(others);
        for (text, color, size) in all {
            if words.iter().all(|it| it.text != text) {
                words.push(Word { text, color, size, age });
            }
        }
    }
    if let Some((lost, age)) = run_of_hits(moment, body) {
        // Beside a hit, a miss would read as a contradiction.
        words.retain(|it| it.text != MISS);
        let first_older = words.iter().position(|it| it.age >= age).unwrap_or(words.len());
        words.insert(first_older, Word { text: format!("−{lost}"), color: theme::TEXT, size: 22.0, age });
    }
    words
}
