//! `car`: a design's record sheet.

use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::{Failure, print_json};
use crate::files::with_article;
use crate::files::{FileError, Source, in_words, title};
use crate::garage::wording::of_limit;
use crate::garage::{Design, DiceCar, Sheet, Vehicle, open_design, open_dice_car};
use crate::rules::{Attached, Face, RuleSet, Rules, Section, rubber};

pub(super) fn print(out: &mut impl Write, design: &str, rules: RuleSet, json: bool) -> Result<(), Failure> {
    let read = |source: &Source, rules| Ok((Design::read(source, rules)?, Sheet::read(source, rules)?));
    let (design, Sheet { vehicle, problems }) =
        open_design(design, Path::new(""), rules, |cause| FileError::new("car", cause), read)?;
    let Vehicle {
        name,
        body,
        cost,
        weight,
        max_load,
        spaces_used,
        spaces,
        power,
        acceleration,
        top_speed,
        handling_class,
        armor,
        ..
    } = &vehicle;
    if json {
        let figures = json!({
            "name": name, "rules": rules, "cost": cost, "weight": weight, "max_load": max_load,
            "spaces_used": spaces_used, "spaces": spaces, "power": power, "acceleration": acceleration,
            "top_speed": top_speed, "handling_class": handling_class, "armor": armor, "loads": design.loads(),
            "legal": problems.is_empty(), "problems": problems,
        });
        return print_json(out, &figures);
    }
    writeln!(out, "{name}, {} under the {rules} rules. {}", with_article(in_words(body)), vehicle.about)?;
    let gauges = design.gauges();
    let mut lines = vec![("Cost", cost.to_string())];
    lines.extend(gauges.iter().map(|gauge| (gauge.label.as_str(), gauge.reading.clone())));
    if vehicle.build.attached == Some(Attached::Sidecar) {
        lines.push(("Total weight", weight.to_string()));
    }
    lines.extend([
        ("Power", power.to_string()),
        ("Acceleration", format!("{acceleration} a second")),
        ("Top speed", top_speed.to_string()),
        ("Handling class", handling_class.to_string()),
        (
            "Armor",
            vehicle
                .build
                .faces(Section::Main)
                .map(|face| format!("{face} {}", armor[face]))
                .collect::<Vec<_>>()
                .join(", "),
        ),
        ("Crew", crew_in_words(&vehicle)),
    ]);
    lines.extend(vehicle.drive.stall.map(|it| ("Stall speed", it.to_string())));
    lines.extend(vehicle.attachment.iter().map(|it| ("Attachment", title(&it.body))));
    lines.extend(vehicle.build.sections().skip(1).map(|section| {
        let faces = vehicle
            .build
            .faces(section)
            .map(|face| format!("{} {}", section.face_name(face), vehicle.full_armor(section, face)));
        ("Armor", faces.collect::<Vec<_>>().join(", "))
    }));
    lines.extend(vehicle.weapon_ids().map(|id| {
        let weapon = &vehicle.weapons[id.0];
        let linked = if vehicle.fired_with(id).len() > 1 { ", linked" } else { "" };
        (
            "Weapon",
            format!(
                "{}. {}, {}: {}{linked}",
                id.0 + 1,
                title(&weapon.name),
                weapon.place(),
                weapon.figures()
            ),
        )
    }));
    lines.extend(vehicle.accessories.iter().map(|accessory| ("Accessory", title(accessory))));
    print_lines(out, &lines, &problems)
}

pub(super) fn print_dice_car(out: &mut impl Write, design: &str, json: bool) -> Result<(), Failure> {
    let source = open_dice_car(design, Path::new(""), |cause| FileError::new("car", cause))?;
    let (car, settings) = (DiceCar::read(&source)?, rubber::Settings::default());
    let (vehicle, problems, cost, budget) =
        (car.vehicle(settings), car.problems(settings), car.cost(), car.budget(settings));
    if json {
        let figures = json!({
            "name": car.name, "rules": Rules::BurningRubber.to_string(), "dice_spent": cost, "dice": budget,
            "top_speed": vehicle.top_speed, "armor": car.armor, "legal": problems.is_empty(), "problems": problems,
        });
        return print_json(out, &figures);
    }
    writeln!(out, "{}, under the {} rules. {}", car.name, Rules::BurningRubber, car.about)?;
    let mut lines = vec![
        ("Dice", of_limit(cost, budget)),
        ("Top speed", vehicle.top_speed.tens().to_string()),
        ("Driver", format!("a {} d8", car.driver)),
        ("Armor", Face::ALL.map(|face| format!("{face} {}", car.armor[face])).join(", ")),
    ];
    lines.extend(car.components.iter().map(|part| ("Part", part.label())));
    print_lines(out, &lines, &problems)
}

fn print_lines(out: &mut impl Write, lines: &[(&str, String)], problems: &[String]) -> Result<(), Failure> {
    for (label, value) in lines {
        writeln!(out, "  {label:<15} {value}")?;
    }
    writeln!(out, "{}", if problems.is_empty() { "Legal." } else { "Illegal:" })?;
    Ok(problems.iter().try_for_each(|problem| writeln!(out, "  {problem}"))?)
}

fn crew_in_words(vehicle: &Vehicle) -> String {
    let guns = [None]
        .into_iter()
        .chain(vehicle.crew_weapons.iter().map(Option::as_ref))
        .chain(std::iter::repeat(None));
    let people = vehicle.crew.iter().zip(guns).map(|(seat, gun)| {
        gun.map_or(seat.role.to_string(), |gun| {
            format!("{} with {}", seat.role, with_article(in_words(gun.name())))
        })
    });
    people.collect::<Vec<_>>().join(", ")
}
