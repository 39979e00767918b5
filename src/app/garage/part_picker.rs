//! The parts on offer for one slot, each with what it would do to the figures.

use bevy_egui::egui::{self, Align2, Color32, Rect, RichText, Sense, Ui, vec2};

use super::Garage;
use super::career_build::Supply;
use crate::app::forms::note;
use crate::app::theme::{self, bold, plain};
use crate::garage::{Design, Offer, Slot, Vehicle};

pub(super) struct PartPicker {
    slot: Slot,
    title: String,
    search: String,
    shows_exotic: bool,
    shows_misfits: bool,
    shows_unsold: bool,
}

/// An offer, with the first new fault that it would bring.
pub(super) type Candidate = (Offer, Option<String>);

impl PartPicker {
    pub(super) fn new(slot: Slot, title: String) -> Self {
        Self {
            slot,
            title,
            search: String::new(),
            shows_exotic: false,
            shows_misfits: false,
            shows_unsold: false,
        }
    }

    /// Those that match the search, in three groups: the usual, the exotic, and those that do not fit.
    pub(super) fn sort(&self, design: &Design) -> [Vec<Candidate>; 3] {
        let (faults, words) = (design.faults(), self.search.to_lowercase().replace('-', " "));
        let matches = |offer: &Offer| {
            let text = format!("{} {}", offer.name, offer.about).to_lowercase().replace('-', " ");
            words.split_whitespace().all(|word| text.contains(word))
        };
        let mut groups: [Vec<Candidate>; 3] = Default::default();
        for offer in design.offers(self.slot).into_iter().filter(matches) {
            let after = offer.design.faults();
            let fault = after
                .iter()
                .find(|fault| !faults.contains(fault))
                .filter(|_| after.len() > faults.len())
                .cloned();
            let is_folded = offer.exotic && words.trim().is_empty();
            groups[if fault.is_some() { 2 } else { is_folded.into() }].push((offer, fault));
        }
        groups
    }
}

impl Garage {
    /// Returns the design with the part that the pointer is on.
    pub(super) fn show_part_picker(&mut self, ui: &mut Ui) -> Option<Design> {
        let part_picker = self.part_picker.as_mut()?;
        let line = ui.horizontal(|ui| {
            let is_closed = ui.button("‹ Back").clicked();
            ui.label(RichText::new(&part_picker.title).font(bold(14.0)));
            let search = ui.add(
                egui::TextEdit::singleline(&mut part_picker.search)
                    .hint_text("Search")
                    .margin(5)
                    .desired_width(f32::INFINITY),
            );
            if ui.memory(|memory| memory.focused().is_none()) {
                search.request_focus();
            }
            is_closed
        });
        let mut groups = part_picker.sort(&self.draft.design);
        let supply = |offer: &Offer| self.career_build.as_ref()?.supply(&self.draft.design, &offer.design);
        let (mut spares, mut unsold) = (Vec::new(), Vec::new());
        for group in &mut groups {
            for candidate in std::mem::take(group) {
                match supply(&candidate.0) {
                    Some(Supply::Shelf(_)) => spares.push(candidate),
                    Some(Supply::Elsewhere(_)) => unsold.push(candidate),
                    None => group.push(candidate),
                }
            }
        }
        let [usual, exotic, misfits] = groups;
        let usual: Vec<Candidate> = spares.into_iter().chain(usual).collect();
        let (mut hovered, mut chosen) = (None, None);
        egui::ScrollArea::vertical().id_salt(&part_picker.title).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if usual.is_empty() && exotic.is_empty() && misfits.is_empty() && unsold.is_empty() {
                note(ui, "No part matches.");
            } else if usual.is_empty() && exotic.is_empty() {
                note(ui, "Nothing here fits. Make room first, or choose one anyway.");
                part_picker.shows_misfits = true;
            }
            part_picker.shows_exotic |= usual.is_empty();
            let groups = [
                (usual, "", &mut true),
                (exotic, "Exotic", &mut part_picker.shows_exotic),
                (misfits, "Will not fit", &mut part_picker.shows_misfits),
                (unsold, "Not sold here", &mut part_picker.shows_unsold),
            ];
            for (group, label, is_open) in groups.into_iter().filter(|(group, ..)| !group.is_empty()) {
                if !label.is_empty() {
                    ui.toggle_value(is_open, format!("{label}: {}", group.len()));
                }
                for (offer, fault) in group.into_iter().filter(|_| *is_open) {
                    let response = show_offer(
                        ui,
                        &offer,
                        (fault, supply(&offer)),
                        &self.draft.sheet.vehicle,
                        part_picker.slot,
                    );
                    if response.clicked() {
                        chosen = Some(offer.design);
                    } else if response.hovered() {
                        hovered = Some(offer.design);
                    }
                }
            }
        });
        self.part_picker.take_if(|_| line.inner || chosen.is_some());
        if let Some(design) = chosen {
            self.draft.design = design;
        }
        hovered
    }
}

