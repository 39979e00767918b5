//! Who is in the match, and how near each is to being out, with any points; in a race, in running order.

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};

use crate::app::theme::{self, MARGIN, bold};
use crate::app::view::Moment;
use crate::app::widgets::{cells, fitted, hotspot, plate};
use crate::files::title;
use crate::garage::Vehicle;
use crate::replay::narration::ordinal;
use crate::rules::Face;
use crate::rules::gates::HIT_BONUS;
use crate::sim::{CarFrame, PlayerId};
use crate::sim::{Setup, Vitality, Weakness};

pub(crate) const WIDTH: f32 = 268.0;
const ROW: f32 = 29.0;

pub(super) fn height(setup: &Setup) -> f32 {
    ROW * setup.entries.len() as f32
}

/// Returns the player who was clicked. `own` is marked as "you".
pub(crate) fn roster(ui: &Ui, moment: Moment, own: Option<PlayerId>) -> Option<PlayerId> {
    let (size, order) = (vec2(WIDTH, height(moment.setup)), moment.shown().running_order(moment.setup));
    let rect = Rect::from_min_size(pos2(ui.max_rect().right() - MARGIN - size.x, MARGIN), size);
    let mut clicked = None;
    for (place, id) in order.iter().copied().enumerate() {
        let (shown, record) = (moment.shown(), moment.shown().record(id));
        let (car, lead) =
            (shown.car_of(id).map(|car| (shown.car(car), moment.setup.vehicle(car))), shown.lead(id));
        let strip = Rect::from_min_size(rect.min + vec2(0.0, ROW * place as f32), vec2(size.x, ROW - 3.0));
        let row = strip.shrink2(vec2(11.0, 0.0));
        let color = if record.out.is_some() { theme::QUIET } else { moment.color(id) };
        plate(ui, strip, color);
        let team = moment.setup.team(id).map(|team| format!(" [{team}]")).unwrap_or_default();
        let entry = &moment.setup.entries[id.index()];
        let temperament = entry.temperament.map(|it| format!(" ({it})")).unwrap_or_default();
        let note = if own == Some(id) { " (you)" } else { &temperament };
        fitted(
            ui.painter(),
            row.left_center(),
            Align2::LEFT_CENTER,
            &if moment.setup.laps.is_some() {
                format!("{}{team}  {}{note}", ordinal(place), moment.setup.name(id))
            } else if own == Some(id) && moment.setup.target.is_some() && moment.setup.lone_human().is_some()
            {
                format!("{id}{team} You: {}", moment.setup.name(id))
            } else {
                format!("{id}{team} {}{note}", moment.setup.name(id))
            },
            bold(13.0),
            color,
            if moment.setup.target.is_some() { 126.0 } else { 170.0 },
        );
        let vitality = shown.car_of(id).map(|car| shown.vitality(moment.setup, car));
        let row = if moment.setup.target.is_some() {
            ui.painter().text(
                row.right_center(),
                Align2::RIGHT_CENTER,
                shown.points_of(moment.setup, id),
                theme::loud(18.0),
                theme::TEXT,
            );
            if record.has_hit_bonus && record.out.is_none() {
                ui.painter().text(
                    row.right_center() - vec2(29.0, 0.0),
                    Align2::RIGHT_CENTER,
                    format!("×{HIT_BONUS}"),
                    bold(11.0),
                    theme::caution(),
                );
            }
            row.with_max_x(row.right() - 49.0)
        } else {
            row
        };
        if let Some(gap) = gap(moment, &order, place) {
            ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, gap, bold(12.0), theme::TEXT);
        } else if record.out.is_some() {
            ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, "out", bold(12.0), theme::danger());
        } else if let Some(Vitality { share, .. }) =
            vitality.filter(|_| lead.whereabouts.car() == shown.car_of(id))
        {
            let gauge = Rect::from_min_size(row.right_center() - vec2(66.0, 5.0), vec2(66.0, 10.0));
            cells(ui.painter(), gauge, share, if share < 0.25 { theme::danger() } else { color });
        } else {
            let state =
                lead.walker().map_or("riding", |it| if it.is_in_play() { "on foot" } else { "parachuting" });
            ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, state, bold(12.0), color);
        }
        let (about, guns) =
            car.map_or(("No car".to_owned(), String::new()), |(car, vehicle)| about_a_car(car, vehicle));
        let character = &entry.character;
        let gifts = character.gifts().filter_map(|gift| character.mutation(gift));
        let guns = guns
            + &gifts.map(|it| format!("\n{}: {}", it.title(), it.describe(it.score))).collect::<String>();
        let guns =
            guns + &character.gear.iter().map(|gear| format!("\n{}", title(gear.name()))).collect::<String>();

        let about = match entry.driver.is_ai() {
            true => format!("Driver: {}\n{about}", entry.driver.with(entry.temperament)),
            false => about,
        };
        let worst = match vitality.filter(|it| it.share < 1.0).map(|it| it.weakness) {
            Some(Weakness::Side(face)) => format!("\nThe bar is for its weakest side: {face}"),
            Some(Weakness::Stranded) => {
                "\nThe bar is low because it cannot drive, and will be counted out".to_owned()
            }
            Some(Weakness::Fire) => "\nThe bar is low for fire".to_owned(),
            Some(Weakness::Insides) => "\nThe bar is low for damage inside".to_owned(),
            None => "\nThe bar shows how near it is to being out".to_owned(),
        };
        let bonus = match record.has_hit_bonus && moment.setup.target.is_some() {
            true => format!("\n×{HIT_BONUS}: it has hit a rival, so its next gate counts triple"),
            false => String::new(),
        };
        let about = format!("{about}{guns}\nDamage dealt: {}{worst}{bonus}", record.dealt);
        if hotspot(ui, row, ("roster", id.0)).on_hover_text(about).clicked() {
            clicked = Some(id);
        }
    }
    clicked
}

