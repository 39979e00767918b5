//! A car's damage diagram: armor by side, and the state of its crew and parts.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Ui, vec2};

use super::{DIAGRAM_WIDTH, Gauges};
use crate::app::theme::{self, bold, condition};
use crate::app::view::vehicles::{Looks, centered, shrinkage};
use crate::app::view::{Figure, Lens, Moment};
use crate::app::widgets::{notice, pill_size, plate};
use crate::arena::Footprint;
use crate::files::sentence;
use crate::garage::dice_car::{DicePool, Sort};
use crate::garage::{PartKind, Vehicle};
use crate::replay::narration::role_name;
use crate::rules::{Check, Class, Degrees, Face, Points, Pose, Section};
use crate::sim::{CarFrame, PersonFrame, PersonId, Setup, VehicleId};

const HEIGHT: f32 = 164.0;
const ABOVE_GAUGES: f32 = 6.0;
const SECRET: &str = "What is inside stays secret until the match ends.";

/// Of the car that a person is in, or else of themselves. It opens over the gauges while they are pointed at, or
/// if it `stays_open`. With `is_secret`, the frames hold only what shows from
/// outside, and the rest is left blank.
pub(crate) fn damage_diagram(ui: &Ui, moment: Moment, person: PersonId, is_secret: bool, stays_open: bool) {
    let gauges = Gauges::place(ui).0;
    let rect = Rect::from_min_size(
        gauges.left_top() - vec2(0.0, HEIGHT + ABOVE_GAUGES),
        vec2(DIAGRAM_WIDTH, HEIGHT),
    );
    let (id, both) = (ui.id().with("damage is open"), rect.with_max_y(gauges.top()));
    let was_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    // A pointer that was merely left here, as by the click on Start, opens nothing.
    let is_pointed_at =
        ui.rect_contains_pointer(gauges) && ui.input(|it| it.pointer.delta() != vec2(0.0, 0.0));
    let is_held =
        is_pointed_at || (was_open && [gauges, both].into_iter().any(|it| ui.rect_contains_pointer(it)));
    ui.data_mut(|data| data.insert_temp(id, is_held));
    let is_open = stays_open || is_held;
    // A dice car has no gauges to tell them.
    let is_told = |&car: &VehicleId| is_open || moment.setup.vehicle(car).dice.is_some();
    if let Some(car) = moment.shown().person(person).whereabouts.car().filter(is_told) {
        let corner = if is_open { rect.left_top() } else { rect.left_bottom() };
        for (row, (trouble, color)) in ailments(moment.shown().car(car)).into_iter().take(4).enumerate() {
            let offset = vec2(pill_size(ui.painter(), &trouble).x / 2.0, -14.0 - 26.0 * row as f32);
            notice(ui, corner + offset, &trouble, color);
        }
    }
    if !is_open {
        return;
    }
    let Some(id) = moment.shown().person(person).whereabouts.car() else {
        return person_diagram(ui, rect, moment, person, is_secret);
    };
    let (car, vehicle, painter) = (moment.shown().car(id), moment.setup.vehicle(id), ui.painter());
    plate(ui, rect, theme::EDGE).on_hover_text(if is_secret {
        SECRET.to_owned()
    } else {
        details(moment, id)
    });

    armor_diagram(
        painter,
        rect.left_center() + vec2(70.0, 0.0),
        &Looks { is_parked: moment.shown().fate(id).is_some(), ..Looks::new(vehicle, id, moment.color(id)) },
        car,
    );

    let lines = match &vehicle.dice {
        _ if is_secret => unknown(&["Crew", "Engine", "Tires"]),
        Some(pool) => dice_summary(vehicle, pool, car, moment.shown().person(person)),
        None => summary(moment, id),
    };
    list(ui, rect, lines, 11.5);
}

fn unknown(names: &[&str]) -> Vec<(String, Color32)> {
    names.iter().map(|name| (format!("{name} ?"), theme::QUIET)).collect()
}

/// The vehicle nose up, with a bar and a figure for the armor on each side of each section.
fn armor_diagram(painter: &Painter, center: Pos2, looks: &Looks, car: &CarFrame) {
    let (vehicle, build, up) =
        (looks.vehicle, looks.vehicle.build, Pose::new(Vec2::ZERO, Degrees::RIGHT_ANGLE));
    let is_long = build.class.is_oversized();
    let lens = Lens::around(painter, center, if is_long { 100.0 } else { 78.0 } * shrinkage(build));
    looks.show(&lens, up.heading, Some(car));
    let place = centered(build, up);
    for (section, side) in
        car.place(build).sections().flat_map(|section| build.faces(section).map(move |side| (section, side)))
    {
        let is_outermost = match side {
            Face::Front => section.is_main(),
            Face::Back => build.sections().filter(|&it| it != Section::Sidecar).last() == Some(section),
            Face::Left => section != Section::Sidecar,
            other => other == Face::Right,
        };
        if !is_outermost {
            continue;
        }
        let (left, Footprint { pose, half }) =
            (vehicle.armor_left(section, side, car.armor, &car.parts), place.section(section));
        let (out, color) =
            (vec2(-side.normal().y, -side.normal().x), condition(left, vehicle.full_armor(section, side)));
        let edge = lens.screen(pose.point(side.normal() * half)) + out * if is_long { 7.0 } else { 13.0 };
        let size = if side.is_end() {
            vec2(2.15 * half.y * lens.scale, 6.0)
        } else {
            vec2(6.0, 1.4 * half.x * lens.scale)
        };
        painter.rect_filled(
            Rect::from_center_size(edge, size),
            3,
            if left.any() { color } else { theme::WELL },
        );
        painter.text(
            edge + out * if side.is_end() { 12.0 } else { 17.0 },
            Align2::CENTER_CENTER,
            left,
            bold(14.0),
            color,
        );
    }
}

