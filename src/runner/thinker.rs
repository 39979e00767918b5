//! An AI in its seat, which can work out its next orders in the background.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use super::background;
use crate::ai::{Driver, Mind};
use crate::sim::{Order, Snapshot};

/// Whoever needs it first works it out: the background, or a step that cannot wait.
struct Decision {
    thinker: Thinker,
    seen: Snapshot,
    /// `None` if the driver panicked.
    orders: OnceLock<Option<Vec<Order>>>,
}

impl Decision {
    fn make(&self) -> &Option<Vec<Order>> {
        let decide = AssertUnwindSafe(|| self.thinker.driver().orders(&self.seen));
        self.orders.get_or_init(|| catch_unwind(decide).ok())
    }
}

pub(super) struct Thinker {
    driver: Arc<Mutex<Box<dyn Driver>>>,
    /// The orders to come, with the mind that set about them, which is what a save has to hold.
    ahead: Option<(Arc<Decision>, Mind)>,
}

impl Thinker {
    pub(super) fn new(driver: Box<dyn Driver>) -> Self {
        Self { driver: Arc::new(Mutex::new(driver)), ahead: None }
    }

    pub(super) fn driver(&self) -> MutexGuard<'_, Box<dyn Driver>> {
        self.driver.lock().expect("a driver's panic is passed on with its orders")
    }

    pub(super) fn mind(&self) -> Mind {
        self.ahead.as_ref().map_or_else(|| self.driver().mind(), |(_, mind)| mind.clone())
    }

    pub(super) fn think_ahead(&mut self, seen: impl FnOnce() -> Snapshot) {
        if self.ahead.is_none() {
            let thinker = Self { driver: self.driver.clone(), ahead: None };
            let decision = Arc::new(Decision { thinker, seen: seen(), orders: OnceLock::new() });
            self.ahead = Some((decision.clone(), self.mind()));
            background::soon(move || _ = decision.make());
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.ahead.as_ref().is_some_and(|(decision, _)| decision.orders.get().is_none())
    }

    /// The same whether it has thought ahead or not.
    pub(super) fn orders(&mut self, seen: impl FnOnce() -> Snapshot) -> Vec<Order> {
        match self.ahead.take() {
            Some((decision, _)) => decision.make().clone().expect("the driver does not panic"),
            None => self.driver().orders(&seen()),
        }
    }
}
