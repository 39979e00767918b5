//! One character's skills, powers and gear, as a form.

use bevy_egui::egui::{self, Ui};

use super::mutation_sheet;
use super::roster::{Sheet, name_fields};
use crate::app::forms::{note, row, stepper};
use crate::app::state::Screen;
use crate::app::theme;
use crate::character::{Ability, Character, MOST_GEAR, Mutant, NEW_CHARACTER_POINTS, Skill};
use crate::files::{FileError, Shelf, Source, sentence, title};
use crate::garage::Gear;
use crate::garage::wording::of_limit;
use crate::rules::Points;
use crate::store::{Home, OwnFile};

/// As at creation (POW-02).
const HIGHEST_LEVEL: i32 = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub(super) enum Tab {
    #[default]
    Powers,
    Mutations,
    Gear,
}

impl Sheet for Character {
    const SCREEN: Screen = Screen::Characters;
    const STOCK: Shelf = Shelf::Characters;
    const HEADING: &str = "Characters";
    const NEW: &str = "New character";
    type Tabs = Tab;

    fn read(source: &Source) -> Result<Self, FileError> {
        Self::read(source)
    }

    fn files(home: &Home) -> Vec<OwnFile> {
        home.characters()
    }

    fn save(&self, home: &Home, file: Option<&OwnFile>) -> Result<OwnFile, FileError> {
        home.save_character(self, file)
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn show(&mut self, ui: &mut Ui, can_edit: bool, tab: &mut Tab) {
        sheet(ui, self, can_edit, tab);
    }
}

fn sheet(ui: &mut Ui, character: &mut Character, can_edit: bool, tab: &mut Tab) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(330.0);
            ui.add_enabled_ui(can_edit, |ui| {
                name_fields(ui, &mut character.name, &mut character.about);
                skills(ui, character);
            });
            for problem in character.problems() {
                ui.colored_label(theme::danger(), problem);
            }
        });
        ui.add_space(12.0);
        ui.vertical(|ui| {
            let ((made, earned), (load, most)) =
                (character.mutant.as_ref().map_or((0, 0), Mutant::picks), character.load());
            ui.horizontal(|ui| {
                ui.selectable_value(tab, Tab::Powers, format!("Power picks: {}", of_limit(made, earned)));
                ui.selectable_value(tab, Tab::Mutations, format!("Mutations: {}", character.mutations.len()));
                ui.selectable_value(tab, Tab::Gear, format!("Gear: {}", of_limit(load, most)));
                ui.weak(format!("{} off the budget", character.budget_cut()));
            });
            let list =
                egui::ScrollArea::vertical().id_salt(*tab).max_height(476.0).min_scrolled_height(476.0);
            list.auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_enabled_ui(can_edit, |ui| match &mut character.mutant {
                    _ if *tab == Tab::Mutations => mutation_sheet::show(ui, character, can_edit),
                    _ if *tab == Tab::Gear => gear(ui, &mut character.gear, can_edit),
                    Some(mutant) => powers(ui, mutant),
                    None => note(ui, "Only a mutant has powers."),
                });
            });
        });
    });
}

fn skills(ui: &mut Ui, character: &mut Character) {
    for skill in Skill::all().filter(|skill| skill.is_for_matches()) {
        let mut shown = character.level(skill).unwrap_or(-1);
        row(ui, &skill.to_string(), |ui| {
            stepper(ui, &mut shown, -1..=HIGHEST_LEVEL, 1);
            ui.weak(if shown < 0 { "untrained (?)" } else { "(?)" }).on_hover_text(skill.about());
        });
        character.set_level(skill, (shown >= 0).then_some(shown));
    }
    let lore =
        character.lore.iter().map(|(key, level)| format!("{} +{level}", title(&key.replace('_', "-"))));
    let points =
        format!("{} skill points; a new character has {NEW_CHARACTER_POINTS}", character.skill_points());
    note(ui, &lore.chain([points]).collect::<Vec<_>>().join(" · "));
    let mut is_mutant = character.mutant.is_some();
    let is_born_so = character.mutations.iter().any(|it| it.power().is_some());
    if ui.add_enabled(!is_born_so, egui::Checkbox::new(&mut is_mutant, "Mutant")).changed() {
        character.mutant = is_mutant.then(Mutant::default);
    }
    let cut = character.price_of_powers();
    if let Some(mutant) = &mut character.mutant {
        row(ui, "Mutant points", |ui| {
            stepper(ui, &mut mutant.points, 10..=10 * (HIGHEST_LEVEL as u32 + 1), 5)
        });
        note(
            ui,
            &format!(
                "Mutant +{}. Every 5 points is a pick. It takes {cut} off a division's budget for the car.",
                mutant.level()
            ),
        );
        row(ui, "More endurance", |ui| stepper(ui, &mut mutant.endurance_picks, 0..=8, 1));
        note(ui, &format!("Each pick adds 6. Endurance: {}.", mutant.most_endurance()));
    }
}

fn powers(ui: &mut Ui, mutant: &mut Mutant) {
    for power in Ability::ALL {
        let mut is_owned = mutant.powers.contains(&power);
        ui.horizontal(|ui| {
            if ui.checkbox(&mut is_owned, power.to_string()).changed() {
                mutant.powers.retain(|&owned| owned != power);
                mutant.aim.retain(|&aimed| aimed != power);
                mutant.powers.extend(is_owned.then_some(power));
                if power == Ability::Armor {
                    mutant.armor = Points(is_owned.into());
                }
            }
            if power != Ability::Armor {
                ui.weak(format!(
                    "{} endurance{}",
                    power.cost(1),
                    if power.strongest() > 1 { " and up" } else { "" }
                ));
            }
            // A mutation gives it points too.
            if power == Ability::Armor && (is_owned || mutant.armor.any()) {
                stepper(ui, &mut mutant.armor.0, 1..=12, 1);
            } else if is_owned && power.to_hit().is_some() {
                let mut aim = mutant.aim_with(power);
                stepper(ui, &mut aim, 0..=6, 1);
                ui.label("picks of +1 to hit");
                if aim != mutant.aim_with(power) {
                    mutant.aim.retain(|&aimed| aimed != power);
                    mutant.aim.extend((0..aim).map(|_| power));
                }
            }
        });
        note(ui, power.about());
        ui.add_space(5.0);
    }
}

/// For a stock character, only what it has.
fn gear(ui: &mut Ui, carried: &mut Vec<Gear>, shows_all: bool) {
    for piece in Gear::all() {
        let had = carried.iter().filter(|it| it.name() == piece.name()).count();
        let mut count = had;
        if had == 0 && !shows_all {
            continue;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            stepper(ui, &mut count, 0..=had + MOST_GEAR - carried.len(), 1);
            ui.colored_label(if had > 0 { theme::ACCENT } else { theme::TEXT }, title(piece.name()));
            ui.weak(format!("{}, load {}", piece.cost, piece.load));
        });
        let figures = piece.kind.is_gun().then(|| format!(" {}.", sentence(piece.weapon.figures())));
        note(ui, &format!("{}{}", piece.about, figures.unwrap_or_default()));
        ui.add_space(3.0);
        if count != had {
            carried.retain(|it| it.name() != piece.name());
            carried.extend(std::iter::repeat_n(piece.clone(), count));
        }
    }
}
