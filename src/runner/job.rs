//! Work in the background, which shows what it has so far and stops when it is no longer wanted.
//!
//! The work is `async` only so that it can [`breathe`]. A browser has no thread to spare, and runs it between frames.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_lite::future::poll_once;
/// Awaited every few milliseconds of work. There it may be set aside, or dropped.
pub(crate) use futures_lite::future::yield_now as breathe;

use super::background;

/// Dropping it cancels it.
pub(crate) struct Job<T>(Arc<Desk<T>>);

/// The workers' side.
pub(crate) struct Desk<T> {
    results: Mutex<T>,
    is_canceled: AtomicBool,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(results: T, work: impl AsyncFnOnce(&Desk<T>) + Send + 'static) -> Self {
        let job = Self(Arc::new(Desk::new(results)));
        job.add_worker(work);
        job
    }

    /// Has every spare core do the `work` at once.
    pub(crate) fn share(results: T, work: impl AsyncFnOnce(&Desk<T>) + Clone + Send + 'static) -> Self {
        let job = Self(Arc::new(Desk::new(results)));
        (0..background::spare_cores()).for_each(|_| job.add_worker(work.clone()));
        job
    }

    fn add_worker(&self, work: impl AsyncFnOnce(&Desk<T>) + Send + 'static) {
        let desk = self.0.clone();
        background::start(async move || {
            let mut work = std::pin::pin!(work(&desk));
            while desk.is_wanted() && poll_once(&mut work).await.is_none() {
                breathe().await;
            }
        });
    }
}

impl<T> Job<T> {
    pub(crate) fn results(&self) -> MutexGuard<'_, T> {
        self.0.results()
    }

    /// A worker lets go of the desk when it ends, even by a panic.
    pub(crate) fn is_running(&self) -> bool {
        self.0.is_wanted() && Arc::strong_count(&self.0) > 1
    }

    /// What it has so far stays.
    pub(crate) fn cancel(&self) {
        self.0.is_canceled.store(true, Ordering::Relaxed);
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

    /// Never hold this over a breath: in a browser, the window would wait for it forever.
    pub(crate) fn results(&self) -> MutexGuard<'_, T> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_wanted(&self) -> bool {
        !self.is_canceled.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn work_that_would_never_end_is_dropped_with_its_job() {
        let (sender, heard) = mpsc::sync_channel(0);
        let job = Job::start((), async move |_| {
            loop {
                sender.send(()).unwrap();
                breathe().await;
            }
        });
        assert!(heard.recv().is_ok() && job.is_running());
        drop(job);
        assert!(heard.iter().take(3).count() <= 1);
    }
}
