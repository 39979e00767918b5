//! Work on another thread, which shows what it has so far and stops when it is no longer wanted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// Dropping it cancels it.
pub(crate) struct Job<T> {
    desk: Arc<Desk<T>>,
    thread: JoinHandle<()>,
}

/// The worker's side.
pub(crate) struct Desk<T> {
    results: Mutex<T>,
    is_canceled: AtomicBool,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(results: T, work: impl FnOnce(&Desk<T>) + Send + 'static) -> Self {
        let desk = Arc::new(Desk::new(results));
        let shared = desk.clone();
        Self { desk, thread: thread::spawn(move || work(&shared)) }
    }
}

impl<T> Job<T> {
    pub(crate) fn results(&self) -> MutexGuard<'_, T> {
        self.desk.results()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.desk.is_wanted() && !self.thread.is_finished()
    }

    /// What it has so far stays.
    pub(crate) fn cancel(&self) {
        self.desk.is_canceled.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<T> Desk<T> {
    pub(crate) fn new(results: T) -> Self {
        Self { results: Mutex::new(results), is_canceled: AtomicBool::new(false) }
    }

    pub(crate) fn results(&self) -> MutexGuard<'_, T> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_wanted(&self) -> bool {
        !self.is_canceled.load(Ordering::Relaxed)
    }
}

/// A thread for every core but one, which is left to the window.
pub(super) fn spare_cores() -> rayon::ThreadPool {
    let spare = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    rayon::ThreadPoolBuilder::new().num_threads(spare).build().expect("threads can be started")
}
