//! Limits each caller's requests under way, so that one caller cannot make all the others wait.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use nivaran_server::Problem;
use nivaran_server::problem::UNAVAILABLE;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::caller::Caller;

pub(crate) struct Shares {
    size: usize,
    /// Holds only the names of real keys, so callers cannot make it grow.
    by_name: Mutex<HashMap<Arc<str>, Arc<Semaphore>>>,
}

impl Shares {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            by_name: Mutex::default(),
        }
    }

    /// The request counts for as long as the permit is kept.
    pub fn admit(&self, caller: &Caller) -> Result<OwnedSemaphorePermit, Problem> {
        let mut by_name = self.by_name.lock().unwrap_or_else(PoisonError::into_inner);
        let share = by_name
            .entry(caller.name.clone())
            .or_insert_with(|| Arc::new(Semaphore::new(self.size)));
        share.clone().try_acquire_owned().map_err(|_| {
            UNAVAILABLE.because(format!(
                "This caller has {} requests under way, which is its share. Send this one again.",
                self.size
            ))
        })
    }
}
