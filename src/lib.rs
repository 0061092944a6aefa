mod audit;
mod cards;
mod deal;
mod game;
mod json;
mod printable;
mod rules;
mod simulation;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod time;
mod transcript;
