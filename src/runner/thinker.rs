//! An AI in its seat, which can work out its next orders on another thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock};

use super::job::spare_cores;
use crate::ai::{Driver, Mind};
use crate::sim::{Order, Snapshot};

/// Shared by every driver, since a thread for each would crowd out the window's.
static THINKING_THREADS: LazyLock<rayon::ThreadPool> = LazyLock::new(spare_cores);

/// Filled when the driver has decided, or with `None` if it panicked.
type Decision = Arc<OnceLock<Option<Vec<Order>>>>;

pub(super) struct Thinker {
    driver: Arc<Mutex<Box<dyn Driver>>>,
    /// The orders to come, with the mind that set about them, which is what a save has to hold.
    ahead: Option<(Decision, Mind)>,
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
            let (apart, decision, seen) =
                (Self { driver: self.driver.clone(), ahead: None }, Decision::default(), seen());
            self.ahead = Some((decision.clone(), self.mind()));
            THINKING_THREADS.spawn(move || {
                decision.get_or_init(|| catch_unwind(AssertUnwindSafe(|| apart.driver().orders(&seen))).ok());
            });
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.ahead.as_ref().is_some_and(|(decision, _)| decision.get().is_none())
    }

    /// The same whether it has thought ahead or not.
    pub(super) fn orders(&mut self, seen: impl FnOnce() -> Snapshot) -> Vec<Order> {
        match self.ahead.take() {
            Some((decision, _)) => decision.wait().clone().expect("the driver does not panic"),
            None => self.driver().orders(&seen()),
        }
    }
}
