//! A match's highlights as television would show them: a fixed camera for each shot, the score, captions and cards.

use bevy::math::{Rect as Area, Vec2};
use bevy_egui::egui::{Align2, Color32, Painter, Rect, Stroke, pos2, vec2};

use crate::app::theme::{self, bold, loud};
use crate::app::view::{Lens, Moment, Room, floating_text};
use crate::app::widgets::{backing, cells, fitted, slanted};
use crate::replay::Replay;
use crate::replay::highlights::{Cue, Highlights, Shot};
use crate::replay::narration::{deciding_moment, name, ordinal, series_score, side_name};
use crate::rules::Seconds;
use crate::sim::{Frame, PlayerId, Setup};

/// In points to an inch.
const CLOSEST: f32 = 104.0;
const FARTHEST: f32 = 48.0;
/// In inches: the room around the cars, and how far off a second one is still in the shot.
const ROOM: f32 = 1.3;
const TOGETHER: f32 = 12.0;
/// How much of the match before and after its moment a shot takes in.
const FRAMED: [Seconds; 2] = [Seconds(0.9), Seconds(0.5)];
/// The points that the score and the caption take from the top and the bottom.
const BANDS: f32 = 80.0;
const MOST_ON_THE_BOARD: usize = 3;

/// Where the camera stands: the middle of its view, and its points to an inch. Since it never moves, a GIF stays small.
pub(super) fn view(replay: &Replay, shot: &Shot, screen: Rect) -> (Vec2, f32) {
    let place = |frame: &Frame, player: PlayerId| frame.pose(frame.lead(player).id).at;
    let peak = replay.frames.iter().find(|it| it.end() >= shot.moment).unwrap_or(replay.last());
    let spot = place(peak, shot.subjects[0]);
    let cast: Vec<_> =
        shot.subjects.iter().filter(|&&it| place(peak, it).distance(spot) < TOGETHER).collect();
    let until = if shot.caption.is_empty() { shot.to } else { shot.moment + FRAMED[1] };
    let frames = replay.frames.iter().filter(|it| (shot.moment - FRAMED[0]..=until).contains(&it.end()));
    let points = frames.flat_map(|frame| cast.iter().map(move |&&it| place(frame, it)));
    let area = points.fold(Area::from_corners(spot, spot), |area, it| area.union_point(it)).inflate(ROOM);
    let room = Vec2::new(screen.width(), screen.height() - 2.0 * BANDS);
    let scale = (room / area.size()).min_element().clamp(FARTHEST, CLOSEST);
    let slack = (room / scale / 2.0 - ROOM).max(Vec2::ZERO);
    (area.center().clamp(spot - slack, spot + slack), scale)
}

/// All that goes over the picture of the arena.
pub(super) fn draw(lens: &Lens, moment: Moment, cut: &Highlights, cue: &Cue) {
    let (painter, screen) = (&lens.painter, lens.painter.clip_rect());
    let corner = screen.right_top() + vec2(-26.0, 22.0);
    for (offset, ink) in [(vec2(2.0, 2.0), Color32::BLACK), (vec2(0.0, 0.0), theme::ACCENT)] {
        painter.text(corner + offset, Align2::RIGHT_TOP, "FISHTAIL", loud(26.0), ink);
    }
    if let Some(age) = cue.card {
        return winners_card(painter, moment, age);
    } else if cue.index == 0 {
        return title_card(painter, moment.setup, cue.age);
    }
    floating_text::draw(lens, moment, &mut Room::new(lens, moment));
    let outline = [[-2.0, 0.0], [2.0, 0.0], [0.0, -2.0], [0.0, 2.0]].map(|it| (it.into(), Color32::BLACK));
    for player in moment.setup.player_ids().filter(|&it| !moment.shown().is_out(it)) {
        let at = lens.screen(moment.fighter(player)) - vec2(0.0, 0.62 * lens.scale + 10.0);
        for (offset, ink) in outline.into_iter().chain([(vec2(0.0, 0.0), moment.color(player))]) {
            fitted(
                painter,
                at + offset,
                Align2::CENTER_BOTTOM,
                &name(moment.setup, player),
                bold(21.0),
                ink,
                240.0,
            );
        }
    }
    scoreboard(painter, moment, cue);
    // The words come with the blow, and give nothing away before it.
    let since = (cue.time - cue.shot.moment).0 + 0.1;
    if since > 0.0 && !cue.shot.caption.is_empty() {
        let is_the_last = cue.index + 1 == cut.0.len();
        let color = if is_the_last { theme::caution() } else { moment.color(cue.shot.subjects[0]) };
        caption(painter, &cue.shot.caption, color);
    }
}

