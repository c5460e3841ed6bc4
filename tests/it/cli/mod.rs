mod commands;
pub mod up;