fn person_diagram(ui: &Ui, rect: Rect, moment: Moment, id: PersonId, is_secret: bool) {
    let (person, worn) =
        (*moment.shown().person(id), moment.setup.entry(id.player).seat(id.index()).worn.strength);
    plate(ui, rect, theme::EDGE)
        .on_hover_text("At 2 points you are wounded, and −2 to every skill. At 1 you are out cold.");
    let lens = Lens::around(ui.painter(), rect.left_center() + vec2(58.0, 0.0), 130.0);
    Figure::standing(moment.color(id)).show(&lens);
    let (state, color) = state_of(&person);
    let lines = [
        (!id.is_driver()).then(|| (sentence(role_name(moment.setup, id)), theme::TEXT)),
        Some((sentence(state), color)),
        Some((
            format!("Health {}/{}", person.health, PersonFrame::FULL_HEALTH),
            condition(person.health, PersonFrame::FULL_HEALTH),
        )),
        worn.any()
            .then(|| (format!("Vest {}/{worn}", person.body_armor), condition(person.body_armor, worn))),
        person.aura.map(|aura| (format!("Endurance {}", aura.endurance), theme::POWER)),
        person
            .aura
            .map(|it| it.armor + it.force_field)
            .filter(|it| it.any())
            .map(|it| (format!("Stops {it} of each hit"), theme::POWER)),
    ];
    list(
        ui,
        rect,
        if is_secret { unknown(&["Health"]) } else { lines.into_iter().flatten().collect() },
        13.0,
    );
}

fn list(ui: &Ui, rect: Rect, lines: Vec<(String, Color32)>, size: f32) {
    let pitch = ((HEIGHT - 20.0) / lines.len() as f32).min(2.0 * size);
    for (row, (text, color)) in lines.into_iter().enumerate() {
        ui.painter().text(
            rect.right_top() + vec2(-11.0, 12.0 + pitch * row as f32),
            Align2::RIGHT_TOP,
            text,
            bold(size),
            color,
        );
    }
}

fn state_of(person: &PersonFrame) -> (&'static str, Color32) {
    match person.health.0 {
        ..=0 => ("dead", theme::danger()),
        1 => ("out cold", theme::danger()),
        _ if person.stunned => ("stunned", theme::danger()),
        2 => (if person.ready { "hurt, ready" } else { "hurt, acted" }, theme::caution()),
        _ if person.ready => ("ready", theme::good()),
        _ => ("has acted", theme::QUIET),
    }
}

/// The worst first.
pub(crate) fn ailments(car: &CarFrame) -> Vec<(String, Color32)> {
    let state = &car.condition;
    let catches = Check::two_dice(state.heat + 1).chance().otherwise();
    let troubles = [
        state.burning.then(|| ("On fire".to_owned(), theme::danger())),
        state.engine_is_dead.then(|| ("No power".to_owned(), theme::danger())),
        (!state.burning && catches.0 > 0.0)
            .then(|| (format!("Hot: catches fire {catches}"), theme::caution())),
        state.shell_is_up.then(|| ("Shell up: no front or side armor".to_owned(), theme::danger())),
        state.painted.then(|| ("Windows painted: −2 to hit".to_owned(), theme::caution())),
    ];
    let criticals = state
        .criticals
        .iter()
        .filter(|_| !state.engine_is_dead)
        .map(|it| (format!("Engine has {it}"), theme::caution()));
    troubles.into_iter().flatten().chain(criticals).collect()
}

/// Its ailments, and then its crew and parts that are in a bad way.
pub(crate) fn troubles(moment: Moment, car: VehicleId) -> Vec<(String, Color32)> {
    let hurt =
        summary(moment, car).into_iter().filter(|it| [theme::caution(), theme::danger()].contains(&it.1));
    ailments(moment.shown().car(car)).into_iter().chain(hurt).collect()
}