fn scoreboard(painter: &Painter, moment: Moment, cue: &Cue) {
    let (setup, shown) = (moment.setup, moment.shown());
    let mut strip = Rect::from_min_size(painter.clip_rect().min + vec2(24.0, 18.0), vec2(96.0, 46.0));
    painter.add(slanted(strip, theme::TEXT, Stroke::NONE));
    let time = moment.playhead.time.min(moment.frame().end());
    painter.text(strip.center(), Align2::CENTER_CENTER, time, loud(27.0), theme::NIGHT);
    let order = shown.running_order(setup);
    // Those who are in the shot come before the leaders.
    let mut listed: Vec<(usize, PlayerId)> = order.into_iter().enumerate().collect();
    listed.sort_by_key(|it| !cue.shot.subjects.contains(&it.1));
    listed.truncate(MOST_ON_THE_BOARD);
    listed.sort();
    for (place, player) in listed {
        strip = Rect::from_min_size(strip.right_top() + vec2(5.0, 0.0), vec2(262.0, 46.0));
        let (inner, color) = (strip.shrink2(vec2(16.0, 5.0)), moment.color(player));
        backing(painter, strip, color);
        fitted(
            painter,
            inner.min - vec2(0.0, 2.0),
            Align2::LEFT_TOP,
            &name(setup, player),
            bold(22.0),
            color,
            170.0,
        );
        let figure = match (setup.laps, setup.target) {
            _ if shown.is_out(player) => "OUT".to_owned(),
            (Some(_), _) => ordinal(place),
            (_, Some(_)) => shown.points_of(setup, player).to_string(),
            _ => String::new(),
        };
        painter.text(inner.right_center(), Align2::RIGHT_CENTER, figure, loud(28.0), theme::TEXT);
        let health =
            shown.car_of(player).filter(|_| !shown.is_out(player)).map(|it| shown.vitality(setup, it).share);
        let bar = Rect::from_min_size(inner.left_bottom() - vec2(0.0, 8.0), vec2(164.0, 8.0));
        cells(painter, bar, health.unwrap_or(0.0), color);
    }
}

fn caption(painter: &Painter, words: &str, color: Color32) {
    let screen = painter.clip_rect();
    let text = painter.layout(words.to_owned(), bold(27.0), theme::TEXT, screen.width() - 160.0);
    let panel = Align2::LEFT_BOTTOM
        .anchor_size(screen.left_bottom() + vec2(28.0, -26.0), text.size() + vec2(52.0, 20.0));
    backing(painter, panel, theme::EDGE);
    painter.add(slanted(panel.with_max_x(panel.left() + 9.0), color, Stroke::NONE));
    painter.galley(panel.min + vec2(28.0, 10.0), text, theme::TEXT);
}

/// A dark band across the screen, which opens as the card comes up.
fn band(painter: &Painter, middle: f32, height: f32, age: Seconds, color: Color32) -> (Rect, Painter) {
    let screen = painter.clip_rect();
    let whole = Rect::from_center_size(pos2(screen.center().x, middle), vec2(screen.width(), height));
    let open = whole.shrink2(vec2(0.0, height / 2.0 * (1.0 - age.0 / 0.2).max(0.0)));
    painter.rect_filled(open.expand2(vec2(0.0, 4.0)), 0, color);
    painter.rect_filled(open, 0, theme::NIGHT);
    (whole, painter.with_clip_rect(open))
}

