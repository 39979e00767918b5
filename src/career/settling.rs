//! What a finished match means for the career.

use super::booking::HERO;
use super::fame::Deeds;
use super::rivals::Deed;
use super::{Atlas, Booking, Career, Hour, Kind, League, Occasion, Offer, Ride, Spare, Tone};
use crate::character::{Gift, Skill};
use crate::replay::{Kill, Replay};
use crate::rules::{Dollars, Points};
use crate::sim::{Event, Knockout, PersonFrame, PlayerId};

/// In percent of the purse: the winning side's, and the next one's.
const SHARES: [i32; 2] = [85, 15];
/// In percent, what the driver of a league car keeps.
const LENT_SHARE: i32 = 50;
/// In percent, of prestige.
const FAME_CARRIED_UP: i32 = 25;
const FOR_A_LOST_TITLE: u32 = 3;
const UNTIL_THE_ENCORE: Hour = Hour(3);

impl Career {
    /// What first or second place would bring in.
    pub(crate) fn prize(&self, offer: &Offer, ride: Ride, place: usize) -> Dollars {
        let share = match offer.kind {
            Kind::Mission | Kind::Final => [100, 0],
            Kind::Teams => SHARES.map(|share| share / 2),
            _ => SHARES,
        };
        let kept = if ride == Ride::Lent && !offer.has_its_own_cars() { LENT_SHARE } else { 100 };
        let left = if offer.is_amateur_night() { 100 } else { offer.division().share };
        offer
            .purse
            .percent(share.get(place).copied().unwrap_or(0))
            .percent(100 + self.prize_bonus())
            .percent(left)
            .percent(kept)
    }

    /// Does nothing, and says so, unless this is the booked match played to its end.
    pub(crate) fn settle(&mut self, replay: &Replay) -> bool {
        let Some(booking) =
            self.booking.take_if(|it| it.is_played_in(replay) && replay.last().verdict.is_some())
        else {
            return false;
        };
        let (kills, offer) = (replay.kills(), &booking.offer);
        let (deeds, places) = (self.deeds(replay, &kills), places(replay, &kills));
        let place = places.iter().position(|&it| replay.setup.are_allies(it, HERO)).unwrap_or(0);
        let place = place.max(usize::from(!deeds.won));
        // Whoever gives up forfeits their share.
        if !deeds.quit {
            self.collect(&booking, place);
        }
        if offer.kind == Kind::RoadFight && !deeds.won {
            let taken = self.charge(self.cash.percent(50));
            self.tell(Tone::Bad, format!("They go through your pockets, and take {taken}."));
        }
        self.face_the_sponsor(offer, &replay.frames);
        self.tow_home(&booking, replay, deeds.won);
        self.hero.record[usize::from(!deeds.won)] += 1;
        let earlier = self.story.len();
        self.recover_from(replay, matches!(offer.kind, Kind::Mission | Kind::RoadFight));
        self.update_rivals(offer, replay, &places, &kills);
        self.print_the_match(offer, replay, deeds, place, &kills);
        // The story tells of the match before what came of it.
        let from = earlier.min(self.story.len() - 1);
        self.story[from..].rotate_right(1);
        self.offers.retain(|it| offer.kind == Kind::RoadFight && it != offer);
        if self.hero.fate.is_none() {
            self.count_uses(replay);
            self.reward(deeds, replay);
            self.gather_the_wrecks(offer, replay, deeds.won, &kills);
        }
        if self.awaits_a_car && self.hero.fate.is_none() {
            self.hand_over_the_junker();
        }
        if offer.kind == Kind::Final {
            self.decide_the_title(deeds.won);
        }
        self.offer_an_encore(offer, &kills);
        self.let_the_nemesis_follow();
        true
    }

    /// Money, points and any prize for a place, counted from 0.
    fn collect(&mut self, Booking { offer, ride }: &Booking, place: usize) {
        if let points @ 1.. = self.points_for(offer, place) {
            self.season.points += points;
            let (so_far, needed) = (self.season.points, self.division().points);
            self.tell(Tone::Good, format!("League points +{points}: you have {so_far} of {needed}."));
        }
        self.wins += u32::from(place == 0 && self.counts(offer));
        if let prize @ Dollars(1..) = self.prize(offer, *ride, place) {
            self.cash += prize;
            self.tell(Tone::Good, format!("You are paid {prize}."));
        }
        if let Some(piece) = offer.prize.filter(|_| place == 0) {
            let loser = offer.entrants.last().map_or(self.town.clone(), |it| it.character.name.clone());
            self.tell(Tone::Good, format!("The prize is yours: {}.", piece.in_words()));
            self.shelve(Spare::won(piece, &loser));
        }
    }

