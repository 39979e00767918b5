//! Where work goes that the window must not wait for: to other threads, or in a browser, between its frames.

pub(super) use platform::{soon, spare_cores, start};

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::sync::LazyLock;
    use std::thread;

    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// Shared, since a thread for each driver would crowd out the window's.
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        ThreadPoolBuilder::new().num_threads(spare_cores()).build().expect("threads can be started")
    });

    /// Every core but the window's.
    pub(crate) fn spare_cores() -> usize {
        thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1))
    }

    /// For a few milliseconds of work.
    pub(crate) fn soon(work: impl FnOnce() + Send + 'static) {
        POOL.spawn(work);
    }

    /// For long work, which takes breaths.
    pub(crate) fn start(work: impl AsyncFnOnce() + Send + 'static) {
        thread::spawn(move || futures_lite::future::block_on(work()));
    }
}

/// Threads would need headers that a plain static host does not send.
#[cfg(target_family = "wasm")]
mod platform {
    use std::time::Duration;

    use bevy::platform::time::Instant;
    use futures_lite::future::poll_once;
    use gloo_timers::future::TimeoutFuture;

    /// Half a frame.
    const SLICE: Duration = Duration::from_millis(8);

    pub(crate) fn spare_cores() -> usize {
        1
    }

    pub(crate) fn soon(work: impl FnOnce() + Send + 'static) {
        start(async move || work());
    }

    pub(crate) fn start(work: impl AsyncFnOnce() + Send + 'static) {
        wasm_bindgen_futures::spawn_local(async move {
            let mut work = std::pin::pin!(work());
            loop {
                TimeoutFuture::new(0).await;
                let began = Instant::now();
                while began.elapsed() < SLICE {
                    if poll_once(&mut work).await.is_some() {
                        return;
                    }
                }
            }
        });
    }
}