/// It is up from the first picture, which is the one that a chat program shows.
fn title_card(painter: &Painter, setup: &Setup, age: Seconds) {
    let (rect, painter) =
        band(painter, painter.clip_rect().bottom() - 120.0, 150.0, age + Seconds(1.0), theme::ACCENT);
    let (line, half) = (rect.center() - vec2(0.0, 20.0), rect.width() / 2.0 - 70.0);
    let sides: Vec<PlayerId> = setup.sides().collect();
    let people: Vec<PlayerId> = setup.humans().collect();
    let mut place = setup.arena.name.clone();
    if let [one, other] = *if people.len() == 2 && sides.len() > 2 { &people[..] } else { &sides[..] } {
        painter.text(line, Align2::CENTER_CENTER, "v", loud(40.0), theme::TEXT);
        for (side, offset, anchor) in [(one, -40.0, Align2::RIGHT_CENTER), (other, 40.0, Align2::LEFT_CENTER)]
        {
            let color = theme::player_color(setup, side);
            fitted(
                &painter,
                line + vec2(offset, 0.0),
                anchor,
                &side_name(setup, side),
                loud(62.0),
                color,
                half,
            );
        }
    } else {
        fitted(
            &painter,
            line,
            Align2::CENTER_CENTER,
            &std::mem::take(&mut place),
            loud(62.0),
            theme::TEXT,
            2.0 * half,
        );
    }
    let event = match (&setup.mission, setup.laps, setup.target) {
        (Some(mission), ..) => mission.name.clone(),
        (_, Some(laps), _) => format!("{laps}-lap race"),
        (.., Some(target)) => format!("First to {target}"),
        _ => "Last car running".to_owned(),
    };
    let parts = [place, event, series_score(setup, None).unwrap_or_default()];
    let about: Vec<String> = parts.into_iter().filter(|it| !it.is_empty()).collect();
    fitted(
        &painter,
        line + vec2(0.0, 62.0),
        Align2::CENTER_CENTER,
        &about.join("  ·  "),
        bold(25.0),
        theme::QUIET,
        2.0 * half,
    );
}

fn winners_card(painter: &Painter, moment: Moment, age: Seconds) {
    let (setup, verdict) = (moment.setup, moment.frames.last().and_then(|it| it.verdict));
    let winner = verdict.and_then(|it| it.winner);
    let color = winner.map_or(theme::TEXT, |it| theme::player_color(setup, it));
    let is_the_series = setup.series.is_some() && !setup.series_goes_on(winner);
    let headline = match (verdict, winner) {
        (_, Some(winner)) => {
            format!("{} wins{}", side_name(setup, winner), if is_the_series { " the series" } else { "" })
        }
        (Some(_), None) => "Nobody wins".to_owned(),
        (None, _) => "To be continued".to_owned(),
    };
    let (rect, painter) = band(painter, painter.clip_rect().bottom() - 135.0, 200.0, age, color);
    let room = rect.width() - 80.0;
    fitted(
        &painter,
        rect.center_top() + vec2(0.0, 54.0),
        Align2::CENTER_CENTER,
        &headline,
        loud(68.0),
        color,
        room,
    );
    let how = verdict.map(|_| deciding_moment(setup, moment.frames)).unwrap_or_default();
    let text = painter.layout(how, bold(25.0), theme::TEXT, room);
    painter.galley(rect.center_top() + vec2(-text.size().x / 2.0, 100.0), text, theme::TEXT);
    let score = series_score(setup, winner).unwrap_or_default();
    fitted(
        &painter,
        rect.center_bottom() - vec2(0.0, 10.0),
        Align2::CENTER_BOTTOM,
        &score,
        bold(24.0),
        theme::caution(),
        room,
    );
}