    fn deeds(&self, replay: &Replay, kills: &[Kill]) -> Deeds {
        let (made, suffered) =
            (|| kills.iter().filter(|it| it.by == Some(HERO)), kills.iter().find(|it| it.victim == HERO));
        let health = replay.last().person(HERO.driver()).health;
        let quit = suffered.is_some_and(|it| matches!(it.cause, Knockout::Conceded | Knockout::Abandoned));
        Deeds {
            is_mission: replay.setup.mission.is_some(),
            won: replay
                .last()
                .verdict
                .and_then(|it| it.winner)
                .is_some_and(|it| replay.setup.are_allies(it, HERO))
                && replay.last().standing.failure.is_none()
                && !quit,
            drove: replay
                .frames
                .iter()
                .any(|frame| frame.car_of(HERO).is_some_and(|car| !frame.car(car).path.is_empty())),
            shot: replay
                .frames
                .iter()
                .flat_map(|frame| frame.events_of(HERO))
                .any(|it| it.weapon().is_some()),
            kills: made().count() as u32,
            kills_on_foot: made().filter(|it| it.on_foot).count() as u32,
            was_killed: suffered.is_some(),
            was_hurt: health < PersonFrame::FULL_HEALTH - self.hero.ailing.wounds.max(Points::ZERO),
            quit,
        }
    }

    fn reward(&mut self, deeds: Deeds, replay: &Replay) {
        let headline = deeds.won && self.roll_if_trained(Skill::Journalism).is_some();
        let prestige = deeds.prestige(self.hero.kills) + i32::from(headline);
        (self.hero.prestige, self.hero.kills) =
            (self.hero.prestige + prestige, self.hero.kills + deeds.kills);
        let wheel = Skill::at_the_wheel_of(replay.setup.entry(HERO).vehicle.build.class);
        let (general, mutant) = (deeds.general_points(), replay.mutant_points(HERO).unwrap_or(0));
        let earmarked = deeds.earmarked_points(wheel);
        let named = earmarked.iter().map(|(skill, points)| (format!("in {skill}"), *points));
        let all: Vec<_> = named
            .chain([("in Mutant".to_owned(), mutant), ("to spend freely".to_owned(), general)])
            .filter(|it| it.1 > 0)
            .collect();
        let list: Vec<String> = all.iter().map(|(name, points)| format!("{points} {name}")).collect();
        let points = if list.is_empty() { "none".to_owned() } else { list.join(", ") };
        self.tell(Tone::Plain, format!("Prestige {prestige:+}. Skill points: {points}."));
        earmarked
            .into_iter()
            .for_each(|(skill, points)| *self.hero.earmarked.entry(skill).or_default() += points);
        (self.hero.points, self.hero.mutant_points) =
            (self.hero.points + general, self.hero.mutant_points + mutant);
        self.gain_experience(all.iter().map(|it| it.1).sum());
    }

    /// One that is always at work counts as used once a match (MUT-29).
    fn count_uses(&mut self, replay: &Replay) {
        let character = &self.hero.character;
        for (gift, mutation) in (0..).map(Gift::Mutation).zip(&character.mutations) {
            let events = replay.frames.iter().flat_map(|frame| frame.events_of(HERO));
            let uses = events.filter(|event| match event {
                Event::Reacted { name, .. } => *name == mutation.title(),
                Event::Attempted { power, total, highest, .. } => {
                    character.gift_of(*power) == gift && total <= highest
                }
                _ => false,
            });
            *self.hero.uses.entry(mutation.name.clone()).or_default() +=
                uses.count() as u32 + u32::from(mutation.is_passive());
        }
    }

