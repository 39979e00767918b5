//! Game night: a knockout bracket for three to eight people, and everyone's record against everyone.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use rand::seq::SliceRandom;

use super::set_up::LONGEST_NAME;
use crate::app::flourish::{GOLD, confetti, cup};
use crate::app::keys::Keys;
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::state::{Behind, Drawing, Origin, Screen};
use crate::app::theme::{self, bold};
use crate::app::widgets::{button, dialog, fitted, main_button, tile};
use crate::store::{Bracket, Rivals, Tie, is_a_given_name, is_the_same};

const TREE: egui::Vec2 = vec2(660.0, 340.0);
const TIE: egui::Vec2 = vec2(146.0, 62.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Drawing).after(Behind).run_if(in_state(Screen::GameNight)),
    );
}

/// The names for a new bracket, while they are being typed.
type Entrants = Option<Vec<String>>;

fn draw(
    mut contexts: EguiContexts,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut entrants: Local<Entrants>,
    mut commands: Commands,
) -> Result {
    dialog(contexts.ctx_mut()?, "game night", 1100.0, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(TREE.x);
                ui.set_min_height(TREE.y + 100.0);
                match player.rivals.bracket.clone().filter(|_| entrants.is_none()) {
                    Some(bracket) => show_bracket(ui, &bracket, &player.rivals, &mut entrants, &mut commands),
                    None => take_entries(ui, &mut player, &mut entrants),
                }
            });
            ui.add_space(24.0);
            ui.vertical(|ui| show_records(ui, &player.rivals));
        });
        if button(ui, "Back", vec2(132.0, 38.0)).clicked() || keys.leave_the_screen() {
            *entrants = None;
            commands.set_state(Screen::Menu);
        }
    });
    Ok(())
}

fn color_of(rivals: &Rivals, name: &str) -> Color32 {
    rivals.get(name).and_then(|it| it.color).map_or(theme::TEXT, theme::paint)
}

fn take_entries(ui: &mut Ui, player: &mut Player, entrants: &mut Entrants) {
    let (least, most) = Bracket::SIZES.into_inner();
    let typed = entrants.get_or_insert_with(|| player.rivals.players.keys().take(most).cloned().collect());
    typed.resize(most, String::new());
    ui.heading("A knockout bracket");
    ui.weak(format!(
        "From {least} to {most} people, two at a time, until one is left. The draw is at random."
    ));
    for (row, pair) in typed.chunks_mut(2).enumerate() {
        ui.horizontal(|ui| {
            for (column, name) in pair.iter_mut().enumerate() {
                let field =
                    egui::TextEdit::singleline(name).hint_text(format!("Name {}", 2 * row + column + 1));
                ui.add(field.char_limit(LONGEST_NAME).margin(10).desired_width(280.0).font(bold(16.0)));
            }
        });
    }
    let mut names: Vec<String> =
        typed.iter().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect();
    let twice = (1..names.len()).find(|&it| names[..it].iter().any(|other| is_the_same(other, &names[it])));
    let trouble = match (twice, names.iter().find(|it| !is_a_given_name(it))) {
        (Some(index), _) => Some(format!("{} is there twice.", names[index])),
        (_, Some(name)) => Some(format!("{name} needs a name of their own.")),
        _ => (names.len() < least).then(|| format!("It takes {least} names or more.")),
    };
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        if ui
            .add_enabled_ui(trouble.is_none(), |ui| main_button(ui, "Make the draw", vec2(200.0, 42.0)))
            .inner
            .clicked()
        {
            names.shuffle(&mut rand::rng());
            player.change_rivals(|rivals| {
                rivals.bracket = Some(Bracket { names: names.clone(), ..Bracket::default() })
            });
            *entrants = None;
        } else if player.rivals.bracket.is_some()
            && button(ui, "Keep the old one", vec2(160.0, 42.0)).clicked()
        {
            *entrants = None;
        }
        ui.weak(trouble.unwrap_or_default());
    });
}

