//! The commands, flags, choices and defaults, against api/goap-cli.txt.

use clap::{Arg, Command, CommandFactory};
use goap_listing::Listing;

#[test]
fn the_command_line_is_as_listed() {
    let mut listing = Listing::default();
    list_command(&mut listing, "goap-cli", &crate::Cli::command());
    listing.assert_kept("goap-cli");
}

fn list_command(listing: &mut Listing, name: &str, command: &Command) {
    // What is required shares the command's line, since requiring more is a break.
    let mut required = Vec::new();
    let mut positions = 1..;
    let arguments = Vec::from_iter(command.get_arguments().map(|argument| {
        let called = match argument.get_long() {
            Some(long) => format!("--{long}"),
            None if argument.is_positional() => format!("<{}>", positions.next().unwrap()),
            None => format!("-{}", argument.get_short().unwrap()),
        };
        required.extend(argument.is_required_set().then(|| format!(" {called}")));
        (format!("{name} {called}"), argument)
    }));
    listing
        .promise(format!("{name} requires{}", if required.is_empty() { " nothing".into() } else { required.concat() }));
    arguments.iter().for_each(|(subject, argument)| list_argument(listing, subject, argument));
    for inner in command.get_subcommands() {
        list_command(listing, inner.get_name(), inner);
    }
}

fn list_argument(listing: &mut Listing, subject: &str, argument: &Arg) {
    let takes_value = argument.get_action().takes_values();
    listing.member(subject, if takes_value { "takes a value" } else { "switch" });
    if matches!(argument.get_action(), clap::ArgAction::Append) {
        listing.member(subject, "repeats");
    }
    if let Some(delimiter) = argument.get_value_delimiter() {
        listing.member(subject, format!("split at '{delimiter}'"));
    }
    if let Some(short) = argument.get_short() {
        listing.member(subject, format!("also -{short}"));
    }
    for default in argument.get_default_values() {
        listing.member(subject, format!("default {}", default.display()));
    }
    for choice in argument.get_possible_values().iter().filter(|_| takes_value) {
        listing.member(format!("{subject} may be"), choice.get_name());
    }
}