    fn update_rivals(&mut self, offer: &Offer, replay: &Replay, places: &[PlayerId], kills: &[Kill]) {
        let (setup, place) =
            (&replay.setup, |car| places.iter().position(|&it| replay.setup.are_allies(it, car)));
        let has_wrecked = |by, victim| kills.iter().any(|it| (it.victim, it.by) == (victim, Some(by)));
        for (car, entrant) in setup.player_ids().skip(1).zip(&offer.entrants) {
            let (name, winner) = (&entrant.character.name, replay.last().verdict.and_then(|it| it.winner));
            let has_won = winner.is_some_and(|it| setup.are_allies(it, car));
            let rank = if has_won { 0 } else { place(car).unwrap_or(usize::MAX).max(1) };
            self.score(name, has_won, self.points_for_anyone(offer, rank));
            let Some(rival) = self.standing_mut(name).filter(|_| !setup.are_allies(car, HERO)) else {
                continue;
            };
            let is_ahead = place(car) < place(HERO);
            rival.against_you[usize::from(!is_ahead)] += 1;
            rival.has_grudge =
                !is_ahead && offer.kind != Kind::Grudge && (rival.has_grudge || has_wrecked(HERO, car));
            let deed = match is_ahead {
                _ if has_wrecked(car, HERO) => Deed::WreckedYou,
                _ if has_wrecked(HERO, car) => Deed::Wrecked,
                true => Deed::BeatYou,
                false => Deed::Beaten,
            };
            self.remember(name, deed);
        }
    }

    fn decide_the_title(&mut self, won: bool) {
        let (champion, divisions) = (&League::get().champion(self.division).name, &League::get().divisions);
        if won && self.division + 1 == divisions.len() {
            self.is_champion = true;
            self.salvage = None;
            self.stage(Occasion::Title, Some(champion));
        } else if won {
            (self.division, self.wins) = (self.division + 1, 0);
            self.hero.prestige = self.hero.prestige.min(self.hero.prestige * FAME_CARRIED_UP / 100);
            self.stage_with(Occasion::Promotion, Some(champion), [&self.division().budget.to_string(), ""]);
            self.open_a_season(self.now.week() + 1, 0);
        } else if self.now.week() >= self.season.deadline() && self.hero.fate.is_none() {
            self.lose_the_season();
        } else {
            (self.season.points, self.wins) = (self.season.points.saturating_sub(FOR_A_LOST_TITLE), 0);
            self.tell(Tone::Bad, format!("The loss costs you {FOR_A_LOST_TITLE} league points."));
        }
    }

    /// A rival whom the player has just wrecked may want it out the same night.
    fn offer_an_encore(&mut self, after: &Offer, kills: &[Kill]) {
        let wrecked = kills
            .iter()
            .filter(|it| it.by == Some(HERO))
            .find_map(|it| after.entrants.get(it.victim.index().checked_sub(1)?));
        let rival = wrecked.and_then(|entrant| League::rival(&entrant.character.name));
        let is_free = !after.has_its_own_cars()
            && !matches!(after.kind, Kind::Grudge | Kind::Final | Kind::RoadFight)
            && !self.stable.is_empty()
            && self.hero.fitness().is_ok();
        if let Some(rival) = rival.filter(|_| is_free && self.dice.shows_up_to(2)) {
            self.pass_time(self.now + UNTIL_THE_ENCORE);
            let (venue, seed) = (
                if after.kind == Kind::Race { &Atlas::get().roads[0] } else { &after.venue },
                self.draw_seed(),
            );
            self.offers = vec![self.offer(Kind::Grudge, venue, &[rival], seed)];
            self.tell(
                Tone::Plain,
                format!(
                    "{} has a spare car, and wants you again tonight. The winner keeps both.",
                    rival.name
                ),
            );
        }
    }
}

/// One player of each side, the winner's first. Of the rest, whoever lasted longer, scored more or dealt more is ahead.
fn places(replay: &Replay, kills: &[Kill]) -> Vec<PlayerId> {
    let (setup, last) = (&replay.setup, replay.last());
    let mut all: Vec<PlayerId> = setup.sides().collect();
    if setup.laps.is_some() {
        return last.running_order(setup);
    }
    all.sort_by_key(|&car| {
        let has_won = last.verdict.and_then(|it| it.winner).is_some_and(|it| setup.are_allies(it, car));
        let lasted = kills.iter().position(|it| it.victim == car).unwrap_or(usize::MAX);
        std::cmp::Reverse((has_won, lasted, last.points_of(setup, car), last.record(car).dealt))
    });
    all
}