/// Its state, and a line for each of its guns.
fn about_a_car(car: &CarFrame, vehicle: &Vehicle) -> (String, String) {
    let armor = Face::SIDES.map(|side| format!("{side} {}", car.armor[side])).join(", ");
    let guns = match &vehicle.dice {
        Some(pool) => pool.components.iter().map(|part| format!("\n{}", part.label())).collect(),
        None => vehicle
            .batteries()
            .iter()
            .map(|it| format!("\n{}, {}", it.label(vehicle), it.lead(vehicle).place()))
            .collect(),
    };
    let ramplate = if vehicle.ramplate { "\nRamplate: its nose deals double, and takes half" } else { "" };
    (format!("{} at {}\nArmor: {armor}{ramplate}", vehicle.name, car.speed), guns)
}

/// How long ago the leader was where the car in this place is. `None` in a fight, and for a car that is out.
fn gap(moment: Moment, order: &[PlayerId], place: usize) -> Option<String> {
    let (circuit, shown) = (moment.setup.circuit()?, moment.shown());
    let (car, leader) = (shown.car(order[place].first_car()), &shown.car(order[0].first_car()).progress);
    let behind = match (moment.setup.finish_time(&car.progress), moment.setup.finish_time(leader)) {
        (Some(_), _) => return Some("finished".to_owned()),
        _ if shown.is_out(order[place]) => return None,
        _ if car.progress.passed == 0 => return Some(String::new()),
        _ if order[..place]
            .iter()
            .all(|&ahead| shown.is_out(ahead) && shown.finish_time(moment.setup, ahead).is_none()) =>
        {
            return Some("leads".to_owned());
        }
        _ => (leader.inches - car.progress.inches) / circuit.length,
    };
    let played = &moment.frames[..=moment.index_of(shown)];
    let inches = |index: usize| played[index].car(order[0].first_car()).progress.inches;
    let after = played
        .partition_point(|frame| frame.car(order[0].first_car()).progress.inches < car.progress.inches)
        .min(played.len() - 1);
    let overshoot =
        (inches(after) - car.progress.inches) / (inches(after) - inches(after.saturating_sub(1))).max(0.01);
    let seconds =
        (shown.end() - played[after].end()).0 + overshoot.clamp(0.0, 1.0) * played[after].duration.0;
    Some(if behind >= 1.0 { format!("+{} lap", behind as u32) } else { format!("+{seconds:.1} s") })
}
