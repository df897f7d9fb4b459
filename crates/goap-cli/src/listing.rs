//! The commands, flags, choices and defaults that users' scripts rely on.

use clap::{Arg, ArgAction, Command, CommandFactory};

#[test]
fn flags() {
    insta::assert_snapshot!(list(&crate::Cli::command()));
}

fn list(command: &Command) -> String {
    let arguments = command.get_arguments().map(|argument| format!("  {}\n", describe(argument)));
    format!("{}\n", command.get_name()) + &String::from_iter(arguments.chain(command.get_subcommands().map(list)))
}

fn describe(argument: &Arg) -> String {
    let choices = Vec::from_iter(argument.get_possible_values().iter().map(|choice| choice.get_name().to_owned()));
    let value = if choices.is_empty() { "VALUE".to_owned() } else { choices.join("|") };
    let parts = [
        argument.get_long().map(|long| format!("--{long}")),
        argument.get_short().map(|short| format!("-{short}")),
        argument.get_action().takes_values().then_some(value),
        argument.is_required_set().then(|| "(required)".into()),
        matches!(argument.get_action(), ArgAction::Append).then(|| "(repeats)".into()),
        argument.get_value_delimiter().map(|delimiter| format!("(split at '{delimiter}')")),
    ];
    let defaults = argument.get_default_values().iter().map(|default| format!("(default {})", default.display()));
    Vec::from_iter(parts.into_iter().flatten().chain(defaults)).join(" ")
}
