//! Tests of `decide` alone: no database, no queue and no clock.

mod cases;
mod decisions;
mod desk;
mod invariants;
mod properties;
mod staff;
mod steps;
