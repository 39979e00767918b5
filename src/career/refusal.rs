//! Why a step cannot be taken.

use super::Piece;
use crate::rules::Dollars;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("Not now")]
    NotNow,
    #[error("It is not there")]
    Gone,
    #[error("You are {0} short")]
    Short(Dollars),
    #[error("You are in no state to drive")]
    InHospital,
    #[error("Everyone drives a lent car in this event")]
    CarsAreLent,
    #[error("A grudge match is for a car of your own")]
    NothingAtStake,
    #[error("The division, less your powers and gear, allows a car of {0}")]
    OverBudget(Dollars),
    #[error("The league allows no trucks or passengers, and a crew of two at most")]
    TooBig,
    #[error("It needs its engine and its tires mended first")]
    DoesNotRun,
    #[error("Only a car that is legal under the cornell rules can be built")]
    Illegal,
    #[error("{}", .0.trim_end_matches('.'))]
    Misfit(String),
    #[error("It would be {0} over your budget")]
    TooDear(Dollars),
    #[error("It is too heavy for your car")]
    TooHeavy,
    #[error("Your car has no place for it")]
    NoPlace,
    #[error("You have no car to put it on")]
    NoCar,
    #[error("Your stable is full")]
    StableFull,
    #[error("{} is {}", .0.title(), .0.whereabouts())]
    NotSold(Piece),
    #[error("It is being rebuilt until week {0}")]
    InTheShop(u32),
    #[error("You have taken all that you had time for")]
    NoTime,
    #[error("You have begun to strip it")]
    Stripped,
    #[error("The champion will not meet you: you are {0} short on points")]
    Unqualified(u32),
    #[error("That is in another week")]
    AnotherWeek,
    #[error("No road leads there from here")]
    NoRoad,
    #[error("On the road, you have only your own car")]
    OwnCarOnly,
    #[error("Once a week is all that a body can take")]
    OnceAWeek,
    #[error("Tunnels can only be built into a new car")]
    NewCarsOnly,
    #[error("You have too little endurance left to give up")]
    TooLittleEndurance,
    #[error("You have too few points")]
    TooFewPoints,
    #[error("Drawbacks can bring in 4 points at most")]
    TooManyDrawbacks,
    #[error("That is as far as it goes")]
    AtTheCap,
    #[error("You have it already")]
    Already,
    #[error("You have no pick left; every 5 points in Mutant is one")]
    NoPick,
    #[error("It takes Mutant +{0}")]
    Gated(i32),
    #[error("You cannot carry or wear that as well")]
    Overloaded,
    #[error("A driver needs a name")]
    Nameless,
}
