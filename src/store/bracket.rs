//! A knockout bracket: who meets whom, from the names and the winners so far.

use serde::{Deserialize, Serialize};

use super::rivals::is_the_same;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bracket {
    /// As drawn. The first get any byes.
    pub names: Vec<String>,
    /// Of the ties that have been played, in order.
    pub winners: Vec<String>,
    /// Whether the next pair have been called to play. Until then, a duel between them is a friendly.
    pub is_called: bool,
}

/// One meeting. A side is `None` until it is known, and the second stays so in a bye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tie<'a> {
    pub sides: [Option<&'a str>; 2],
    pub winner: Option<&'a str>,
    pub is_a_bye: bool,
}

impl Bracket {
    pub(crate) const SIZES: std::ops::RangeInclusive<usize> = 3..=8;

    /// From the first round to the final.
    pub(crate) fn rounds(&self) -> Vec<Vec<Tie<'_>>> {
        let places = self.names.len().next_power_of_two().max(2);
        let name = |place: usize| self.names.get(place).map(String::as_str);
        // The byes are kept apart.
        let order: &[usize] = if places == 8 { &[0, 3, 1, 2] } else { &[0, 1][..places / 2] };
        let mut sides: Vec<Option<&str>> =
            order.iter().flat_map(|&it| [name(it), name(places - 1 - it)]).collect();
        let (mut winners, mut rounds) = (self.winners.iter(), Vec::<Vec<Tie>>::new());
        while sides.len() > 1 {
            let mut round = Vec::new();
            for &sides in sides.as_chunks::<2>().0 {
                let is_a_bye = rounds.is_empty() && sides[1].is_none();
                let mut played = || {
                    let winner = winners.next()?;
                    sides.into_iter().flatten().find(|it| is_the_same(it, winner))
                };
                round.push(Tie { sides, winner: if is_a_bye { sides[0] } else { played() }, is_a_bye });
            }
            sides = round.iter().map(|it| it.winner).collect();
            rounds.push(round);
        }
        rounds
    }

    pub(crate) fn next_pair(&self) -> Option<[&str; 2]> {
        let tie = self.rounds().into_iter().flatten().find(|it| it.winner.is_none())?;
        Some([tie.sides[0]?, tie.sides[1]?])
    }

    pub(crate) fn champion(&self) -> Option<&str> {
        self.rounds().last()?[0].winner
    }

    /// Whether these, in either order, are the pair that has been called.
    pub(crate) fn awaits(&self, names: &[String]) -> bool {
        let is_there = |wanted: &&str| names.iter().any(|it| is_the_same(it, wanted));
        self.is_called && names.len() == 2 && self.next_pair().is_some_and(|pair| pair.iter().all(is_there))
    }

    /// The error is the cause.
    pub(super) fn check(&self) -> Result<(), String> {
        let (least, most) = Self::SIZES.into_inner();
        let twice = (1..self.names.len())
            .find(|&it| self.names[..it].iter().any(|other| is_the_same(other, &self.names[it])));
        if !Self::SIZES.contains(&self.names.len()) {
            return Err(format!("a bracket has from {least} to {most} names"));
        } else if let Some(place) = twice {
            return Err(format!("`{}` is in the bracket twice", self.names[place]));
        }
        let mut so_far = Self { names: self.names.clone(), ..Bracket::default() };
        for winner in &self.winners {
            if !so_far.next_pair().is_some_and(|pair| pair.iter().any(|it| is_the_same(it, winner))) {
                return Err(format!("`{winner}` is among the bracket's winners out of turn"));
            }
            so_far.winners.push(winner.clone());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_takes_one_tie_fewer_than_it_has_names_and_nobody_plays_on_after_losing() {
        for size in Bracket::SIZES {
            let mut bracket =
                Bracket { names: (0..size).map(|it| format!("P{it}")).collect(), ..Bracket::default() };
            let mut losers = Vec::new();
            while let Some(pair) = bracket.next_pair().map(|it| it.map(str::to_owned)) {
                assert!(bracket.champion().is_none() && pair.iter().all(|it| !losers.contains(it)));
                let won = losers.len() % 2;
                bracket.winners.push(pair[won].to_lowercase());
                losers.push(pair[1 - won].clone());
            }
            assert_eq!((losers.len(), bracket.check()), (size - 1, Ok(())));
            assert!(!losers.iter().any(|it| it == bracket.champion().unwrap()));
        }
    }

    #[test]
    fn a_bracket_that_does_not_add_up_is_refused() {
        let check = |names: &str, winners: &str| {
            let [names, winners] =
                [names, winners].map(|it| it.split_whitespace().map(str::to_owned).collect());
            Bracket { names, winners, is_called: false }.check().unwrap_err()
        };
        assert!(check("Ann Bo", "").contains("from 3 to 8"));
        assert!(check("Ann Bo ann", "").contains("`ann` is in the bracket twice"));
        assert!(check("Ann Bo Cy", "Ann").contains("`Ann`"));
    }
}