fn show_offer(
    ui: &mut Ui,
    offer: &Offer,
    (fault, supply): (Option<String>, Option<Supply>),
    now: &Vehicle,
    slot: Slot,
) -> egui::Response {
    let (after, width) = (offer.design.work_out(), ui.available_width() - 12.0);
    let weapon = match slot {
        Slot::Weapon(..) => after.weapons.last(),
        Slot::Munition(index) => after.weapons.get(index),
        _ => None,
    };
    let figures = weapon.map(|weapon| weapon.figures()).into_iter().chain(effects(now, &after));
    let supply = match supply {
        Some(Supply::Shelf(spare)) => {
            format!("On your shelf{}", spare.won_from.map(|it| format!(", from {it}")).unwrap_or_default())
        }
        Some(Supply::Elsewhere(piece)) => crate::files::sentence(piece.whereabouts()),
        None => String::new(),
    };
    let lines = [
        (supply, crate::app::flourish::GOLD),
        (offer.about.to_owned(), theme::QUIET),
        (figures.collect::<Vec<_>>().join(" · "), theme::ACCENT),
        (fault.unwrap_or_default(), theme::danger()),
    ];
    let lay_out =
        |(text, color): (String, Color32)| ui.painter().layout(text, plain(12.0), color, width - 20.0);
    let galleys: Vec<_> = lines.into_iter().filter(|(text, _)| !text.is_empty()).map(lay_out).collect();
    let height = 32.0 + galleys.iter().map(|galley| galley.size().y + 1.0).sum::<f32>();
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    let (painter, inner): (_, Rect) = (ui.painter(), rect.shrink2(vec2(10.0, 6.0)));
    painter.rect_filled(rect, 6, if response.hovered() { theme::EDGE } else { theme::WELL });
    painter.text(inner.min, Align2::LEFT_TOP, &offer.name, bold(13.5), theme::TEXT);
    painter.text(
        inner.right_top() + vec2(0.0, 2.0),
        Align2::RIGHT_TOP,
        price(now, &after),
        plain(11.5),
        theme::TEXT,
    );
    let mut at = inner.min + vec2(0.0, 20.0);
    for galley in galleys {
        let next = at + vec2(0.0, galley.size().y + 1.0);
        painter.galley(std::mem::replace(&mut at, next), galley, theme::TEXT);
    }
    response
}

/// Each change that is not zero, with its sign.
fn changes<const N: usize>(figures: [(f32, &str, &str); N]) -> Vec<String> {
    let changed = figures.into_iter().filter(|(change, ..)| *change != 0.0);
    changed
        .map(|(change, before, after)| {
            format!("{}{before}{}{after}", if change > 0.0 { '+' } else { '−' }, change.abs())
        })
        .collect()
}

fn price(now: &Vehicle, after: &Vehicle) -> String {
    let spaces = after.spaces_used as f32 - now.spaces_used as f32;
    changes([
        ((after.cost - now.cost).0 as f32, "$", ""),
        ((after.weight - now.weight).0 as f32, "", " lb"),
        (spaces, "", " sp"),
    ])
    .join("  ")
}

fn effects(now: &Vehicle, after: &Vehicle) -> Vec<String> {
    changes([
        ((after.acceleration - now.acceleration).as_mph(), "", " acceleration"),
        ((after.top_speed - now.top_speed).as_mph(), "", " mph top"),
        ((after.handling_class - now.handling_class).0 as f32, "", " grip"),
        ((after.max_load - now.max_load).0 as f32, "", " lb load"),
        (after.spaces as f32 - now.spaces as f32, "", " room"),
    ])
}
