mod commands;
mod up;