/// The worst tire and the engine, and then whatever else is in a bad way.
pub(crate) fn vital_parts(moment: Moment, id: VehicleId) -> Vec<(String, Color32)> {
    let is_vital = |line: &(String, Color32)| {
        ["Tires", "Skirts", "Rotor", "Wings", "Engine", "Plant"].iter().any(|it| line.0.starts_with(it))
    };
    let (vital, rest): (Vec<_>, Vec<_>) = summary(moment, id).into_iter().partition(is_vital);
    let rest =
        rest.into_iter().filter(|it| [theme::caution(), theme::danger(), theme::POWER].contains(&it.1));
    vital.into_iter().rev().chain(rest).collect()
}

fn summary(moment: Moment, id: VehicleId) -> Vec<(String, Color32)> {
    let (shown, vehicle, car) = (moment.shown(), moment.setup.vehicle(id), moment.shown().car(id));
    let crew = shown.aboard(id).take(3).map(|person| {
        let (state, color) = state_of(person);
        (format!("{} {state}", short_role(moment.setup, person.id)), color)
    });
    let worst = |name: &str, wanted: fn(PartKind) -> bool| {
        let parts =
            vehicle.parts_where(wanted).map(|part| (car.parts[part.0], vehicle.parts[part.0].strength));
        let (left, full) = parts.min_by_key(|(left, full)| left.0 * 100 / full.0.max(1))?;
        Some((format!("{name} {left}/{full}"), condition(left, full)))
    };
    let parts = [
        worst(if vehicle.gas { "Engine" } else { "Plant" }, |kind| kind == PartKind::Plant),
        worst("Tank", |kind| kind == PartKind::Tank),
        worst(&sentence(vehicle.build.class.tires()), |kind| matches!(kind, PartKind::Tire(_))),
        worst("Fan", |kind| kind == PartKind::Fan),
        worst("Rotor", |kind| kind == PartKind::MainRotor),
        worst("Tail", |kind| kind == PartKind::TailRotor),
        worst("Wings", |kind| matches!(kind, PartKind::Wing(_))),
        worst("Prop", |kind| kind == PartKind::Propeller),
        worst("Hitch", |kind| kind == PartKind::FifthWheel),
        worst("Shell", |kind| kind == PartKind::Windshell),
    ];
    let faces = [
        (format!("Top {}", car.armor.top), theme::QUIET),
        (format!("Under {}", car.armor.under), theme::QUIET),
    ];
    let endurance = shown
        .aboard(id)
        .find_map(|it| it.aura)
        .map(|aura| (format!("Endurance {}", aura.endurance), theme::POWER));
    crew.chain(endurance)
        .chain(parts.into_iter().flatten())
        .chain(faces.into_iter().filter(|_| vehicle.build.class != Class::Cycle))
        .collect()
}

/// "Passenger" would run into the picture.
fn short_role(setup: &Setup, id: PersonId) -> String {
    sentence(setup.entry(id.player).seat(id.index()).role).replace("Passenger", "Rider")
}

fn dice_summary(
    vehicle: &Vehicle,
    pool: &DicePool,
    car: &CarFrame,
    driver: &PersonFrame,
) -> Vec<(String, Color32)> {
    let total = |name: &str, parts: &mut dyn Iterator<Item = usize>| {
        let (left, full) = parts.fold((Points::ZERO, Points::ZERO), |sum, part| {
            (sum.0 + car.parts[part], sum.1 + vehicle.parts[part].strength)
        });
        full.any().then(|| (format!("{name} {left}/{full}"), condition(left, full)))
    };
    let sorts = [Sort::Engine, Sort::Handling, Sort::Weapon, Sort::Gunner].map(|sort| {
        total(
            &sort.to_string(),
            &mut (0..pool.components.len()).filter(|&part| pool.components[part].kind.sort() == sort),
        )
    });
    let wheels = total(
        "Wheels",
        &mut vehicle.parts_where(|kind| matches!(kind, PartKind::Tire(_))).map(|part| part.0),
    );
    let driver = (!driver.health.any()).then(|| ("Driver dead".to_owned(), theme::danger()));
    sorts.into_iter().chain([wheels, driver]).flatten().collect()
}

fn details(moment: Moment, id: VehicleId) -> String {
    let (setup, vehicle, car) = (moment.setup, moment.setup.vehicle(id), moment.shown().car(id));
    let line = |name: String, left: Points, full: Points| format!("{}: {left} of {full}", sentence(name));
    let crew = moment.shown().aboard(id).filter(|_| vehicle.dice.is_none()).flat_map(|person| {
        let full = setup.entry(person.id.player).seat(person.id.index()).worn.strength;
        let worn = full.any().then(|| line("body armor".to_owned(), person.body_armor, full));
        [Some(line(role_name(setup, person.id), person.health, PersonFrame::FULL_HEALTH)), worn]
            .into_iter()
            .flatten()
    });
    let parts = vehicle
        .parts
        .iter()
        .zip(&car.parts)
        .map(|(part, &left)| line(part.name.clone(), left, part.strength));
    crew.chain(parts).collect::<Vec<_>>().join("\n")
}
