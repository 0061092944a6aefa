//! Options that come from the environment.

use std::env;

use clap::error::{ContextKind, ContextValue};
use clap::{Command, Parser};

/// As [`Parser::parse`], but an empty variable is an unset one, and a wrong one is called by its own name.
pub fn parse<T: Parser>() -> T {
    let mut command = without_empty_variables(T::command());
    let parsed = command.try_get_matches_from_mut(env::args_os()).and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|mut error| {
        if let Some(variable) = variable_at_fault(&command, &error) {
            error.insert(ContextKind::InvalidArg, ContextValue::String(variable));
        }
        error.exit()
    })
}

/// Compose passes a variable that is not set as an empty one. An empty token stays, to be refused: the routes that
/// it was meant to guard must not be left open.
fn without_empty_variables(command: Command) -> Command {
    let command = command.mut_args(|option| {
        let is_empty = option.get_env().is_some_and(|name| env::var(name).is_ok_and(|value| value.trim().is_empty()));
        if is_empty && !option.get_id().as_str().ends_with("_token") { option.env(None) } else { option }
    });
    command.mut_subcommands(without_empty_variables)
}

fn variable_at_fault(command: &Command, error: &clap::Error) -> Option<String> {
    let usage = error.get(ContextKind::InvalidValue).and(error.get(ContextKind::InvalidArg))?.to_string();
    let flag = usage.split(' ').next()?;
    let option = command.get_arguments().find(|option| option.get_long() == flag.strip_prefix("--"))?;
    Some(name_as_given(flag, option.get_env()?.to_str()?).into()).filter(|name| name != flag)
}

/// What the operator wrote to give a setting its value.
pub fn name_as_given<'a>(flag: &'a str, variable: &'a str) -> &'a str {
    let is_typed = env::args_os().any(|word| word.to_string_lossy().split('=').next() == Some(flag));
    if is_typed { flag } else { variable }
}
