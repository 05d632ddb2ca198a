//! Keeps the tasks alive of which there is only one.

use std::time::Duration;

use lectern_storage::{survive, tripwire};

/// Keeps a panic that repeats from taking a core and filling the log.
pub const REST_AFTER_PANIC: Duration = Duration::from_secs(1);

/// Runs `task` in the background, and again whenever it panics. The first call is made before this
/// returns, so a subscription that it takes misses nothing.
pub fn keep_running<S, F>(name: &'static str, state: &S, task: impl Fn(S) -> F + Send + 'static)
where
    S: Clone + Send + 'static,
    F: Future<Output = ()> + Send + 'static,
{
    let (mut run, state) = (task(state.clone()), state.clone());
    tokio::spawn(async move {
        while watched(name, run).await.is_none() {
            run = task(state.clone());
            tokio::time::sleep(REST_AFTER_PANIC).await;
        }
    });
}

/// For a task that keeps its own state, and loops: `None`, after a rest, if `run` panics.
pub async fn unless_it_panics<F: Future>(name: &'static str, run: F) -> Option<F::Output> {
    let done = watched(name, run).await;
    if done.is_none() {
        tokio::time::sleep(REST_AFTER_PANIC).await;
    }
    done
}

async fn watched<F: Future>(name: &'static str, run: F) -> Option<F::Output> {
    let tripped = async move {
        tripwire(name);
        run.await
    };
    let done = survive(tripped).await;
    if done.is_none() {
        tracing::error!(task = name, "a background task panicked, and starts again");
    }
    done
}
