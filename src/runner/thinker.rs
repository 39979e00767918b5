//! An AI in its seat, which can work out its next orders on another thread.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use crate::ai::{Driver, Mind};
use crate::sim::{Order, Snapshot};

pub(super) struct Thinker {
    driver: Arc<Mutex<Box<dyn Driver>>>,
    /// The orders to come, with the mind that set about them, which is what a save has to hold.
    ahead: Option<(JoinHandle<Vec<Order>>, Mind)>,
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
            let (apart, mind, seen) =
                (Self { driver: self.driver.clone(), ahead: None }, self.mind(), seen());
            self.ahead = Some((thread::spawn(move || apart.driver().orders(&seen)), mind));
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.ahead.as_ref().is_some_and(|(thread, _)| !thread.is_finished())
    }

    /// The same whether it has thought ahead or not.
    pub(super) fn orders(&mut self, seen: impl FnOnce() -> Snapshot) -> Vec<Order> {
        match self.ahead.take() {
            Some((thread, _)) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => self.driver().orders(&seen()),
        }
    }
}
