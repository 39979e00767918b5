//! The design that is being worked on, and its history.

use crate::files::{FileError, Source, in_words};
use crate::garage::{Design, Sheet};
use crate::rules::{Dollars, RuleSet};
use crate::store::{Home, OwnFile};

/// For a car that is still to be armed.
const USUAL_BUDGET: Dollars = Dollars(20_000);

pub(super) struct Draft {
    /// The panels change this freely; [`Self::settle`] then takes note.
    pub design: Design,
    pub sheet: Sheet,
    pub budget: Option<Dollars>,
    /// The player's file that it came from or was saved to.
    pub file: Option<OwnFile>,
    /// As it was opened or last saved; `None` for a draft that was recovered, or came from a friend.
    clean: Option<Design>,
    /// The design as of the last finished edit.
    settled: Design,
    past: Vec<Design>,
    future: Vec<Design>,
}

impl Draft {
    pub(super) fn new(mut design: Design, file: Option<OwnFile>) -> Self {
        if file.is_none() {
            design.meant_for = vec![design.rules];
        }
        let sheet = Sheet::of(&design);
        Self {
            budget: sheet
                .vehicle
                .division()
                .map(|budget| if design.weapons.is_empty() { budget.max(USUAL_BUDGET) } else { budget }),
            sheet,
            file,
            clean: Some(design.clone()),
            settled: design.clone(),
            design,
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    pub(super) fn recovered((design, file): (Design, Option<OwnFile>)) -> Self {
        Self { clean: None, ..Self::new(design, file) }
    }

    /// A drag or a word that `is_under_way` becomes one step of undo when it ends.
    pub(super) fn settle(&mut self, is_under_way: bool) {
        // A design file holds one line of each, and a paste can bring in tabs.
        [&mut self.design.name, &mut self.design.about]
            .into_iter()
            .for_each(|text| text.retain(|letter| !letter.is_control()));
        self.sheet = Sheet::of(&self.design);
        if !is_under_way && self.design.to_text() != self.settled.to_text() {
            self.past.push(std::mem::replace(&mut self.settled, self.design.clone()));
            self.future.clear();
        }
    }

    /// Whether there is anything to undo, and to redo.
    pub(super) fn history(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }

    pub(super) fn step(&mut self, back: bool) {
        self.settle(false);
        let (from, to) =
            if back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        if let Some(design) = from.pop() {
            to.push(std::mem::replace(&mut self.settled, design.clone()));
            self.design = design;
        }
    }

    pub(super) fn has_changes(&self) -> bool {
        self.clean.as_ref().map(Design::to_text) != Some(self.design.to_text())
    }

    /// Whatever has been changed in its file meanwhile is taken in first.
    pub(super) fn save(&mut self, home: &Home) -> Result<(), FileError> {
        let on_disk = self.file.as_ref().and_then(|file| Design::read_as_meant(&file.read().ok()?).ok());
        if let Some(merged) =
            self.clean.as_ref().zip(on_disk).and_then(|(base, theirs)| self.design.merged(base, &theirs))
        {
            self.design = merged;
        }
        self.file = Some(home.save_design(&self.design, self.file.as_ref())?);
        self.clean = Some(self.design.clone());
        Ok(())
    }

    /// Fails, and changes nothing, if those rules lack one of its parts.
    pub(super) fn change_rules(&mut self, rules: RuleSet) -> Result<(), String> {
        let design = Design::read(&Source::new("draft", &self.design.to_text()), rules);
        let design = design.map_err(|error| {
            let part = error.cause.split('`').nth(1).map_or("one of its parts".to_owned(), in_words);
            format!("The {rules} rules have no {part}. Take it off first.")
        })?;
        self.design = Design { meant_for: vec![rules], ..design };
        Ok(())
    }

    /// Those of the validator, and then the budget's.
    pub(super) fn problems(&self) -> Vec<String> {
        let cost = self.sheet.vehicle.cost;
        let over = self.budget.filter(|&budget| cost > budget);
        let over = over.map(|budget| {
            format!("It costs {cost}, which is {} over this division's budget.", cost - budget)
        });
        self.sheet.problems.iter().cloned().chain(over).collect()
    }
}
