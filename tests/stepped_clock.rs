//! A library for `LD_PRELOAD` that sets PostgreSQL's clock back by as many seconds as the file
//! `seconds_behind`, beside its data folder, has bytes.
//!
//! libfaketime will not do: its processes see a step at different times, and PostgreSQL's timeouts
//! then fire early.

use std::ffi::{c_int, c_void};
use std::time::SystemTime;

/// C's `timeval`.
#[repr(C)]
pub struct Time {
    seconds: u64,
    microseconds: u64,
}

/// Takes the place of the C library's function, from which PostgreSQL has every timestamp.
#[expect(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn gettimeofday(time: &mut Time, _zone: *mut c_void) -> c_int {
    let behind = std::fs::metadata("../seconds_behind").map_or(0, |file| file.len());
    let real = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    time.seconds = real.as_secs() - behind;
    time.microseconds = real.subsec_micros().into();
    0
}
