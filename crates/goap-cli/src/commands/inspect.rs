use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use goap_inspect::{ReadError, Server};
use goap_schema::open_file;

use crate::kit::files;
use crate::kit::style::{GOOD, HINT, paint};
use crate::kit::text::{count, safe};
use crate::kit::{Answer, Failure, Out, Outcome, atomic, inputs, load, note, warn};

/// Show a recording as a web page: what each agent knew, decided and did
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../help/inspect.txt"))]
pub(crate) struct Args {
    /// A file from `simulate --trace`, or from a game's recorder
    recording: PathBuf,

    /// Where to write the page [default: beside the recording, as .html]
    #[arg(long, short, value_name = "FILE", conflicts_with = "follow")]
    output: Option<PathBuf>,

    /// Serve the page on 127.0.0.1, and keep it up to date while the game runs
    #[arg(long, short)]
    follow: bool,

    /// The port to serve on [default: any that is free]
    #[arg(long, value_name = "N", requires = "follow")]
    port: Option<u16>,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let source = files::portable(&args.recording);
    if args.follow {
        return follow(&source, args.port.unwrap_or(0), out);
    }
    if args.output.is_none() && files::is_open_stream(&source) {
        let failure = Failure::new(format_args!("{} is a stream, so no page can go beside it", source.display()));
        return Err(failure.help("add --output page.html"));
    }
    let output = args.output.clone().unwrap_or_else(|| source.with_extension("html"));
    inputs::protect([&*source], &[".jsonl"], &output)?;
    if args.output.is_none() && output.exists() && !is_inspector_page(&output) {
        let failure = Failure::new(format_args!("{} is not an inspector's page, so it is kept", output.display()));
        return Err(failure.help("say where the page goes, with --output FILE"));
    }
    let recording = load::recording(&source)?;
    let page = recording.page(&source.file_name().unwrap_or_default().to_string_lossy());
    atomic::replace(&output, page.as_bytes())?;
    // Not on standard output, which may be where the page went.
    note(format_args!(
        "{} {} ({})",
        paint(GOOD, "wrote"),
        safe(output.display()),
        count(recording.agent_count(), "agent")
    ));
    Ok(Answer::Yes)
}

/// Every release's page has this title, before anything of the user's.
fn is_inspector_page(path: &Path) -> bool {
    let mut head = Vec::new();
    open_file(path).and_then(|file| file.take(1024).read_to_end(&mut head)).is_ok()
        && String::from_utf8_lossy(&head).contains("<title>GOAP inspector</title>")
}

fn follow(recording: &Path, port: u16, out: &mut Out) -> Outcome {
    let server = Server::bind(recording, port).map_err(|error| {
        Failure::new(format_args!("cannot listen on port {port}: {error}"))
            .help("leave --port out for any that is free")
    })?;
    match server.check() {
        Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => {
            warn(format_args!("waiting for {} to appear", recording.display()));
        }
        checked => checked.map_err(|error| load::unreadable_recording(recording, &error))?,
    }
    writeln!(out, "{}", paint(HINT, format_args!("http://{}/", server.address())))?;
    out.flush()?;
    note(format_args!("following {}; Ctrl-C stops it", safe(recording.display())));
    server.run()
}