fn show_bracket(
    ui: &mut Ui,
    bracket: &Bracket,
    rivals: &Rivals,
    entrants: &mut Entrants,
    commands: &mut Commands,
) {
    ui.heading(bracket.champion().map_or("The bracket".to_owned(), |it| format!("{it} is champion")));
    let ((room, _), rounds, next) =
        (ui.allocate_exact_size(TREE, Sense::hover()), bracket.rounds(), bracket.next_pair());
    let pitch = room.width() / (rounds.len() + 1) as f32;
    let middle = |round: usize, tie: usize| {
        let ties = rounds.get(round).map_or(1, Vec::len) as f32;
        pos2(
            room.left() + pitch * round as f32 + TIE.x / 2.0,
            room.top() + room.height() * (tie as f32 + 0.5) / ties,
        )
    };
    for (round, (number, tie)) in
        rounds.iter().enumerate().flat_map(|(round, it)| it.iter().enumerate().map(move |it| (round, it)))
    {
        let [from, to] = [
            middle(round, number) + vec2(TIE.x / 2.0, 0.0),
            middle(round + 1, number / 2) - vec2(TIE.x / 2.0, 0.0),
        ];
        let (bend, ink) =
            (f32::midpoint(from.x, to.x), tie.winner.map_or(theme::EDGE, |it| color_of(rivals, it)));
        ui.painter().line(vec![from, pos2(bend, from.y), pos2(bend, to.y), to], Stroke::new(2.0, ink));
        draw_tie(
            ui,
            middle(round, number),
            tie,
            tie.winner.is_none() && next.map(|it| it.map(Some)) == Some(tie.sides),
            rivals,
        );
    }
    let prize = middle(rounds.len(), 0);
    cup(ui.painter(), prize - vec2(0.0, 14.0), 84.0);
    if let Some(champion) = bracket.champion() {
        fitted(
            ui.painter(),
            prize + vec2(0.0, 36.0),
            Align2::CENTER_TOP,
            champion,
            theme::loud(24.0),
            GOLD,
            pitch,
        );
        confetti(
            ui.ctx(),
            egui::Id::new((&bracket.names, &bracket.winners)).value(),
            color_of(rivals, champion),
        );
    }
    ui.horizontal(|ui| {
        if let Some([one, other]) = next
            && main_button(ui, &format!("Play: {one} v {other}"), vec2(340.0, 42.0)).clicked()
        {
            commands.insert_resource(Origin(Screen::GameNight));
            commands.queue(|world: &mut World| {
                world.resource_mut::<Player>().change_rivals(Rivals::call_the_next_tie)
            });
            commands.queue(Route::SetUpTie([one, other].map(str::to_owned)));
        }
        if button(ui, "New bracket", vec2(160.0, 42.0)).clicked() {
            *entrants = Some(bracket.names.clone());
        }
    });
}

fn draw_tie(ui: &Ui, middle: Pos2, tie: &Tie, is_next: bool, rivals: &Rivals) {
    let card = Rect::from_center_size(middle, TIE);
    tile(ui.painter(), card, is_next, false);
    for (side, down) in tie.sides.into_iter().zip([-13.0, 13.0]) {
        let (words, ink) = match side {
            Some(name) if tie.winner.is_some_and(|it| it != name) => (name, theme::QUIET.gamma_multiply(0.6)),
            Some(name) => (name, color_of(rivals, name)),
            None => (if tie.is_a_bye { "a bye" } else { "…" }, theme::QUIET),
        };
        fitted(
            ui.painter(),
            card.left_center() + vec2(12.0, down),
            Align2::LEFT_CENTER,
            words,
            bold(16.0),
            ink,
            TIE.x - 20.0,
        );
    }
}

fn show_records(ui: &mut Ui, rivals: &Rivals) {
    ui.heading("Head to head");
    let names: Vec<&str> = rivals.players.keys().map(String::as_str).collect();
    let pairs = names
        .iter()
        .enumerate()
        .flat_map(|(index, &one)| names[index + 1..].iter().map(move |&other| [one, other]));
    let mut records: Vec<_> =
        pairs.map(|pair| (pair, rivals.head_to_head(pair))).filter(|it| it.1 != [0, 0]).collect();
    records.sort_by_key(|it| std::cmp::Reverse(it.1[0].saturating_add(it.1[1])));
    if records.is_empty() {
        ui.weak(
            "Give your names when you set up a hot-seat match, and every result between you is kept here.",
        );
    }
    egui::ScrollArea::vertical().max_height(TREE.y + 50.0).show(ui, |ui| {
        for (mut pair, mut wins) in records {
            if wins[1] > wins[0] {
                (pair, wins) = ([pair[1], pair[0]], [wins[1], wins[0]]);
            }
            let (row, _) = ui.allocate_exact_size(vec2(380.0, 38.0), Sense::hover());
            ui.painter().hline(row.x_range(), row.bottom(), egui::Stroke::new(1.0, theme::EDGE));
            let score = format!("{} – {}", wins[0], wins[1]);
            ui.painter().text(row.center(), Align2::CENTER_CENTER, score, theme::loud(20.0), theme::TEXT);
            for (name, at, anchor) in
                [(pair[0], -54.0, Align2::RIGHT_CENTER), (pair[1], 54.0, Align2::LEFT_CENTER)]
            {
                fitted(
                    ui.painter(),
                    row.center() + vec2(at, 0.0),
                    anchor,
                    name,
                    bold(16.0),
                    color_of(rivals, name),
                    128.0,
                );
            }
        }
        for (name, regular) in &rivals.players {
            for (prize, won) in [("Series", regular.series_won), ("Brackets", regular.brackets_won)] {
                if won > 0 {
                    ui.label(RichText::new(format!("{prize} won by {name}: {won}")).color(GOLD));
                }
            }
        }
    });
}
