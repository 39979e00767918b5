//! A fight between four veterans, played behind the title screen. Behind the other menus, it stands still.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::idle::Attention;
use crate::app::state::{Behind, Drawing, Screen, Step};
use crate::app::view::{Camera, Pending, Playhead, Scene};
use crate::app::widgets;
use crate::rules::Seconds;
use crate::runner::{Lineup, Seat, Session};
use crate::sim::DriverKind;

const MENU_WIDTH: f32 = 520.0;
const ARENAS: [&str; 6] = ["bullring", "foundry", "market-square", "pier-nine", "snowed-in", "big-air"];
/// By then the cars have met.
const OPENS_AT: Seconds = Seconds(2.0);

pub(crate) fn plugin(app: &mut App) {
    let in_a_menu = |screen: Res<State<Screen>>| {
        !matches!(screen.get(), Screen::Match | Screen::Watch | Screen::Garage | Screen::Career)
    };
    let is_watched = |attention: Res<Attention>| attention.is_watching_the_title();
    app.init_resource::<Exhibition>()
        .add_systems(Update, play.in_set(Step::Play).run_if(in_state(Screen::Menu).and_then(is_watched)))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Drawing).in_set(Behind).run_if(in_a_menu));
}

#[derive(Resource)]
struct Exhibition {
    session: Session,
    scene: Scene,
    playhead: Playhead,
    camera: Camera,
}

impl Default for Exhibition {
    fn default() -> Self {
        let seed: u64 = rand::random();
        let lineup = Lineup {
            arena: Some(ARENAS[seed as usize % ARENAS.len()].to_owned()),
            seats: (0..4).map(Seat::stock).collect(),
            ..Lineup::mutant_duel(DriverKind::Veteran)
        };
        let mut session =
            Session::new(Arc::new(lineup.setup(seed).expect("the stock cars and arenas are valid")));
        while session.verdict().is_none() && session.replay().last().end() < OPENS_AT {
            session.step(Vec::new());
        }
        Self {
            scene: Scene::new(session.replay()),
            session,
            playhead: Playhead::at(OPENS_AT),
            camera: Camera::default(),
        }
    }
}

fn play(mut exhibition: ResMut<Exhibition>, time: Res<Time>) {
    let Exhibition { session, scene, playhead, .. } = &mut *exhibition;
    playhead.run(time.delta_secs(), &session.replay().frames);
    while session.verdict().is_none() && playhead.time > session.replay().last().end() {
        session.step(Vec::new());
        scene.catch_up(&session.replay().frames);
    }
    if playhead.has_run_out(&session.replay().frames) {
        *exhibition = Exhibition::default();
    }
}

fn draw(mut contexts: EguiContexts, mut exhibition: ResMut<Exhibition>, time: Res<Time>) -> Result {
    let ui = widgets::backdrop(contexts.ctx_mut()?);
    let Exhibition { session, scene, playhead, camera } = &mut *exhibition;
    let (replay, window) = (session.replay(), ui.max_rect().shrink(30.0).with_min_x(MENU_WIDTH + 30.0));
    camera.follow_fight(scene.at(replay, playhead), None, window, time.delta_secs());
    let lens = camera.lens(ui.painter(), window);
    scene.show(&lens, scene.at(replay, playhead), &Pending::default());
    Ok(())
}
